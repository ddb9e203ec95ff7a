// A convex piece in world coordinates: a core, rounded by a radius. Every shape is a set of these, so the functions of
// this folder are all the pairwise geometry there is.
#pragma once

#include <cstdint>

#include "graze/query.hpp"
#include "math/bounds.hpp"

namespace graze::detail {

template <int D>
struct Hull;

enum class Core : std::uint8_t {
    point,       // frame.origin
    segment,     // corner(0) to corner(1)
    triangle,    // corner(0) to corner(2), perhaps of no area; 3D only
    box,         // frame, with half extents `size`
    cylinder,    // frame, along y, with radius size[0] and half height size[1]; 3D only
    cone,        // frame, along y, with radii size[0] below and size[2] above, and half height size[1]; 3D only
    drop,        // frame: the hull of a point and a ball of radius |size[0]|, size[1] either way along y. The ball is
                 // below if size[0] is positive
    hull,        // frame and `hull`, scaled by `size`
    half_space,  // behind the plane through frame.origin with the unit normal frame.basis.axis[0]; no radius
};

template <int D>
struct Convex {
    Frame<D> frame;  // segments and triangles keep their corners here, read through corner()
    DVec<D> size;
    double radius;
    const Hull<D>* hull;
    Core core;
    bool one_way;       // a one-way tile; only a world heeds it
    std::int8_t front;  // of a one-sided facet, the sign of the side along facet_normal that counts; otherwise 0
    Piece piece;
    std::uint32_t serial;  // tells apart the pieces of one element: a cell's two triangles, a polygon's convex parts

    const DVec<D>& corner(int i) const { return frame.basis.axis[i]; }
    const DVec<D>& plane_normal() const { return frame.basis.axis[0]; }

    static Convex of(Core core, const Frame<D>& frame, const DVec<D>& size, double radius) {
        return {frame, size, radius, nullptr, core, false, 0, {}, 0};
    }
    static Convex point(const DVec<D>& center, double radius = 0) { return of(Core::point, {center, {}}, {}, radius); }
    static Convex segment(const DVec<D>& a, const DVec<D>& b, double radius = 0) {
        return of(Core::segment, {{}, {{a, b}}}, {}, radius);
    }
    static Convex half_space(const DVec<D>& on_plane, const DVec<D>& normal) {
        return of(Core::half_space, {on_plane, {{normal}}}, {}, 0);
    }
};

inline Convex<3> triangle_piece(const DVec3& a, const DVec3& b, const DVec3& c) {
    return Convex<3>::of(Core::triangle, {{}, {{a, b, c}}}, {}, 0);
}

// The order in which ties between the pieces of one shape are broken, so that no answer depends on a tree.
template <int D>
bool comes_before(const Convex<D>& a, const Convex<D>& b) {
    if (a.piece.part != b.piece.part) return a.piece.part < b.piece.part;
    return a.piece.element != b.piece.element ? a.piece.element < b.piece.element : a.serial < b.serial;
}

template <int D>
GRAZE_INLINE Convex<D> translated(Convex<D> convex, const DVec<D>& offset) {
    if (convex.core == Core::segment || convex.core == Core::triangle)
        for (DVec<D>& corner : convex.frame.basis.axis) corner += offset;
    else
        convex.frame.origin += offset;
    return convex;
}

// The piece at `fraction` of the move.
template <int D>
Convex<D> moved(const Convex<D>& convex, const RigidMove<D>& move, double fraction);

template <int D>
Bounds<D> bounds_of(const Convex<D>& convex);

// The highest dot(direction, x) of any point x of the piece, radius included, for a unit direction. It is infinite for
// a half-space, unless the direction is its normal to within rounding.
template <int D>
double extent(const Convex<D>& convex, const DVec<D>& direction);

// The room between two pieces along a unit direction from a towards b: never more than their signed distance.
template <int D>
double separation(const Convex<D>& a, const Convex<D>& b, const DVec<D>& direction) {
    return -extent(b, -direction) - extent(a, direction);
}

}  // namespace graze::detail
