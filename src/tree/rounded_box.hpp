#pragma once

#include "math/vector.hpp"

namespace graze::detail {

// The points within `radius` of `center` plus or minus each arm: a ball, a capsule, or a box that may be sheared.
struct RoundedBox {
    DVec3 center;
    DVec3 arms[3];
    int arm_count;  // 0, 1 or 3
    double radius;
};

}  // namespace graze::detail
