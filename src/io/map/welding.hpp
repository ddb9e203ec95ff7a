// Shapes drawn freehand on tiles miss the grid by a fraction of a pixel, and a lip that small stops a box.
#pragma once

#include "io/map/plan.hpp"

namespace graze::io {

/// Moves onto the edges of a tile of this size the corners that are closer to them than `reach`.
void weld_to_edges(Figure& figure, const DVec2& tile_size, double reach);

/// Where corners of neighbouring cells lie on their common edge, closer than `reach`, makes them meet.
void weld_neighbours(TileLayer& layer, double reach, Budget& budget);

}  // namespace graze::io
