target_sources(graze_io PRIVATE body_values.cpp draft.cpp json_properties.cpp name_meaning.cpp rules.cpp rulings.cpp)
