// The short way through the narrow phase, for what piles are made of: two awake, convex, dynamic solids that have
// neither an event nor a hit in this step.
//
// In a large pile, two that have hardly moved over each other keep their manifold, and its points move with them.
#pragma once

#include "world/narrow/detection.hpp"
#include "world/narrow/speculation.hpp"

namespace graze::detail {

// All that most pairs need of a dynamic body, as it ends the step.
template <int D>
struct Arrival {
    Outlook<D> outlook;
    Vec<D> start, end;  // of its origin
    Turn<D> turn;
    float inner_radius, radius;  // the second is around its origin
    float gap;                   // of its skin
    std::uint32_t material;
    std::uint8_t layer;
    bool is_plain;  // it may take this way
    bool is_ball;   // that turns about its middle
    bool may_bounce, in_large_pile;
};

// One for each of Tracks::dynamic.
template <int D>
void find_arrivals(const StepView<D>& world, Array<Arrival<D>>& arrivals);

// Updates pairs until the next one is `stop` or later, needs another way, or comes after an earlier pair that does.
template <int D>
void update_pile_pairs(const StepView<D>& world, std::span<const Arrival<D>> arrivals, const PairList<D>& earlier,
                       PairKey stop, PairCursor& cursor, NarrowSpace<D>& space);

}  // namespace graze::detail
