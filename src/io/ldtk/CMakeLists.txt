target_sources(graze_io PRIVATE definitions.cpp grid.cpp ldtk.cpp)
