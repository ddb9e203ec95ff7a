// Brings dynamic bodies that an edit has buried in static geometry out on the open side.
#pragma once

#include "character/surroundings.hpp"
#include "world/motion/step_view.hpp"

namespace graze::detail {

// Once a surface has passed a body's middle, its contacts no longer point the way out. It is then moved at once, as a
// character is. Returns whether any was, and so needs its contacts found again.
template <int D>
bool unbury(const StepView<D>& world, const PairList<D>& contacts, ObstacleScratch<D>& scratch, Bodies<D>& bodies,
            Tracks<D>& tracks);

// A heightfield has no inside, so nothing would show that a body lies under it. Call this as soon as a part of one has
// risen by `rise`: of `bodies_near`, the dynamic ones that it has risen into or past are put on top.
void lift_onto_terrain(const StoreView<3>& world, std::uint32_t terrain, double rise,
                       std::span<const std::uint32_t> bodies_near, Bodies<3>& bodies);

}  // namespace graze::detail
