cmake_minimum_required(VERSION 3.21)
project(graze-games LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options("$<IF:$<CXX_COMPILER_ID:MSVC>,/W4,-Wall;-Wextra>")
include_directories(.)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
enable_testing()

if(PROJECT_IS_TOP_LEVEL)
  find_package(graze REQUIRED COMPONENTS io)
endif()
find_package(SDL2 2.0.18 REQUIRED)
find_package(glm REQUIRED)
find_package(Threads REQUIRED)

add_library(screen STATIC shared/canvas.cpp shared/text.cpp shared/window.cpp)
target_link_libraries(screen PUBLIC graze::graze SDL2::SDL2)

# The test links the rules alone, so they cannot come to depend on the screen.
function(add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 GAME "" LEVEL "USES;RULES;DRAWING")
  add_library(${name}-rules STATIC ${name}/game.cpp ${GAME_RULES})
  target_link_libraries(${name}-rules PUBLIC ${GAME_USES})
  if(GAME_LEVEL)
    target_compile_definitions(${name}-rules PRIVATE LEVEL_FILE="${PROJECT_SOURCE_DIR}/${name}/${GAME_LEVEL}")
  endif()

  add_executable(${name} ${name}/main.cpp ${name}/view.cpp ${GAME_DRAWING})
  target_link_libraries(${name} PRIVATE ${name}-rules screen)

  add_executable(${name}-test ${name}/test.cpp)
  target_link_libraries(${name}-test PRIVATE ${name}-rules)
  add_test(NAME ${name} COMMAND ${name}-test)
endfunction()

add_game(platformer USES graze::io LEVEL level.tmx)
add_game(bullets USES graze::graze)
add_game(range USES graze::io glm::glm Threads::Threads LEVEL level.gltf
         RULES range/heap.cpp range/poses.cpp range/yard.cpp DRAWING range/raster.cpp range/status.cpp)
