// The path of one body among those that it cannot push. This is what keeps everything out of static geometry: the
// solver may fall short, but a traced path never crosses a surface.
#pragma once

#include "world/meeting.hpp"
#include "world/response.hpp"

namespace graze::detail {

template <int D>
struct TraceStart {
    std::uint32_t body;
    Leg<D> leg;
    DTurn<D> turn{};
    double turn_until = 0;
    std::span<const Limit<D>> limits{};  // on its shift, from other dynamic bodies
    bool holding = false;                // its shift no longer follows its velocity
    std::uint32_t crusher = no_index;    // a kinematic body that is known to be passing through it
    bool inert = false;                  // a character being carried: it does not bounce, and meets no characters
};

// Appends the legs from `start.leg.from` on and the hits to `space`, and returns when the turning ends. The tree of
// obstacles must be filled.
template <int D>
double trace(const WorldState<D>& world, Workspace<D>& space, const TraceStart<D>& start);

// Where a body at `position` ends up when it is moved by `offset` in no time, sliding along static geometry.
template <int D>
DVec<D> nudge(const WorldState<D>& world, Workspace<D>& space, std::uint32_t body, const DVec<D>& position,
              const Basis<D>& basis, DVec<D> offset);

// Makes traced legs and hits the rest of a track.
template <int D>
void adopt_route(Tracks<D>& tracks, Track<D>& track, std::span<const Leg<D>> legs, std::span<const Hit<D>> hits);

// Of a body that cannot be pushed. One that stands still is as firm as a static one, unless it is a character.
template <int D>
Rank rank_of(const WorldState<D>& world, std::uint32_t body) {
    if (world.collider(body).motion == Motion::character) return Rank::character;
    return world.step.tracks.index_of(body) == no_index ? Rank::fixed : Rank::kinematic;
}

}  // namespace graze::detail
