target_sources(graze PRIVATE
  batch_teleport.cpp
  bodies.cpp
  body_trees.cpp
  faults.cpp
  inertia.cpp
  pairs.cpp
  slots.cpp
  store.cpp
)
