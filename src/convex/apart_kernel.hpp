// A first look at pairs of balls, boxes and capsules, eight at a time. It spares the exact test most of those that are
// apart, and never drops one that is not.
#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/dispatch.hpp"

namespace graze::detail {

// Eight boxes with rounded corners.
struct RoundedBoxes8 {
    float position[3][8], rotation[4][8], half[3][8], radius[8];
};

// A bit for each lane in which the two are surely further apart than `leeway`, and than a skin that far out, while
// `a` moves by up to `sway` either way.
GRAZE_DECLARE_KERNELS(unsigned find_apart(const RoundedBoxes8& a, const RoundedBoxes8& b, const float (&sway)[3][8],
                                          float leeway);)

}  // namespace graze::detail
