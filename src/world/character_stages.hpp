// The stages of a step that move characters, in the order in which step.cpp runs them.
#pragma once

#include "world/state.hpp"

namespace graze::detail {

// character_carry.cpp: before the solver, grounds carry their riders and kinematic bodies push what is in their way.
template <int D>
void carry_characters(WorldState<D>& world);

// character_walk.cpp: before dynamic bodies are traced, characters walk among the kinematic bodies' end poses.
template <int D>
void walk_characters(WorldState<D>& world);

// character_walk.cpp: those that met a dynamic body walk again once it has moved, so that they stay against what they
// push and on what they ride.
template <int D>
void follow_dynamic_bodies(WorldState<D>& world);

// character_walk.cpp: appends the pair's contact to `space.found`, if it is of a character and the static ground that
// alone it touches. That spares a second search of the level.
template <int D>
bool reuse_ground_contact(const WorldState<D>& world, Workspace<D>& space, PairKey key);

// character_walk.cpp: after the tracks are finished, keeps what the characters did, and lets them push.
template <int D>
void finish_characters(WorldState<D>& world);

}  // namespace graze::detail
