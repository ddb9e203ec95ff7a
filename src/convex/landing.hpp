// The commonest cast, in closed form: a piece starts clear of a triangle's plane, and comes down on its face; or a
// ball or a capsule meets its rim.
#pragma once

#include "convex/cast.hpp"
#include "convex/core_gap.hpp"

namespace graze::detail {

// Decides a cast if `b` is a triangle and either its plane keeps `a` further off than `margin + depth` up to `limit`,
// or `a` starts that far off and first comes within `margin` over the face, or is round and
// clearly meets the rim first. If `depth` is not zero, the piece must also
// be sure to get deeper than that, within one more translation. The choice of `found` does not depend on `limit`.
Verdict cast_onto_triangle(const Convex<3>& a, const DVec3& translation, const Convex<3>& b, double margin,
                           double depth, double limit, Touch<3>& touch);

// Of two round pieces in touch, whose radii add up to `radius`: whether the nearest points of their cores alone come
// clearly more than `depth` closer, within one more `translation`.
template <int D>
GRAZE_INLINE bool surely_presses(double radius, const DVec<D>& translation, double closing, double depth) {
    return closing > 4 * depth && radius > 8 * depth &&
           8 * depth * length_squared(translation) < radius * closing * closing;
}

}  // namespace graze::detail
