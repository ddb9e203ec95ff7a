target_sources(graze PRIVATE column.cpp column_sweep.cpp pair_key.cpp)
graze_kernels(graze scan_kernel.cpp)
