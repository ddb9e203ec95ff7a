target_sources(graze PRIVATE
  crossing.cpp
  integration.cpp
  kinematics.cpp
  limbs.cpp
  limits.cpp
  obstacle_search.cpp
  response.cpp
  surface_normal.cpp
  time_of_impact.cpp
  trace.cpp
  track.cpp
)
