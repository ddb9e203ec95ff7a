#pragma once

#include "world/motion/step_view.hpp"
#include "world/motion/workspace.hpp"

namespace graze::detail {

// Gives each kinematic body that moves a glide, a straight track or both, and uses up the targets.
template <int D>
void plan_kinematics(const StepView<D>& world, Bodies<D>& bodies, Tracks<D>& tracks,
                     Workspaces<ListSpace<std::uint32_t>>& scratch);

}  // namespace graze::detail
