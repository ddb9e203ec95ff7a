graze_test(broad broad_phase_test.cpp column_sweep_test.cpp radix_sort_test.cpp)
target_link_libraries(test-broad PRIVATE allocations)
