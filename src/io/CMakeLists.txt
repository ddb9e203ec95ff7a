add_library(graze_io)
add_library(graze::io ALIAS graze_io)
target_include_directories(graze_io PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(graze_io SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
target_link_libraries(graze_io PUBLIC graze::graze
  PRIVATE assimp::assimp PkgConfig::graze_cairo draco::draco fmt::fmt meshoptimizer::meshoptimizer
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> pugixml::pugixml tinyobjloader::tinyobjloader ZLIB::ZLIB ${ZSTD_LIBRARY})
graze_library(graze_io)
graze_warnings(graze_io)
graze_exact_arithmetic(graze_io)
graze_light_optimisation(graze_io)

# Each folder uses only those before it, which .ci/layers.py checks.
foreach(folder text level map ldtk tiled import gltf model load scene inspect view)
  add_subdirectory(${folder})
endforeach()
