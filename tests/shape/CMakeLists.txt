graze_test(shape edit_test.cpp geometry_test.cpp mass_test.cpp polygon_test.cpp shape_test.cpp ../support/shapes.cpp)
target_link_libraries(test-shape PRIVATE allocations)
