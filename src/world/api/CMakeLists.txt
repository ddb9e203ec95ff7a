target_sources(graze PRIVATE
  call.cpp
  past_world.cpp
  queries.cpp
  validator.cpp
  world.cpp
)
