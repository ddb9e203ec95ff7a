find_package(assimp REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED) # its CMake target differs between versions

add_library(graze_io
  bodies.cpp document.cpp files.cpp json.cpp json_writer.cpp model.cpp nearest.cpp playback.cpp queries.cpp report.cpp
  scene.cpp shapes.cpp text.cpp values.cpp)
add_library(graze::io ALIAS graze_io)
target_include_directories(graze_io PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(graze_io SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR})
target_link_libraries(graze_io PUBLIC graze::graze PRIVATE assimp::assimp fmt::fmt nlohmann_json::nlohmann_json)
graze_warnings(graze_io)
graze_exact_arithmetic(graze_io)
graze_light_optimisation(graze_io)
