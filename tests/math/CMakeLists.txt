graze_test(math math_test.cpp vec_test.cpp)
