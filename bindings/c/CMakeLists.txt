# Objects, so that the shared library and the WebAssembly module are made of the same code.
add_library(graze_c_objects OBJECT
  bodies.cpp body_batches.cpp call.cpp characters.cpp draw.cpp edits.cpp engine.cpp geometry.cpp level.cpp math.cpp
  multiplayer.cpp queries.cpp response.cpp shapes.cpp world.cpp world_queries.cpp)
target_link_libraries(graze_c_objects PUBLIC graze::graze)
target_include_directories(graze_c_objects PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(graze_c_objects PRIVATE GRAZE_C_EXPORTS)
set_target_properties(graze_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                      VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD ${GRAZE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
graze_core_options(graze_c_objects)

if(EMSCRIPTEN)
  return()
endif()

add_library(graze_c SHARED)
add_library(graze::c ALIAS graze_c)
target_link_libraries(graze_c PRIVATE graze_c_objects)
target_include_directories(graze_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# Structs grow in place, so the name that programs link to never has to change.
set_target_properties(graze_c PROPERTIES VERSION 1.${PROJECT_VERSION} SOVERSION 1)
if(UNIX AND NOT APPLE)
  # Hidden visibility still lets the standard library's templates out.
  target_link_options(graze_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
