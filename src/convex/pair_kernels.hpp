// The closed forms that are kernels.
#pragma once

#include "convex/core_gap.hpp"
#include "simd/dispatch.hpp"

namespace graze::detail {

// clang-format off
GRAZE_DECLARE_KERNELS(
    Verdict box_pair_gap(const Convex<3>& a, const Convex<3>& b, double reach, Gap<3>& gap);
    Verdict hull_pair_gap(const Convex<3>& a, const Convex<3>& b, double reach, Gap<3>& gap);
)
// clang-format on

}  // namespace graze::detail
