// The convex hull of a set of points: a solid, or a polygon, a segment or a point if the set is flat.
#pragma once

#include <cstdint>
#include <span>

#include "base/memory.hpp"
#include "convex/convex.hpp"
#include "convex/hull_lanes.hpp"
#include "convex/support_map.hpp"

namespace graze::detail {

template <int D>
struct Hull {
    // A side of the hull: a whole polygon in 3D, an edge in 2D. A flat hull has two, back to back.
    struct Face {
        DVec<D> normal;              // unit, outward
        double offset;               // dot(normal, any corner)
        std::uint32_t first, count;  // in `corners`
    };

    Array<DVec<D>> vertices;       // true corners only, each one of the points given; anticlockwise in 2D
    Array<Face> faces;             // none if `rank` is below D - 1
    Array<std::uint32_t> corners;  // the vertices of each face, anticlockwise as seen from outside
    int rank = 0;                  // 0 for a point, 1 for a segment, 2 for a polygon, 3 for a solid
    Bounds<D> bounds{};
    DVec<D> center{};         // the mean of the vertices
    double inner_radius = 0;  // of the largest ball round `center` that fits inside; 0 if flat
    double outer_radius = 0;  // the furthest that a vertex is from the origin
    SupportMap<D> support_map;
    HullLanes lanes;

    // The index of a vertex that is furthest along `direction`.
    GRAZE_INLINE std::uint32_t furthest(const DVec<D>& direction) const {
        return support_map.find(vertices, direction);
    }
};

// Takes at least one point, all finite, in any order. Which points are corners is decided exactly.
template <int D>
Hull<D> build_hull(std::span<const Vec<D>> points);

// The piece refers to `hull`, which must outlive it. A factor of `scale` may be negative, but not zero.
template <int D>
Convex<D> hull_piece(const Hull<D>& hull, const Frame<D>& frame, const DVec<D>& scale, double radius) {
    return {frame, scale, radius, &hull, Core::hull, false, 0, {}, 0};
}

}  // namespace graze::detail
