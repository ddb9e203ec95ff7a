target_sources(graze PRIVATE draw.cpp edges.cpp pen.cpp piece_lines.cpp shape_lines.cpp surface_lines.cpp tile_lines.cpp)
