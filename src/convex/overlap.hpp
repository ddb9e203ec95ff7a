// The corners in which two features overlap in 3D, seen along the normal.
#pragma once

#include "convex/feature.hpp"
#include "convex/patch_corners.hpp"

namespace graze::detail {

// One of the two pieces is a box, and neither is a half-space.
void offer_box_overlap(PatchCorners<3>& corners);

// For any features: one of a, and one of b.
void offer_shadow_overlap(const Feature<3>& of_a, const Feature<3>& of_b, PatchCorners<3>& corners);

}  // namespace graze::detail
