target_sources(graze PRIVATE
  checkpoint.cpp
  hash.cpp
  history.cpp
  snapshot_read.cpp
  snapshot_write.cpp
)
