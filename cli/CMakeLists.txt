add_executable(graze_cli
  bake.cpp input.cpp inspect.cpp main.cpp progress.cpp query.cpp rulings.cpp run.cpp status.cpp summary.cpp
  terminal.cpp view.cpp)
if(MSVC)
  target_sources(graze_cli PRIVATE utf8.manifest)
endif()
set_target_properties(graze_cli PROPERTIES OUTPUT_NAME graze)
target_include_directories(graze_cli PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(graze_cli PRIVATE graze::io CLI11::CLI11 fmt::fmt)
graze_warnings(graze_cli)
graze_light_optimisation(graze_cli)
