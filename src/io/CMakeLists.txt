find_package(assimp REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
# The CMake targets of these two differ between versions.
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY NAMES zstd zstd_static REQUIRED)

# Each folder uses only those before it.
add_library(graze_io
  text/document.cpp text/files.cpp text/json.cpp text/json_writer.cpp text/nearest.cpp text/sources.cpp text/text.cpp
  text/values.cpp text/xml.cpp
  level/draft.cpp level/json_properties.cpp level/rules.cpp
  map/figure.cpp map/plan.cpp map/sorting.cpp map/tile_shapes.cpp map/welding.cpp
  ldtk/definitions.cpp ldtk/ldtk.cpp
  tiled/cells.cpp tiled/element.cpp tiled/library.cpp tiled/tiled.cpp tiled/unpack.cpp
  model/collider_names.cpp model/faces.cpp model/fitting.cpp model/gltf.cpp model/imported.cpp model/model.cpp
  model/model_level.cpp model/welder.cpp
  load/baked.cpp load/level.cpp load/map_file.cpp
  scene/bodies.cpp scene/named_files.cpp scene/performer.cpp scene/playback.cpp scene/queries.cpp scene/report.cpp
  scene/scene.cpp scene/shapes.cpp)
add_library(graze::io ALIAS graze_io)
target_include_directories(graze_io PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(graze_io SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
target_link_libraries(graze_io PUBLIC graze::graze
  PRIVATE assimp::assimp fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
          pugixml::pugixml ZLIB::ZLIB ${ZSTD_LIBRARY})
add_subdirectory(inspect)
add_subdirectory(view)
graze_library(graze_io)
graze_warnings(graze_io)
graze_exact_arithmetic(graze_io)
graze_light_optimisation(graze_io)
