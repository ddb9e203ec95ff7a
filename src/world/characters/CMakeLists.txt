target_sources(graze PRIVATE
  by_hand.cpp
  carry.cpp
  character.cpp
  finish.cpp
  jostle.cpp
  outcome.cpp
  path.cpp
  pushes.cpp
  scenery.cpp
  stand_ins.cpp
  touches.cpp
  triangle_cache.cpp
  walk.cpp
)
