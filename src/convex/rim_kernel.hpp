#pragma once

#include "math/vector.hpp"
#include "simd/dispatch.hpp"

namespace graze::detail {

struct RimTime {
    double fraction;  // infinite if there is none
    int edge;         // from that corner to the next
};

// When a segment from the origin to `along`, which may be zero, first comes to within `radius` of a triangle's rim as
// it moves by `translation`. It is only a guess, for the caller to prove.
GRAZE_DECLARE_KERNELS(RimTime time_to_rim(const DVec3 (&corners)[3], const DVec3& along, const DVec3& translation,
                                          double radius);)

}  // namespace graze::detail
