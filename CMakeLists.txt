cmake_minimum_required(VERSION 3.21)
project(graze VERSION 0.1.0 DESCRIPTION "Collision for games, in 2D and 3D" LANGUAGES CXX)

# With none of these, only the core is built, and that needs nothing but a compiler.
option(GRAZE_TESTS "Build the tests and the examples (needs GoogleTest, Qhull and Python)" OFF)
option(GRAZE_IO "Build graze::io and the command (docs/installing.md lists the libraries that they need)" ${GRAZE_TESTS})
option(GRAZE_C "Build graze::c, the shared library for C and other languages" ${GRAZE_TESTS})
option(GRAZE_BENCH "Build graze-bench (needs Bullet, Chipmunk and Embree)" OFF)
option(GRAZE_GAMES "Build the example games (needs GRAZE_IO, SDL2 and GLM)" OFF)
option(GRAZE_INSTALL "Let cmake --install install graze" ${PROJECT_IS_TOP_LEVEL})
option(GRAZE_FUZZ "Link the fuzz targets among the tests to libFuzzer (needs Clang; see the preset fuzz)" OFF)
option(GRAZE_UNITY_CORE "Compile the core a folder at a time, which is quicker from scratch" OFF)
option(GRAZE_UNITY "The same for graze::io, the command and the tests" OFF)
option(GRAZE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
endif()

include(cmake/options.cmake)
add_subdirectory(src)

if(GRAZE_C)
  add_subdirectory(bindings/c)
endif()

if(GRAZE_IO OR GRAZE_BENCH)
  find_package(fmt 8 REQUIRED)
  add_subdirectory(src/io)
  add_subdirectory(cli)
endif()

if(GRAZE_TESTS)
  enable_language(C)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()

if(GRAZE_GAMES)
  add_subdirectory(examples/games)
endif()

if(GRAZE_BENCH)
  add_subdirectory(bench)
endif()

if(GRAZE_INSTALL AND NOT EMSCRIPTEN)
  include(cmake/install.cmake)
endif()
