target_sources(graze PRIVATE
  batch_teleport.cpp
  bodies.cpp
  body_trees.cpp
  faults.cpp
  ignored_pairs.cpp
  inertia.cpp
  pairs.cpp
  slots.cpp
  store.cpp
)
