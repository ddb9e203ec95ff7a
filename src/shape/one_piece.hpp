// The shapes that are one convex piece. These are on the world's hottest path, so they are inline.
#pragma once

#include "convex/hull.hpp"
#include "shape/geometry.hpp"

namespace graze::detail {

// Defined by its hull's vertices.
template <int D>
struct HullGeometry : Outline<D> {
    Hull<D> hull;
};

template <int D>
GRAZE_INLINE bool is_one_piece(const Shape<D>& shape) {
    return shape.kind() <= ShapeKind::plane;
}

// The piece of a shape that is a hull or a plane.
template <int D>
Convex<D> hull_or_plane_piece(const Shape<D>& shape, const Frame<D>& frame);

// The piece of a shape that is one piece.
template <int D>
GRAZE_INLINE Convex<D> only_piece(const Shape<D>& shape, const Frame<D>& frame) {
    const ShapeData& data = ShapeAccess::data(shape);
    if (data.kind >= ShapeKind::convex) return hull_or_plane_piece(shape, frame);
    Convex<D> piece{frame, size_of<D>(data), widen(data.radius), nullptr, Core::box, false, {0, 0, data.material}, 0};
    if (data.kind == ShapeKind::capsule && data.size[1] > 0) {
        const DVec<D> half = frame.basis.axis[1] * piece.size[1];
        piece.core = Core::segment;
        piece.frame.basis.axis[0] = frame.origin - half;
        piece.frame.basis.axis[1] = frame.origin + half;
    } else if (data.kind != ShapeKind::box) {
        piece.core = data.kind == ShapeKind::cylinder ? Core::cylinder : Core::point;
    }
    return piece;
}

}  // namespace graze::detail
