add_executable(determinism main.cpp)
target_link_libraries(determinism PRIVATE chaos)
graze_warnings(determinism)
graze_light_optimisation(determinism)
