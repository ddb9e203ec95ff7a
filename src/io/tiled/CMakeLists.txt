target_sources(graze_io PRIVATE cells.cpp element.cpp library.cpp project.cpp tiled.cpp unpack.cpp world.cpp)
