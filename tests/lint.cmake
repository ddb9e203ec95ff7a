# Other projects build these: the install test, the npm package and the playground. They are listed here for clang-tidy
# and editors.
file(GLOB elsewhere RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} install/*.cpp install/game/*.cpp ../bindings/js/glue/*.cpp
     ../web/player/*.cpp)
add_library(built-elsewhere OBJECT EXCLUDE_FROM_ALL ${elsewhere})
target_include_directories(built-elsewhere PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(built-elsewhere PRIVATE graze::io fmt::fmt)
set_source_files_properties(../bindings/js/glue/memcpy.cpp PROPERTIES COMPILE_OPTIONS "--target=wasm32;-msimd128")
