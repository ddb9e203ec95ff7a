// Iteration converges slowly where a light body is squeezed between heavy ones. For one step such a body is given more
// inertia, though no more weight, by lowering its `lightness`. The outcome takes back any energy that this adds.
#pragma once

#include "world/dynamics/group.hpp"

namespace graze::detail {

// For a rigid group, after a solve that has not settled. Each returns whether it has changed anything, and so calls for
// another.

// Each light body is given half the inertia of the heaviest in its island.
template <int D>
bool weigh_down_light(Group<D>& group);
// The added inertia is harmless only while those bodies keep their speed. Where it has taken up momentum instead, as
// from a car that ploughs into crates, it is taken back.
template <int D>
bool take_back_weights(Group<D>& group);
// Where a squeezed body speeds up, its added mass is given that acceleration, so that it drags less.
template <int D>
bool catch_up(Group<D>& group);

// For a soft group, before it is solved at `rate` sub-steps a second.

// A spring is only as stiff as the lighter of its bodies allows. One that would be pressed into its neighbours is
// given the inertia that it lacks, up to that of the heaviest body in the pile.
template <int D>
void weigh_down_loaded(const StepView<D>& world, Group<D>& group, double rate);

}  // namespace graze::detail
