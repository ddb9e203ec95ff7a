target_sources(graze PRIVATE version.cpp)
