// Characters, as the solver sees them.
//
// A character that dynamic bodies or a push may reach is stood in for by a locked body of its mass. That has the
// character's own velocity and its ground's, but not its walk: a walk has no momentum, and pushes through contacts of
// its own, whose force is limited. Stand-ins move nothing. What the solver does to one, the controller carries out.
#pragma once

#include "world/motion/track.hpp"
#include "world/store/pairs.hpp"

namespace graze::detail {

// A contact of a stand-in, or a character's push. The bodies that it can move are named by their places: first those of
// Tracks::dynamic, and then the stand-ins.
template <int D>
struct Meeting {
    std::uint32_t a, b;  // places, the lower first; b is no_index if contacts cannot move it
    std::uint32_t body_b;
    Rank rank;  // of b, if it has no place
    PairContact<D> contact;
    PairManifold<D> manifold;  // the solver leaves its forces here
    Vec<D> surface;            // what walks add to the velocity of b's surface, less that of a's
    float friction, bounce;
    float most_force = unlimited;  // a push has a limit, and keeps nothing apart

    bool is_push() const { return most_force != unlimited; }
};

template <int D>
struct StandIns {
    Array<Track<D>> tracks;  // in order of body
    Array<Meeting<D>> meetings;

    Track<D>& track_of(std::uint32_t body) {
        return *std::partition_point(tracks.begin(), tracks.end(), [&](auto& track) { return track.body < body; });
    }
};

}  // namespace graze::detail
