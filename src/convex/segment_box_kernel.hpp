#pragma once

#include "math/vector.hpp"
#include "simd/dispatch.hpp"

namespace graze::detail {

// Two shares of `arm`, from -1 to 1. The point of the segment `middle` plus or minus `arm` that is nearest to a box
// lies between them, and no plane of the box's faces is crossed there.
GRAZE_DECLARE_KERNELS(DVec2 bracket_nearest(const DVec3& half, const DVec3& middle, const DVec3& arm);)

}  // namespace graze::detail
