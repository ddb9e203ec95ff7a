target_sources(graze PRIVATE
  candidates.cpp
  contacts.cpp
  detection.cpp
  narrow_phase.cpp
  pile_updater.cpp
  refresh.cpp
)
