target_sources(graze PRIVATE
  added_inertia.cpp
  backstop.cpp
  batching.cpp
  bounce.cpp
  brink.cpp
  burial.cpp
  energy_guard.cpp
  islands.cpp
  iteration.cpp
  ordered_hits.cpp
  outcome.cpp
  pair_hit.cpp
  rows.cpp
  seams.cpp
  shock.cpp
  sleep.cpp
  solver.cpp
)
graze_kernels(graze contact_kernel.cpp)
