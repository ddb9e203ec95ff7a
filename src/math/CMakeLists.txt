target_sources(graze PRIVATE blend.cpp frame.cpp trigonometry.cpp vec.cpp)
