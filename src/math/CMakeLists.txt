target_sources(graze PRIVATE frame.cpp trigonometry.cpp)
