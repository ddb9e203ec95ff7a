cmake_minimum_required(VERSION 3.21)
project(graze VERSION 0.1.0 DESCRIPTION "Collision for games, in 2D and 3D" LANGUAGES CXX)

option(GRAZE_TESTS "Build the tests" OFF)
option(GRAZE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(cmake/options.cmake)
add_subdirectory(src)

if(GRAZE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
