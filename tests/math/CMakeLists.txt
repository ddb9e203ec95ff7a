graze_test(math math_test.cpp)
