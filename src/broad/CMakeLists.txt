target_sources(graze PRIVATE box_hash.cpp broad_phase.cpp column.cpp column_sweep.cpp foresight.cpp key_sorter.cpp pair_search.cpp)
graze_kernels(graze scan_kernel.cpp)
