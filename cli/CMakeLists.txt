find_package(CLI11 2.1 REQUIRED)

add_executable(graze_cli
  bake.cpp commands.cpp input.cpp inspect.cpp main.cpp progress.cpp summary.cpp terminal.cpp view.cpp)
set_target_properties(graze_cli PROPERTIES OUTPUT_NAME graze)
target_link_libraries(graze_cli PRIVATE graze::io CLI11::CLI11 fmt::fmt)
graze_warnings(graze_cli)
graze_light_optimisation(graze_cli)
