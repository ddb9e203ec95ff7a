// How far the rounding of 32-bit inputs may have moved a surface: what "on the surface" and "flush" mean.
#pragma once

#include "base/min_max.hpp"
#include "collide/collide.hpp"

namespace graze::detail {

// The share of a float's tolerance that covers the rounding of the doubles in which the geometry is worked.
inline constexpr double double_share = 0x1p-20;

// For a point anywhere on the shape, whichever way the surface faces.
template <int D>
GRAZE_INLINE double rounding_of(const ShapeAt<D>& at, const DVec<D>& point) {
    return 0x1p-22 * (max_of(largest_component(point), largest_component(at.frame.origin)) + finite_radius(at.shape));
}

// For two shapes that meet. They do so within the smaller one, so a pebble is not lost in the size of a mountain.
template <int D>
GRAZE_INLINE double rounding_between(const ShapeAt<D>& a, const ShapeAt<D>& b, double travel) {
    const double radius_a = finite_radius(a.shape), radius_b = finite_radius(b.shape);
    const double larger = max_of(radius_a, radius_b);
    const double smaller = has_plane(a.shape) || has_plane(b.shape) ? larger : min_of(radius_a, radius_b);
    const double place = max_of(largest_component(a.frame.origin), largest_component(b.frame.origin));
    const double arm = largest_component(a.frame.origin - b.frame.origin) + smaller;
    return 0x1p-23 * place + 0x1p-22 * (arm + min_of(travel, 16 * arm) + double_share * larger);
}

template <int D>
bool is_along_an_axis(const DVec<D>& unit) {
    return largest_component(unit) == dot(absolute(unit), splat<D>(1));
}

// For one place on one piece, along its normal. A level floor is as exact 10 km out as at the origin.
template <int D>
double rounding_along(const ShapeAt<D>& at, const Convex<D>& piece, const DVec<D>& point, const DVec<D>& normal) {
    DVec<D> reach = highest(absolute(point), absolute(at.frame.origin));
    if (piece.core != Core::half_space) {
        const Bounds<D> bounds = bounds_of(piece);
        reach = highest(reach, highest(absolute(bounds.min), absolute(bounds.max)));
    }
    const bool square = at.shape.kind() != ShapeKind::compound && is_along_an_axis(normal) &&
                        is_along_an_axis(at.frame.basis.axis[0]) && is_along_an_axis(at.frame.basis.axis[1]);
    const double arm = square ? 0 : length(point - at.frame.origin);
    return 0x1p-23 * dot(absolute(normal), reach) + 0x1p-22 * (arm + double_share * largest_component(reach));
}

// Answers are floats, so a limit includes whatever rounds to it.
GRAZE_INLINE double past(double limit) {
    return limit + 0x1p-23 * std::abs(limit);
}
GRAZE_INLINE bool is_within(double value, double limit) {
    return value <= limit || widen(narrow(value)) <= limit;
}

}  // namespace graze::detail
