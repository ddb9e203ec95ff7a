find_package(GTest REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# It replaces operator new, so it is compiled on its own.
add_library(allocations STATIC support/allocations.cpp)
target_include_directories(allocations PRIVATE .)
target_compile_features(allocations PRIVATE cxx_std_20)
graze_warnings(allocations)

# One program for each folder of src/. Tests may include the library's private headers.
# A long test runs as several SHARDS, side by side.
function(graze_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" SHARDS "")
  add_executable(test-${name} ${test_UNPARSED_ARGUMENTS})
  target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test-${name} PRIVATE graze::graze GTest::gtest_main)
  graze_warnings(test-${name})
  graze_exact_arithmetic(test-${name})
  graze_light_optimisation(test-${name})
  if(NOT test_SHARDS)
    add_test(NAME ${name} COMMAND test-${name} --gtest_brief=1)
    return()
  endif()
  foreach(number RANGE 1 ${test_SHARDS})
    math(EXPR index "${number} - 1")
    add_test(NAME ${name}-${number} COMMAND test-${name} --gtest_brief=1)
    set_tests_properties(${name}-${number} PROPERTIES
      ENVIRONMENT "GTEST_TOTAL_SHARDS=${test_SHARDS};GTEST_SHARD_INDEX=${index}")
  endforeach()
endfunction()

foreach(folder math simd tree convex shape collide broad character world engine level draw multiplayer)
  add_subdirectory(${folder})
endforeach()

add_subdirectory(determinism)
add_subdirectory(fuzz)
add_subdirectory(layers)
add_subdirectory(subproject)

if(GRAZE_C)
  add_subdirectory(c)
  add_subdirectory(languages)
endif()

if(GRAZE_IO)
  add_subdirectory(io)
  add_subdirectory(cli)
  add_subdirectory(cases)
  add_subdirectory(docs)
  include(lint.cmake)
endif()
