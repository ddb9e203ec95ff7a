target_sources(graze PRIVATE box_hash.cpp broad_phase.cpp column.cpp column_sweep.cpp foresight.cpp pair_key.cpp)
graze_kernels(graze apart_kernel.cpp ball_kernel.cpp scan_kernel.cpp)
