target_sources(graze_io PRIVATE accessors.cpp codecs.cpp extensions.cpp gltf.cpp meshes.cpp physics.cpp)
