// Which pairs of dynamic bodies need a cast, and how far they may sink into each other without a hit.
#pragma once

#include "world/motion/time_of_impact.hpp"

namespace graze::detail {

// At most how far the surfaces of two bodies move towards each other; infinite if a path bends.
template <int D>
GRAZE_INLINE double relative_travel(const StepView<D>& world, const Track<D>* a, const Track<D>* b) {
    DVec<D> shift{};
    double swing = 0;
    for (const Track<D>* track : {a, b}) {
        shift = -shift;
        if (!track) continue;
        if (track->leg_count != 0) return infinity;
        shift += track->first.shift;
        const Shape<D>& shape = world.collider(track->body).shape;
        if (is_zero(track->first.turn) || (shape.kind() == ShapeKind::ball && is_zero(track->arm))) continue;
        swing += length(track->first.turn) * (outer_radius(shape) + length(track->arm));
    }
    return length(shift) + swing;
}

// `solved` is their pair, if the solver had contacts for it. False if they cannot hit.
template <int D>
GRAZE_INLINE bool needs_cast(const StepView<D>& world, std::uint32_t a, std::uint32_t b, bool solved, Leeway& leeway) {
    const Track<D>*first = world.tracks.find(a), *second = world.tracks.find(b);
    const auto in_pile = [&](std::uint32_t body, const Track<D>* track) {
        return track ? track->in_pile : world.dynamics(body).in_large_pile;
    };
    const double travel = relative_travel(world, first, second);
    const double thickness = inner_radius(world.collider(a).shape) + inner_radius(world.collider(b).shape);
    const double skin = world.skin_of(a, b).end();
    leeway.sinking = min_of(skin, thickness / 4);
    // In a pile, creeping into a neighbour is left to the next step's solver.
    if (in_pile(a, first) || in_pile(b, second)) {
        const bool is_large = world.dynamics(a).in_large_pile || world.dynamics(b).in_large_pile;
        leeway.closing = is_large && first && second ? max_of(leeway.sinking, thickness / 8) : leeway.sinking;
        if (solved && first && second && !first->diverted && !second->diverted && travel < thickness / 2) return false;
    }
    return travel > leeway.closing;
}

}  // namespace graze::detail
