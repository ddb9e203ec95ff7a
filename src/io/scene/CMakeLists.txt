target_sources(graze_io PRIVATE
  bodies.cpp named_files.cpp performer.cpp playback.cpp queries.cpp report.cpp scene.cpp shapes.cpp)
