graze_test(level level_test.cpp)
