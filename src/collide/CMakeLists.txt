target_sources(graze PRIVATE classic.cpp contact.cpp crossings.cpp exact_relation.cpp manifolds.cpp pairs.cpp point.cpp
                             query.cpp ray_path.cpp raycast.cpp seams.cpp solid_mesh.cpp sweep.cpp)
target_sources(graze PRIVATE cover.cpp ghosts.cpp seam_sifter.cpp)
graze_kernels(graze box_contact_kernel.cpp mesh_ray_kernel.cpp)
