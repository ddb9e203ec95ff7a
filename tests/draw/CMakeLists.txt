graze_test(draw draw_test.cpp ../support/shapes.cpp)
