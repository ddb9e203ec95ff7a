# The scene reader and playback as a WebAssembly module, linked to the core that the npm package has built.
cmake_minimum_required(VERSION 3.21)
project(graze_player LANGUAGES CXX)

get_filename_component(root ../.. ABSOLUTE)
include(${root}/cmake/options.cmake)
set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG")

find_library(GRAZE_CORE graze PATHS ${root}/build-wasm/graze/src NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(NOT GRAZE_CORE)
  message(FATAL_ERROR "Build the npm package first: run `npm ci && npm run build` in bindings/js")
endif()

# These are headers only, so the host's copies serve. They are linked into a folder of their own, as the rest of
# the host's headers must stay out of sight.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(name fmt nlohmann tiny_obj_loader.h utf8.h utf8)
  find_path(HOST_${name} ${name} PATHS /usr/include /usr/local/include /opt/homebrew/include PATH_SUFFIXES utf8cpp
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${HOST_${name}}/${name} ${borrowed}/${name} SYMBOLIC)
endforeach()

set(readers
  text/document.cpp text/json.cpp text/nearest.cpp text/output.cpp text/sources.cpp text/text.cpp text/values.cpp
  level/body_values.cpp level/draft.cpp level/json_properties.cpp level/name_meaning.cpp level/rules.cpp level/rulings.cpp
  map/even_odd.cpp map/figure.cpp map/plan.cpp map/solidity.cpp map/sorting.cpp map/tile_shapes.cpp map/welding.cpp
  ldtk/definitions.cpp ldtk/grid.cpp ldtk/ldtk.cpp
  tiled/cells.cpp tiled/element.cpp tiled/library.cpp tiled/project.cpp tiled/tiled.cpp tiled/world.cpp
  import/collider_names.cpp import/faces.cpp import/obj.cpp
  gltf/accessors.cpp gltf/extensions.cpp gltf/gltf.cpp gltf/meshes.cpp gltf/physics.cpp
  model/declared_bodies.cpp model/fitting.cpp model/mesh_shapes.cpp model/model.cpp model/model_file.cpp
  model/model_level.cpp model/model_solidity.cpp model/welder.cpp
  load/baked.cpp load/level.cpp load/map_file.cpp
  scene/bodies.cpp scene/named_files.cpp scene/performer.cpp scene/report.cpp scene/scene.cpp scene/shapes.cpp)
list(TRANSFORM readers PREPEND ${root}/src/io/)

add_executable(player ${readers} assimp.cpp codecs.cpp exports.cpp geometry.cpp host.cpp reports.cpp
               tiny_obj_loader.cpp unpack.cpp xml.cpp)
set_source_files_properties(tiny_obj_loader.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(player PROPERTIES SUFFIX .wasm UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 32)
target_compile_features(player PRIVATE cxx_std_20)
target_compile_definitions(player PRIVATE FMT_HEADER_ONLY)
target_compile_options(player PRIVATE -msimd128 -mnontrapping-fptoint -msign-ext -fwasm-exceptions)
target_include_directories(player PRIVATE ${root}/include ${root}/src)
target_include_directories(player SYSTEM PRIVATE ${borrowed})
target_link_libraries(player PRIVATE ${GRAZE_CORE})
# Above -O1 the link runs Binaryen over the whole core again. The undefined symbols are the imports of host.cpp.
target_link_options(player PRIVATE -O1 -fwasm-exceptions --no-entry LINKER:--strip-all -sSTANDALONE_WASM
                    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=2MB -sERROR_ON_UNDEFINED_SYMBOLS=0
                    -sWARN_ON_UNDEFINED_SYMBOLS=0)
graze_warnings(player)
target_compile_options(player PRIVATE -Wno-shadow) # in a unity build, each file sees the names of those before it
graze_exact_arithmetic(player)
