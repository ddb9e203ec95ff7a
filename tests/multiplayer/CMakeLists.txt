add_library(chaos STATIC chaos.cpp)
target_include_directories(chaos PUBLIC ..)
target_link_libraries(chaos PUBLIC graze::graze)
graze_warnings(chaos)
graze_light_optimisation(chaos)

graze_test(multiplayer ../support/allocations.cpp history_test.cpp rollback_test.cpp snapshot_test.cpp stored_test.cpp)
target_link_libraries(test-multiplayer PRIVATE chaos)
target_compile_definitions(test-multiplayer PRIVATE GRAZE_STORED="${CMAKE_CURRENT_SOURCE_DIR}/stored")
