target_sources(graze_io PRIVATE draft.cpp json_properties.cpp rules.cpp)
