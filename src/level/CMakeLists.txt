target_sources(graze PRIVATE level.cpp)
