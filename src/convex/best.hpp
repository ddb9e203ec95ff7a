#pragma once

#include "base/min_max.hpp"
#include "math/vector.hpp"

namespace graze::detail {

// The first of the highest scores offered. It takes no branch, as one would mostly be mispredicted.
struct Best {
    double score = -infinity;
    int index = 0;

    GRAZE_INLINE void offer(int candidate, double next) {
        index ^= (index ^ candidate) & -static_cast<int>(std::signbit(score - next));
        score = max_of(score, next);
    }
};

}  // namespace graze::detail
