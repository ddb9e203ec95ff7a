target_sources(graze_io PRIVATE
  document.cpp files.cpp json.cpp nearest.cpp output.cpp sources.cpp text.cpp values.cpp xml.cpp)
