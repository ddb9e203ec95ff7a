target_sources(graze PRIVATE bake.cpp level.cpp)
