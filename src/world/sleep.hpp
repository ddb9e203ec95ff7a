#pragma once

#include "world/state.hpp"

namespace graze::detail {

// Makes the pairs of the bodies that woke live again, and wakes the sleepers that rest against them. A pair must be
// live before the step looks at it.
template <int D>
void unpark_woken(WorldState<D>& world);

}  // namespace graze::detail
