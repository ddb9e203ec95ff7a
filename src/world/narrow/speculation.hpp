// How far ahead contacts are looked for.
//
// A hit between two bodies alone is found by a cast, at its exact time. In a pile it would set off a cascade of such
// hits, so there the solver is told of contacts before they close, and takes them all at once.
#pragma once

#include "world/motion/step_view.hpp"

namespace graze::detail {

// Speculative contacts are planes, which stand for a shape only about as far out as it is thick.
template <int D>
GRAZE_INLINE double furthest_speculation(const Collider<D>& collider) {
    return collider.is_dynamic_solid() && is_one_piece(collider.shape) ? inner_radius(collider.shape) : 0;
}

// Whether a contact that closes by this much in a step may slow its bodies. It is then used only if it is known to
// block.
inline bool would_brake(double closing, double distance, const Skin& skin) {
    return closing > max_of(skin.noise(), (distance - skin.most()) / 2);
}

// For moves that nothing foretells, such as a push from behind.
inline constexpr double blind_speculation = 1.0 / 16;

}  // namespace graze::detail
