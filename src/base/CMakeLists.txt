target_sources(graze PRIVATE version.cpp workers.cpp)
