graze_test(shape edit_test.cpp polygon_test.cpp shape_test.cpp ../support/allocations.cpp ../support/shapes.cpp)
