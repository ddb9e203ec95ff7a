// Parts that are swept to new poses. Each goes straight from where it is in the world to where it will be, turning
// about its own origin; one that keeps its pose goes as its body does.
#pragma once

#include "world/motion/step_view.hpp"

namespace graze::detail {

// Call it when the kinematic bodies that move have their tracks.
template <int D>
void plan_limbs(const StepView<D>& world, Tracks<D>& tracks);

// Gives the compounds the poses of the step's end. Until then only the bounds of limbs may be read.
template <int D>
void pose_limbs(const StepView<D>& world, Bodies<D>& bodies, Tracks<D>& tracks);

}  // namespace graze::detail
