graze_test(level bake_test.cpp level_test.cpp ../support/shapes.cpp)
set_source_files_properties(bake_test.cpp PROPERTIES
  COMPILE_DEFINITIONS GRAZE_BAKED_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/baked")
