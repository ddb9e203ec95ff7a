add_executable(test-c main.c batches_test.c engine_test.c geometry_test.c level_test.c multiplayer_test.c queries_test.c
                     refusals_test.c response_test.c shapes_test.c world_test.c)
target_link_libraries(test-c PRIVATE graze::c $<$<BOOL:${UNIX}>:m>)
target_compile_definitions(test-c PRIVATE BAKED_FOLDER="${PROJECT_SOURCE_DIR}/tests/level/baked")
graze_strict_c(test-c)
add_test(NAME c COMMAND test-c)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_test(NAME c-exports COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/exports_test.py ${CMAKE_NM}
                                  $<TARGET_FILE:graze_c>)
endif()
