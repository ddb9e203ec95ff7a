target_sources(graze PRIVATE classic.cpp exact_relation.cpp)
