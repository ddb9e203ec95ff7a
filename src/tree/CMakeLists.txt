target_sources(graze PRIVATE
  box_tree.cpp sheared_ray.cpp split.cpp stored_tree.cpp triangle_tree.cpp wide_tree.cpp wide_tree_build.cpp
  wide_tree_check.cpp)
graze_kernels(graze box_kernel.cpp leaf_kernel.cpp split_kernel.cpp triangle_kernel.cpp)
