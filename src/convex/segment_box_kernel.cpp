#include "convex/segment_box_kernel.hpp"

#include "base/min_max.hpp"
#include "simd/double3.hpp"

GRAZE_KERNEL_BEGIN

// The slope of the squared distance rises along the segment. Each lane tries it where one axis's planes are crossed.
GRAZE_FLATTEN DVec2 bracket_nearest(const DVec3& half, const DVec3& middle, const DVec3& arm) {
    const Double3 one = splat3(1), inverse = one / copysign3(abs3(join3(arm)) + splat3(1e-200), join3(arm));
    Double3 low = -one, high = one;
    const auto try_planes = [&](const Double3& planes) {
        const Double3 share = min3(max3((planes - join3(middle)) * inverse, -one), one);
        const auto slope_on = [&](int axis) {
            const Double3 place = splat3(middle[axis]) + share * arm[axis];
            return (place - min3(max3(place, splat3(-half[axis])), splat3(half[axis]))) * arm[axis];
        };
        const Double3 falling = -copysign3(splat3(2), slope_on(0) + slope_on(1) + slope_on(2));
        low = max3(low, min3(share, falling));
        high = min3(high, max3(share, falling));
    };
    try_planes(-join3(half));
    try_planes(join3(half));
    const DVec3 lows = split3(low), highs = split3(high);
    return {max_of(max_of(lows[0], lows[1]), lows[2]), min_of(min_of(highs[0], highs[1]), highs[2])};
}

GRAZE_KERNEL_END
