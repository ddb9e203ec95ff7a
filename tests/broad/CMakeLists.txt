graze_test(broad broad_phase_test.cpp column_sweep_test.cpp ../support/allocations.cpp)
