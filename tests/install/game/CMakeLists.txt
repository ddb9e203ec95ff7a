# The first programs, built as a user would: from an installed graze, or from one that is fetched from GRAZE_URL.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

if(GRAZE_URL)
  include(FetchContent)
  FetchContent_Declare(graze GIT_REPOSITORY ${GRAZE_URL} GIT_TAG ${GRAZE_TAG})
  FetchContent_MakeAvailable(graze)
else()
  find_package(graze 0.1 REQUIRED COMPONENTS c io)
endif()

add_executable(first first.cpp)
target_link_libraries(first PRIVATE graze::graze)
add_executable(first-c first.c)
target_link_libraries(first-c PRIVATE graze::c)
add_executable(level level.cpp)
target_link_libraries(level PRIVATE graze::io)
