// Which slopes and edges a character may climb. The normal of a contact cannot tell: a round foot meets a kerb as it
// would a steep slope, and a lower kerb as it would a ramp. So the ground itself is probed near the contact.
#pragma once

#include "character/surroundings.hpp"

namespace graze::detail {

// The top of what the character has met.
struct Ledge {
    double height;  // along up
    bool at_bump;   // the bump is on that top or its edge, and not on a steep flank below it
};

// The ledge that `bump` is on or leads up to, if it is at most a step above `level` or above the ground at its base.
template <int D>
std::optional<Ledge> find_ledge(Surroundings<D>& around, const Bump<D>& bump, double level);

// The normal of the surface that a character stands on. That of the contact leans where a round foot is on an edge.
template <int D>
DVec<D> tread_normal(Surroundings<D>& around, const Bump<D>& ground);

template <int D>
bool is_walkable(const Gait<D>& gait, const DVec<D>& normal) {
    return dot(normal, gait.up) >= gait.min_ground_up;
}

}  // namespace graze::detail
