# For packages_test.py, which `./dev languages` runs.
add_executable(relay relay.cpp)
target_link_libraries(relay PRIVATE chaos)
graze_warnings(relay)
graze_light_optimisation(relay)

add_executable(relay-c relay.c)
target_link_libraries(relay-c PRIVATE graze::c)
graze_strict_c(relay-c)

add_executable(batches EXCLUDE_FROM_ALL batches.cpp)
target_link_libraries(batches PRIVATE graze::graze)
graze_warnings(batches)
