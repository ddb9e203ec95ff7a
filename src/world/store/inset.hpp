// Solids keep a gap between them, so that they slide over seams. So that a game does not see it, one of each pair is
// met as if it were a gap smaller all round: the two then rest flush, and a body fits a slot of its own width.
#pragma once

#include "base/min_max.hpp"
#include "shape/pieces.hpp"

namespace graze::detail {

// How much of `depth` a shape can spare. Only the sizes of the simple shapes can be changed.
template <int D>
GRAZE_INLINE double inset_of(const Shape<D>& shape, double depth) {
    return shape.kind() <= ShapeKind::cylinder ? min_of(depth, inner_radius(shape) / 4) : 0;
}

template <int D>
Shape<D> inset(const Shape<D>& shape, double depth) {
    Shape<D> smaller = shape;
    depth = inset_of(shape, depth);
    if (depth == 0) return smaller;
    ShapeData& data = ShapeAccess::data(smaller);
    const double rounded = min_of(depth, widen(data.radius));
    data.radius = narrow(widen(data.radius) - rounded);
    if (depth == rounded) return smaller;
    for (float& size : data.size) size = narrow(max_of(widen(size) - (depth - rounded), 0.0));
    return smaller;
}

// The same in doubles, for the piece of a shape that can spare that depth.
template <int D>
Convex<D> inset(Convex<D> piece, double depth) {
    if (depth == 0) return piece;
    const double rounded = min_of(depth, piece.radius);
    piece.radius -= rounded;
    piece.size = highest(piece.size - splat<D>(depth - rounded), DVec<D>{});
    return piece;
}

}  // namespace graze::detail
