target_sources(graze PRIVATE
  candidates.cpp
  contacts.cpp
  detection.cpp
  glide_crossing.cpp
  narrow_phase.cpp
  pile_updater.cpp
  refresh.cpp
)
