// The path of one body among those that it cannot push. This is what keeps everything in: the solver may fall short,
// but a traced path never crosses a surface.
//
// The body goes to its first time of impact, responds, and goes on from there. Each leg is known to be clear when it is
// added. Each hit is paid for from a budget for the step, and a body that has spent it only gives way, and at last
// rides along with what it met, so a trace ends.
#pragma once

#include "world/motion/limits.hpp"
#include "world/motion/obstacle_search.hpp"
#include "world/motion/response.hpp"
#include "world/motion/surface_normal.hpp"

namespace graze::detail {

// What tracing one body added to a workspace.
struct Route {
    std::uint32_t item;  // a body, or a character
    std::uint32_t leg_count, hit_count;
    TraceEnd end{};
};

template <int D>
struct alignas(64) TraceSpace : VetoAccess {
    Array<Route> routes;
    Array<Leg<D>> legs;
    Array<Hit<D>> hits;
    Array<Limit<D>> limits;
    SeamScratch<D> seams;

    void clear() {
        reuse(routes, legs, hits, limits);
        seams.clear();
    }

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
    const Track<D>& track;  // of which the legs are not read
    Leg<D> leg;
    const PairList<D>* contacts = nullptr;  // as the step began
    std::span<const Limit<D>> limits{};     // on its shift, from other dynamic bodies
    bool holding = false;                   // its shift no longer follows its velocity
    bool is_spent = false;                  // it has had its share of hits with them
};

// Appends the legs from `start.leg.from` on and the hits to `space`. `obstacles` holds the paths of the movers that the
// body cannot push. A character is traced while it is carried: it neither bounces nor turns, and meets no characters.
template <int D>
TraceEnd trace(const StepView<D>& world, const BoxTree<D>& obstacles, TraceSpace<D>& space, const TraceStart<D>& start);

// Makes traced legs and hits the rest of a track.
template <int D>
void adopt_route(Tracks<D>& tracks, Track<D>& track, std::span<const Leg<D>> legs, std::span<const Hit<D>> hits,
                 const TraceEnd& end);

// Of a body that cannot be pushed. One that stands still is as firm as a static one, unless it is a character.
template <int D>
Rank rank_of(const StepView<D>& world, std::uint32_t body) {
    if (world.collider(body).motion == Motion::character) return Rank::character;
    return world.tracks.has(body) ? Rank::kinematic : Rank::fixed;
}

// A character's path is settled before a trace meets it. It takes its share of the hit along `normal` all the same, and
// sets off with the next step; meanwhile the body loses only distance. This is its inverse mass, or 0 for any other
// body, and for a hit from above, which its ground would bear.
template <int D>
double give_of_character(const StepView<D>& world, std::uint32_t body, const DVec<D>& normal) {
    const Collider<D>& collider = world.collider(body);
    if (collider.motion != Motion::character || collider.has(flag::immovable)) return 0;
    const DVec<D> gravity = widen(world.settings.gravity);
    return dot(normal, gravity) > cosines::one_way * length(gravity) ? 0 : 1 / widen(world.dynamics(body).mass);
}

// A closing wedge speeds a body up without bound as it gets sharper. Beyond this speed it crushes the body instead.
inline double fastest_squirt(double own_speed, double driver_speed, double unit) {
    return max_of(own_speed + 2 * driver_speed, 16 * driver_speed) + unit;
}

}  // namespace graze::detail
