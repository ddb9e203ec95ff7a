// The stages of a step, in the order in which step.cpp runs them.
#pragma once

#include "world/state.hpp"

namespace graze::detail {

// motion.cpp: gives a straight track to each kinematic body that moves.
template <int D>
void plan_kinematic_tracks(WorldState<D>& world);

// sleep.cpp: wakes whatever an edit, a kinematic body or an awake neighbour disturbs.
template <int D>
void wake_disturbed(WorldState<D>& world);

// motion.cpp: gives a track to each dynamic body that is awake, with gravity applied.
template <int D>
void plan_dynamic_tracks(WorldState<D>& world);

// contacts.cpp: finds anew the contacts between dynamic bodies and whatever was edited.
template <int D>
void refresh_contacts(WorldState<D>& world);

// trace.cpp: fills the tree of obstacles, and bends each dynamic body's track around the bodies that it cannot push.
template <int D>
void gather_obstacles(WorldState<D>& world);
template <int D>
void trace_dynamic_tracks(WorldState<D>& world);

// candidates.cpp: lists the pairs whose paths come near each other, and later those of bodies that were turned aside.
template <int D>
void find_candidates(WorldState<D>& world);
template <int D>
void add_candidates_of(WorldState<D>& world, std::span<const std::uint32_t> bodies);

// motion.cpp: rounds the end of each track to the floats that will be stored.
template <int D>
void round_off_tracks(WorldState<D>& world);

// report.cpp: decides what touches at the end, and what entered, left or was hit on the way.
template <int D>
void update_pairs(WorldState<D>& world);

// motion.cpp: moves the bodies to the ends of their tracks.
template <int D>
void finish_tracks(WorldState<D>& world);

// sleep.cpp: sets aside the bodies that have come to rest.
template <int D>
void put_to_rest(WorldState<D>& world);

}  // namespace graze::detail
