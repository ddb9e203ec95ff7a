// Which pairs of dynamic bodies need a cast, and how far they may sink into each other without a hit.
#pragma once

#include "math/single.hpp"
#include "world/motion/time_of_impact.hpp"

namespace graze::detail {

// How a dynamic body moves on its last leg.
template <int D>
struct Travel {
    DVec<D> start;  // of the point that it turns about, as if that leg began at time 0
    DVec<D> shift;
    double from;
    double swing;  // the most that turning moves its surface
    float inner_radius, outer_radius, gap;
    bool is_trigger, is_awake, is_diverted, is_balked, in_pile, in_large_pile;
};

template <int D>
GRAZE_INLINE void read_travel(const StepView<D>& world, std::uint32_t body, Travel<D>& travel) {
    const Track<D>* track = world.tracks.find(body);
    travel.gap = single::rounded(world.skin_of(body).gap);
    travel.in_large_pile = world.dynamics(body).in_large_pile;
    travel.is_trigger = world.collider(body).is_trigger();
    travel.is_awake = track != nullptr;
    if (!track) {
        const Collider<D>& collider = world.collider(body);
        travel.start = widen(collider.position);
        travel.shift = {};
        travel.swing = 0;
        travel.inner_radius = narrow(inner_radius(collider.shape));
        travel.outer_radius = narrow(outer_radius(collider.shape));
        travel.from = 0;
        travel.is_diverted = travel.is_balked = false;
        travel.in_pile = travel.in_large_pile;
        return;
    }
    const Leg<D>& leg = world.tracks.last_leg_of(*track);
    travel.start = leg.at(0);
    travel.shift = leg.shift;
    travel.swing = length(leg.turn) * widen(track->radii.swing);
    travel.inner_radius = track->radii.inner;
    travel.outer_radius = max_of(track->radii.outer, track->radii.swing);
    travel.from = leg.from;
    travel.is_diverted = track->diverted;
    travel.is_balked = track->balked;
    travel.in_pile = track->in_pile;
}

// Whether the balls around the two stay clear of each other from that time on.
template <int D>
GRAZE_INLINE bool pass_wide(const Travel<D>& a, const Travel<D>& b, const DVec<D>& shift, double from,
                            const Skin& skin) {
    const DVec<D> apart = b.start - a.start;
    const double squared = length_squared(shift), along = clamp_between(-dot(apart, shift), from * squared, squared);
    const double reach =
        (widen(a.outer_radius) + widen(b.outer_radius)) * (1 + 0x1p-20) + skin.gap + 0x1p-40 * largest_component(shift);
    return length_squared(apart + shift * (along / (squared + 1e-300))) > reach * reach;
}

// `is_solved()` says whether the solver had a contact that blocks for them. False if they cannot hit.
template <int D, class IsSolved>
GRAZE_INLINE bool needs_cast(const Travel<D>& a, const Travel<D>& b, double from, IsSolved is_solved, Leeway& leeway) {
    const Skin skin{widen(max_of(a.gap, b.gap))};
    const DVec<D> shift = b.shift - a.shift;
    const double travel = a.from + b.from > 0 ? infinity : length(shift) + a.swing + b.swing;
    const double thickness = widen(a.inner_radius + b.inner_radius);
    leeway.sinking = min_of(skin.end(), thickness / 4);
    // In a pile, creeping into a neighbour is left to the next step's solver.
    if ((a.in_pile || b.in_pile) && !a.is_balked && !b.is_balked) {
        const bool are_awake = a.is_awake && b.is_awake, is_large = a.in_large_pile || b.in_large_pile;
        leeway.closing = is_large && are_awake ? max_of(leeway.sinking, thickness / 8) : leeway.sinking;
        if (travel <= leeway.closing ||
            (are_awake && !a.is_diverted && !b.is_diverted && travel < thickness / 2 && is_solved()))
            return false;
    }
    return travel > 0 && !(max_of(a.from, b.from) <= from && pass_wide(a, b, shift, from, skin));
}

}  // namespace graze::detail
