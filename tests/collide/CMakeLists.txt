graze_test(collide classic_test.cpp examples_test.cpp pair_properties_test.cpp ray_properties_test.cpp
           ../support/allocations.cpp ../support/shapes.cpp)
