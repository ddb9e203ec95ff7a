target_sources(graze_io PRIVATE figure.cpp plan.cpp sorting.cpp tile_shapes.cpp welding.cpp)
