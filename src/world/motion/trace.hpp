// The path of one body among those that it cannot push. This is what keeps everything out of static geometry: the
// solver may fall short, but a traced path never crosses a surface.
//
// The body goes to its first time of impact, responds, and goes on from there. Each leg is known to be clear when it is
// added. Each hit is paid for from a budget, and a body that has spent it stands still, so a trace ends.
#pragma once

#include "world/motion/limits.hpp"
#include "world/motion/response.hpp"
#include "world/motion/time_of_impact.hpp"

namespace graze::detail {

// What tracing one body added to a workspace.
struct Route {
    std::uint32_t item;  // a body, or a character
    std::uint32_t leg_count, hit_count;
    double turn_until;
};

template <int D>
struct alignas(64) TraceSpace : VetoAccess {
    std::vector<Route> routes;
    std::vector<Leg<D>> legs;
    std::vector<Hit<D>> hits;
    std::vector<Limit<D>> limits;

    void clear() { reuse(routes, legs, hits, limits); }

    // Shows each route, in order, with its legs and its hits.
    template <class Visit>
    void for_each_route(Visit visit) const {
        std::span<const Leg<D>> legs_left = legs;
        std::span<const Hit<D>> hits_left = hits;
        for (const Route& route : routes) {
            visit(route, legs_left.first(route.leg_count), hits_left.first(route.hit_count));
            legs_left = legs_left.subspan(route.leg_count);
            hits_left = hits_left.subspan(route.hit_count);
        }
    }
};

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

// Appends the legs from `start.leg.from` on and the hits to `space`, and returns when the turning ends. `obstacles`
// holds the paths of the movers that the body cannot push.
template <int D>
double trace(const StepView<D>& world, const BoxTree<D>& obstacles, TraceSpace<D>& space, const TraceStart<D>& start);

// Where a body at `position` ends up when it is moved by `offset` in no time, sliding along static geometry.
template <int D>
DVec<D> nudge(const StepView<D>& world, VetoAccess& space, std::uint32_t body, const DVec<D>& position,
              const Basis<D>& basis, DVec<D> offset);

// Makes traced legs and hits the rest of a track.
template <int D>
void adopt_route(Tracks<D>& tracks, Track<D>& track, std::span<const Leg<D>> legs, std::span<const Hit<D>> hits);

// Of a body that cannot be pushed. One that stands still is as firm as a static one, unless it is a character.
template <int D>
Rank rank_of(const StepView<D>& world, std::uint32_t body) {
    if (world.collider(body).motion == Motion::character) return Rank::character;
    return world.tracks.has(body) ? Rank::kinematic : Rank::fixed;
}

}  // namespace graze::detail
