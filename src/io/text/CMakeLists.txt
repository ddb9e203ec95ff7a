target_sources(graze_io PRIVATE
  document.cpp files.cpp json.cpp json_writer.cpp nearest.cpp sources.cpp text.cpp values.cpp xml.cpp)
