target_sources(graze_io PRIVATE
  declared_bodies.cpp fitting.cpp mesh_shapes.cpp model.cpp model_file.cpp model_level.cpp model_solidity.cpp welder.cpp)
