#pragma once

#include <cmath>
#include <cstdint>

#include "math/vector.hpp"

namespace graze::detail {

// Bodies in one spot have no normal. Each leaves in a direction of its own, so that a crowd opens into a ball.
template <int D>
DVec<D> way_out_of(std::uint32_t body) {
    constexpr double irrational[3] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    return per_axis<D>([&](int axis) {
        const double turns = (body + 1.0) * irrational[axis];
        return turns - std::floor(turns) - 0.5;
    });
}

}  // namespace graze::detail
