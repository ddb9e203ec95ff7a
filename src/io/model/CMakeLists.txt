target_sources(graze_io PRIVATE
  collider_names.cpp faces.cpp fitting.cpp gltf.cpp imported.cpp model.cpp model_level.cpp welder.cpp)
