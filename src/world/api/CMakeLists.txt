target_sources(graze PRIVATE
  call.cpp
  chunk.cpp
  past_world.cpp
  queries.cpp
  validator.cpp
  world.cpp
)
