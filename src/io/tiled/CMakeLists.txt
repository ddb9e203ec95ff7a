target_sources(graze_io PRIVATE cells.cpp element.cpp library.cpp tiled.cpp unpack.cpp)
