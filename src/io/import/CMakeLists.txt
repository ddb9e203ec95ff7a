target_sources(graze_io PRIVATE assimp.cpp collider_names.cpp faces.cpp obj.cpp)
