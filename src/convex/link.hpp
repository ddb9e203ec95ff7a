// The shortest way between two segments.
#pragma once

#include "base/min_max.hpp"
#include "math/vector.hpp"

namespace graze::detail {

// How far along `along` the foot of `offset` lies, kept between its ends.
template <int D>
GRAZE_INLINE double share_of(const DVec<D>& offset, const DVec<D>& along) {
    return min_of(max_of(dot(offset, along) / (length_squared(along) + 1e-300), 0.0), 1.0);
}

// The shortest link from the segment of a, which runs from the origin to `along_a`, to another.
template <int D>
struct SegmentLink {
    double share_a, share_b;
    DVec<D> offset;

    // The squared length. Near a corner that cannot tell two links apart, and the one within its edge is the shorter.
    GRAZE_INLINE double rank(double size) const {
        const double longest = largest_component(offset), within = share_b > 0 && share_b < 1;
        return length_squared(offset) - within * 0x1p-48 * longest * (size + longest);
    }
};

template <int D>
GRAZE_INLINE SegmentLink<D> link_segments(const DVec<D>& along_a, const DVec<D>& start_b, const DVec<D>& along_b) {
    const auto normal = cross(along_a, along_b), lever = cross(start_b, along_b);
    double squared, share;
    if constexpr (D == 2)
        squared = normal * normal, share = lever * normal;
    else
        squared = length_squared(normal), share = dot(lever, normal);
    share = squared > 1e-300 ? min_of(max_of(share, 0.0), squared) / squared : 0.5;
    const double share_b = share_of(along_a * share - start_b, along_b);
    const DVec<D> on_b = start_b + along_b * share_b;
    share = share_of(on_b, along_a);
    return {share, share_b, on_b - along_a * share};
}

}  // namespace graze::detail
