// The commonest cast, in closed form: a piece starts clear of a triangle's plane, and comes down on its face.
#pragma once

#include "convex/cast.hpp"
#include "convex/core_gap.hpp"

namespace graze::detail {

// Decides a cast if `b` is a triangle and either its plane keeps `a` further off than `margin + depth` up to `limit`,
// or `a` starts that far off and first comes within `margin` over the face. If `depth` is not zero, the piece must also
// be sure to get deeper than that, within one more translation. The choice of `found` does not depend on `limit`.
Verdict cast_onto_face(const Convex<3>& a, const DVec3& translation, const Convex<3>& b, double margin, double depth,
                       double limit, Touch<3>& touch);

}  // namespace graze::detail
