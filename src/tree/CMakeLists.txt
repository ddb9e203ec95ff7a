target_sources(graze PRIVATE box_tree.cpp page_allocator.cpp sheared_ray.cpp split.cpp triangle_tree.cpp wide_tree.cpp wide_tree_build.cpp)
graze_kernels(graze box_kernel.cpp split_kernel.cpp triangle_kernel.cpp)
target_sources(graze PRIVATE stored_tree.cpp)
graze_kernels(graze leaf_kernel.cpp)
