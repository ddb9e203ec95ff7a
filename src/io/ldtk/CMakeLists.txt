target_sources(graze_io PRIVATE definitions.cpp ldtk.cpp)
