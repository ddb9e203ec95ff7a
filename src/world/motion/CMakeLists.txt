target_sources(graze PRIVATE
  crossing.cpp
  integration.cpp
  limits.cpp
  response.cpp
  time_of_impact.cpp
  trace.cpp
  track.cpp
)
