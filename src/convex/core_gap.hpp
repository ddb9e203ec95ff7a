// The ways to find the gap between two cores, radii left out. Each gives up as soon as the distance exceeds `reach`.
#pragma once

#include "convex/gap.hpp"

namespace graze::detail {

enum class Verdict : std::uint8_t {
    out_of_reach,
    found,
    undecided,  // a pose that a closed form leaves to the general method; the gap's normal is a guess, or zero
};

// For any two cores but half-spaces. It starts from `gap.normal`, unless that is zero.
template <int D>
bool general_core_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap);

// Whether the distance is at most `reach` (0 or more), by the same method.
template <int D>
bool general_cores_within(const Convex<D>& a, const Convex<D>& b, double reach, const DVec<D>& guess);

}  // namespace graze::detail
