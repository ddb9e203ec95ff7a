target_sources(graze_io PRIVATE baked.cpp level.cpp map_file.cpp)
