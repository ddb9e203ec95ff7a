graze_test(collide classic_test.cpp examples_test.cpp ghosts_test.cpp pair_properties_test.cpp
           ray_properties_test.cpp ../support/shapes.cpp)
target_link_libraries(test-collide PRIVATE allocations)
