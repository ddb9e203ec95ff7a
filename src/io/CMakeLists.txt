find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(pugixml REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(graze_cairo REQUIRED IMPORTED_TARGET GLOBAL cairo cairo-ft fontconfig)
# The CMake targets of these two differ between versions.
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY NAMES zstd zstd_static REQUIRED)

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
