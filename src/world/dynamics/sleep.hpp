// Which bodies a step looks at.
#pragma once

#include "world/dynamics/islands.hpp"

namespace graze::detail {

// Makes the pairs of the bodies that woke live again, and wakes the sleepers that rest against them. A pair must be
// live before the step looks at it.
template <int D>
void unpark_woken(Bodies<D>& bodies, PairStore<D>& pairs);

// Wakes whatever an edit, a kinematic body or an awake neighbour disturbs.
template <int D>
void wake_disturbed(const StepView<D>& world, Bodies<D>& bodies, PairStore<D>& pairs, Array<std::uint32_t>& scratch);

// Sets aside the islands that have come to rest, and the kinematic bodies that have stood still for a while.
template <int D>
void put_to_rest(const StepView<D>& world, const Islands<D>& islands, Bodies<D>& bodies, PairStore<D>& pairs);

}  // namespace graze::detail
