// The contacts of many pairs of balls, in doubles and side by side.
#pragma once

#include <cstddef>

#include "simd/dispatch.hpp"

namespace graze::detail {

template <int D>
struct BallPairs8 {
    float center_a[D][8], center_b[D][8], radius_a[8], radius_b[8];

    double point_a[D][8], distance[8];
    double furthest[8];  // no coordinate of either centre is larger
    float normal[D][8];
};

// Fills in the second half of each batch.
GRAZE_DECLARE_KERNELS(template <int D> void find_ball_contacts(BallPairs8<D>* batches, std::size_t count);)

}  // namespace graze::detail
