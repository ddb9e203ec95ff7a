// The shapes that are one convex piece. These are on the world's hottest path, so they are inline.
#pragma once

#include "base/assert.hpp"
#include "convex/hull.hpp"
#include "shape/geometry.hpp"

namespace graze::detail {

// Defined by its hull's vertices.
template <int D>
struct HullGeometry : GeometryFacts<D> {
    Hull<D> hull;
};

template <int D>
GRAZE_INLINE bool is_one_piece(const Shape<D>& shape) {
    return shape.kind() <= ShapeKind::plane;
}

// Makes the piece of a tapered shape, a hull or a plane out of one that has only its frame and sizes.
template <int D>
void finish_piece(const Shape<D>& shape, Convex<D>& piece);

// The piece of a shape that is one piece, in the frame that `make_frame` returns. Everything is written in place:
// copying numbers that were just stored stalls the processor for longer than it takes to work them out.
template <int D, class MakeFrame>
GRAZE_INLINE Convex<D> only_piece_in(const Shape<D>& shape, const MakeFrame& make_frame) {
    GRAZE_ASSERT(shape && is_one_piece(shape));
    const ShapeData& data = ShapeAccess::data(shape);
    Convex<D> piece{
        make_frame(), size_of<D>(data), widen(data.radius), nullptr, Core::box, false, 0, {0, 0, data.material}, 0};
    if (data.kind > ShapeKind::cylinder) {
        finish_piece(shape, piece);
    } else if (data.kind == ShapeKind::capsule && data.size[1] > 0) {
        const DVec<D> half = piece.frame.basis.axis[1] * piece.size[1];
        piece.core = Core::segment;
        piece.frame.basis.axis[0] = piece.frame.origin - half;
        piece.frame.basis.axis[1] = piece.frame.origin + half;
    } else if (data.kind != ShapeKind::box) {
        piece.core = data.kind == ShapeKind::cylinder ? Core::cylinder : Core::point;
    }
    return piece;
}

template <int D>
GRAZE_INLINE Convex<D> only_piece(const Shape<D>& shape, const Frame<D>& frame) {
    return only_piece_in(shape, [&]() -> const Frame<D>& { return frame; });
}

}  // namespace graze::detail
