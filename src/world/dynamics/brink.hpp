// A box that cannot tip leaves an edge all at once, and in the little time that it has, gravity would not get it into a
// hole that it only just fits: it would skim over the far edge. So it drops by a gap or two as it leaves.
#pragma once

#include "world/motion/trace.hpp"

namespace graze::detail {

// The rest of a sliding box's leg from where it has dropped, if it leaves its ground within this step.
template <int D>
std::optional<Leg<D>> leg_from_brink(const StepView<D>& world, VetoAccess& access, const Track<D>& track,
                                     const Leg<D>& leg);

}  // namespace graze::detail
