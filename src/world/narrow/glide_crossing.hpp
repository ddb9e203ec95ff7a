// The events of two convex solids that glide through each other and hardly turn, so that they meet at most once.
#pragma once

#include "graze/event.hpp"
#include "world/motion/step_view.hpp"

namespace graze::detail {

// `end` is their contact at the end of the step, and `touches` whether that counts as a touch if they have not met or
// parted meanwhile. Returns whether they end in touch.
template <int D>
bool follow_glides(const StepView<D>& world, PairKey key, bool touched, bool touches, const PairContact<D>& end,
                   Array<WorldEvent<D>>& events);

}  // namespace graze::detail
