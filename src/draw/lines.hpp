// The lines of each kind of shape. Every shape passed here is valid.
#pragma once

#include "base/memory.hpp"
#include "convex/convex.hpp"
#include "draw/pen.hpp"
#include "shape/tessellate.hpp"

namespace graze::detail {

template <int D>
void draw_shape(const Pen<D>& pen, const Shape<D>& shape, const Frame<D>& frame);

void draw_piece(const Pen<2>& pen, const Convex<2>& piece);
void draw_piece(const Pen<3>& pen, const Convex<3>& piece);

// Each edge of a mesh or a heightfield, once.
void draw_surface(const Pen<3>& pen, const Shape3& shape, const Frame<3>& frame);

// The outline of a tile map, with the edges of a row of tiles joined into one line.
void draw_tiles(const Pen<2>& pen, const Shape2& tiles, const Frame<2>& frame);

}  // namespace graze::detail
