target_sources(graze PRIVATE chain.cpp compound.cpp convex_parts.cpp heightfield.cpp mesh.cpp one_piece.cpp pieces.cpp
                             polygon.cpp refusal.cpp shape.cpp tiles.cpp triangulate.cpp)
target_sources(graze PRIVATE blended_compound.cpp grid.cpp mass.cpp moments.cpp shape_bytes.cpp stored_mesh.cpp)
target_sources(graze PRIVATE read_back.cpp scale.cpp tessellate.cpp)
