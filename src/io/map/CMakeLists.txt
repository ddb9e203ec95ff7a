target_sources(graze_io PRIVATE even_odd.cpp figure.cpp plan.cpp solidity.cpp sorting.cpp tile_shapes.cpp welding.cpp)
