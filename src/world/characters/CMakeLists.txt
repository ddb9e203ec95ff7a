target_sources(graze PRIVATE
  by_hand.cpp
  carry.cpp
  character.cpp
  outcome.cpp
  path.cpp
  scenery.cpp
  shoves.cpp
  triangle_cache.cpp
  walk.cpp
)
