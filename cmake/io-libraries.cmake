# Finds what graze::io and the command need. With GRAZE_IO=AUTO one that is missing is no error, but is listed in
# `missing_io_libraries`.
if(GRAZE_IO STREQUAL "AUTO")
  set(needed "")
else()
  set(needed REQUIRED)
endif()

find_package(assimp ${needed})
find_package(CLI11 2.1 ${needed})
find_package(draco ${needed})
find_package(fmt 8 ${needed})
find_package(meshoptimizer ${needed})
find_package(nlohmann_json 3.10 ${needed})
find_package(pugixml ${needed})
find_package(tinyobjloader ${needed})
find_package(ZLIB ${needed})
find_package(PkgConfig ${needed})
if(PkgConfig_FOUND)
  pkg_check_modules(graze_cairo ${needed} IMPORTED_TARGET GLOBAL cairo cairo-ft fontconfig)
endif()
# The CMake targets of these two differ between versions.
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp ${needed})
find_path(ZSTD_INCLUDE_DIR zstd.h ${needed})
find_library(ZSTD_LIBRARY NAMES zstd zstd_static ${needed})

set(missing_io_libraries "")
foreach(found assimp_FOUND CLI11_FOUND draco_FOUND fmt_FOUND meshoptimizer_FOUND nlohmann_json_FOUND pugixml_FOUND
              tinyobjloader_FOUND ZLIB_FOUND graze_cairo_FOUND UTF8CPP_INCLUDE_DIR ZSTD_INCLUDE_DIR ZSTD_LIBRARY)
  if(NOT ${found})
    string(REGEX REPLACE "^graze_|_[A-Z_]+$" "" library ${found})
    list(APPEND missing_io_libraries ${library})
  endif()
endforeach()
