graze_test(io model_test.cpp queries_test.cpp scene_test.cpp text_test.cpp)
target_link_libraries(test-io PRIVATE graze::io)
target_sources(test-io PRIVATE gltf_physics_test.cpp gltf_test.cpp ldtk_test.cpp model_level_test.cpp rules_test.cpp
  saved_files_test.cpp solidity_test.cpp tiled_project_test.cpp tiled_test.cpp walk_test.cpp)
target_compile_definitions(test-io PRIVATE GRAZE_SAVED_FILES="${CMAKE_CURRENT_SOURCE_DIR}/files")

# The Python that comes first on the path need not be the one for which the system installed jsonschema.
foreach(python ${Python3_EXECUTABLE} /usr/bin/python3)
  execute_process(COMMAND ${python} -c "import jsonschema" RESULT_VARIABLE lacks_jsonschema ERROR_QUIET)
  if(NOT schema_python OR NOT lacks_jsonschema)
    set(schema_python ${python})
  endif()
endforeach()
add_test(NAME schema COMMAND ${schema_python} -B ${CMAKE_CURRENT_SOURCE_DIR}/schema_test.py)
set_tests_properties(schema PROPERTIES ENVIRONMENT "GRAZE=$<TARGET_FILE:graze_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")

find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
graze_test(view inspect_test.cpp view_test.cpp ../support/shapes.cpp)
target_include_directories(test-view SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(test-view PRIVATE graze::io PkgConfig::graze_cairo)
