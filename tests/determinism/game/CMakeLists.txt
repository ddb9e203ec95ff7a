# The same program as a game that vendors graze, so that the game's own flags reach the library.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)
set(GRAZE_UNITY_CORE ON)
add_subdirectory(../../.. graze)
add_executable(determinism ../main.cpp ../../multiplayer/chaos.cpp)
target_include_directories(determinism PRIVATE ../..)
target_link_libraries(determinism PRIVATE graze::graze)
