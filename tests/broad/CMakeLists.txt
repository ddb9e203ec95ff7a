graze_test(broad column_sweep_test.cpp)
