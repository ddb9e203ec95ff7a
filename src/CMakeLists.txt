add_library(graze)
add_library(graze::graze ALIAS graze)
target_compile_features(graze PUBLIC cxx_std_20)
target_include_directories(graze PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
set_source_files_properties(base/version.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS GRAZE_VERSION="${PROJECT_VERSION}")
graze_core_options(graze)
graze_library(graze)

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(graze PRIVATE Threads::Threads)
endif()

# Each folder uses only those before it, which .ci/layers.py checks.
foreach(folder base math simd tree convex shape collide broad character world level draw)
  add_subdirectory(${folder})
endforeach()

# The core throws nothing, but a game's callback may. Only the public calls are ever unwound, so only they get the code.
if(NOT MSVC AND NOT EMSCRIPTEN)
  get_target_property(calls graze SOURCES)
  list(FILTER calls INCLUDE REGEX "/world/api/(call|queries|world)\\.cpp$")
  set_source_files_properties(${calls} PROPERTIES COMPILE_OPTIONS -fexceptions SKIP_PRECOMPILE_HEADERS ON)
endif()

# Kernels stay apart, as each is compiled for one instruction set. So do the files with options of their own.
if(GRAZE_UNITY_CORE)
  set_target_properties(graze PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources graze SOURCES)
  list(FILTER sources EXCLUDE REGEX "_kernel[^/]*$|/(version|dispatch|threads).cpp$")
  foreach(source ${sources})
    get_filename_component(folder ${source} DIRECTORY)
    get_filename_component(folder ${folder} NAME)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
  target_precompile_headers(graze PRIVATE <algorithm> <array> <atomic> <cmath> <memory> <mutex> <numeric> <optional>
                            <span> <string> <vector>)
endif()
