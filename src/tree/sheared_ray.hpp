// The watertight test of a ray against a triangle, after Woop, Benthin and Wald (2013), in doubles and with exact
// signs.
#pragma once

#include <cmath>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "math/vector.hpp"

namespace graze::detail {

// Space is sheared so that the ray runs along an axis. A vertex lands on the same spot for every triangle that shares
// it, so the ray cannot pass between them.
class ShearedRay {
public:
    // The direction is not zero.
    GRAZE_INLINE ShearedRay(const DVec3& origin, const DVec3& direction) {
        GRAZE_ASSERT(!is_zero(direction));
        const DVec3 size = absolute(direction);
        // A table of two bits for each outcome, as compilers would branch on a coin toss.
        const int order = int{size[1] > size[0]} | int{size[2] > size[0]} << 1 | int{size[2] > size[1]} << 2;
        const int z = 0xa444 >> 2 * order & 3;
        axis_[0] = (1 << z) & 3, axis_[1] = 3 - z - axis_[0], axis_[2] = z;
        origin_ = {origin[axis_[0]], origin[axis_[1]], origin[z]};
        speed_ = direction[z];
        slope_ = {direction[axis_[0]] / speed_, direction[axis_[1]] / speed_};
    }

    // The ray runs along axis(2).
    GRAZE_INLINE int axis(int i) const { return axis_[i]; }
    GRAZE_INLINE double origin(int i) const { return origin_[i]; }
    GRAZE_INLINE double slope(int i) const { return slope_[i]; }

    // Where a point lies across the ray, and how far along axis(2). It takes coordinates in the order of `axis`.
    GRAZE_INLINE DVec3 shear(double x, double y, double z) const {
        const double depth = z - origin_[2];
        return {x - origin_[0] - slope_[0] * depth, y - origin_[1] - slope_[1] * depth, depth};
    }
    GRAZE_INLINE DVec3 shear(const DVec3& point) const {
        return shear(point[axis_[0]], point[axis_[1]], point[axis_[2]]);
    }

    // Whether the ray's line meets a triangle of sheared corners, and at what multiple of the direction. A triangle
    // that is seen edge on is missed. Triangles that are hit on an edge or a corner that they share give the same `t`.
    GRAZE_INLINE bool meets(const DVec3& a, const DVec3& b, const DVec3& c, double& t) const {
        const double u = side(b, c), v = side(c, a), w = side(a, b);
        const double least = min_of(min_of(u, v), w), most = max_of(max_of(u, v), w);
        if ((least < 0) == (most > 0)) return false;
        if (least != 0 && most != 0)
            t = time_within({u, v, w}, {a[2], b[2], c[2]});
        else if (u == 0)
            t = depth_on_edge(b, c) / speed_;
        else
            t = (v == 0 ? depth_on_edge(c, a) : depth_on_edge(a, b)) / speed_;
        return true;
    }

    // From the areas that lie across from the three corners, none of them zero, and the corners' depths.
    GRAZE_INLINE double time_within(const DVec3& sides, const DVec3& depths) const {
        const double rise = sides[1] * (depths[1] - depths[0]) + sides[2] * (depths[2] - depths[0]);
        return (depths[0] + rise / (sides[0] + sides[1] + sides[2])) / speed_;
    }

    // A difference of two products needs no more care while it is more than this share of the first.
    static constexpr double sure_share = 0x1p-10;

private:
    // Twice the signed area between the ray and an edge: its sign is exact, and at least 40 of its bits are.
    GRAZE_INLINE static double side(const DVec3& from, const DVec3& to) {
        const double left = from[0] * to[1], right = from[1] * to[0];
        if (std::abs(left - right) > std::abs(left) * sure_share) return left - right;
        return (left - right) + (product_error(from[0], to[1]) - product_error(from[1], to[0]));
    }

    static double product_error(double a, double b);
    static double depth_on_edge(const DVec3& a, const DVec3& b);

    int axis_[3];
    DVec3 origin_;
    DVec2 slope_;
    double speed_;
};

}  // namespace graze::detail
