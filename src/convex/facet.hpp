#pragma once

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "convex/convex.hpp"

namespace graze::detail {

// A triangle's corners relative to some point, and its plane.
struct Facet {
    DVec3 corners[3], edges[3];
    DVec3 normal;  // twice the area long
    double size;

    GRAZE_INLINE Facet(const Convex<3>& triangle, const DVec3& origin) {
        GRAZE_ASSERT(triangle.core == Core::triangle);
        for (int i = 0; i < 3; ++i) {
            corners[i] = triangle.corner(i) - origin;
            edges[i] = triangle.corner(i == 2 ? 0 : i + 1) - triangle.corner(i);
        }
        normal = cross(edges[0], edges[1]);
        size = max_of(largest_component(edges[0]), largest_component(edges[1]));
    }

    // A sliver's normal is mostly rounding.
    GRAZE_INLINE bool is_sliver() const { return largest_component(normal) <= 0x1p-10 * size * size + 1e-140; }

    // Positive if the point's foot on the plane is beyond this edge.
    GRAZE_INLINE double outside(int edge, const DVec3& point) const {
        return dot(cross(edges[edge], normal), point - corners[edge]);
    }
    GRAZE_INLINE bool is_under(const DVec3& point, double spare = 0) const {
        return max_of(max_of(outside(0, point), outside(1, point)), outside(2, point)) <= -spare;
    }
};

}  // namespace graze::detail
