# install_test.py builds these against an installed graze. They are listed here for clang-tidy and editors.
add_library(install-programs OBJECT EXCLUDE_FROM_ALL beside_neighbours.cpp game/level.cpp)
target_link_libraries(install-programs PRIVATE graze::io)
