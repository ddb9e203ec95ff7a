target_sources(graze PRIVATE
  collisions.cpp
  relax.cpp
  sleep.cpp
  solver.cpp
  solver_island.cpp
)
