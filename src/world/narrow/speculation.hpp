// How far ahead contacts are looked for.
//
// A hit between two bodies alone is found by a cast, at its exact time. In a pile it would set off a cascade of such
// hits, so there the solver is told of contacts before they close, and takes them all at once. Such
// contacts are planes, which stand for a shape only about as far out as it is thick.
#pragma once

#include "math/single.hpp"
#include "world/motion/step_view.hpp"

namespace graze::detail {

// Whether a contact that closes by this much in a step may slow its bodies. It is then used only if it is known to
// block.
template <class Real>
GRAZE_INLINE bool would_brake(Real closing, Real distance, const SkinOf<Real>& skin) {
    return closing > max_of(skin.noise(), (distance - skin.most()) / 2);
}

// For moves that nothing foretells, such as a push from behind.
inline constexpr float blind_speculation = 1.0f / 16;

// What a body would do in a next step like this one.
template <int D>
struct Outlook {
    Vec<D> shift;
    float swing = 0;             // the most that turning moves its surface
    float furthest = unlimited;  // that it lets contacts be looked for
    bool can_turn = false, in_pile = false;
};

template <int D>
GRAZE_INLINE Outlook<D> outlook_of(const StepView<D>& world, std::uint32_t body, const Track<D>* track) {
    const Collider<D>& collider = world.collider(body);
    Outlook<D> outlook;
    if (collider.motion != Motion::dynamic) {
        if (track) outlook.shift = narrow(world.tracks.last_leg_of(*track).shift);
        return outlook;
    }
    outlook.can_turn = world.dynamics(body).can_turn();
    outlook.furthest = 0;
    if (!track) return outlook;
    const Leg<D>& leg = world.tracks.last_leg_of(*track);
    outlook.shift = single::rounded(leg.velocity * world.dt);
    outlook.swing =
        single::rounded(length(leg.spin) * world.dt * widen(min_of(track->radii.swing, track->radii.outer)));
    outlook.furthest = track->radii.ahead;
    outlook.in_pile = track->in_pile;
    return outlook;
}

// The same of two bodies together.
template <int D>
struct Prospect {
    const Outlook<D>&a, &b;

    GRAZE_INLINE Vec<D> shift() const { return b.shift - a.shift; }  // of b, as a sees it
    GRAZE_INLINE bool any_turns() const { return a.can_turn | b.can_turn; }

    // These are for surfaces that do not bounce, as a bounce needs the exact time of its hit.

    // How much further off than a touch a contact is looked for, and the most that that could be.
    GRAZE_INLINE float ahead() const {
        return min_of(furthest(), single::length(shift()) + (a.swing + b.swing) + 2 * blind_speculation * furthest());
    }
    GRAZE_INLINE float furthest() const { return (a.in_pile | b.in_pile) ? min_of(a.furthest, b.furthest) : 0; }
    // How far off the other points of a patch may be, so that a corner that is coming down is among them.
    GRAZE_INLINE float landing_room() const { return min_of(2 * (a.swing + b.swing), unlimited); }
};

}  // namespace graze::detail
