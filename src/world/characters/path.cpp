#include "world/characters/path.hpp"

#include "base/min_max.hpp"

namespace graze::detail {

namespace {

template <int D>
Leg<D> leg_between(const Waypoint<D>& from, const Waypoint<D>& to) {
    return {from.fraction, from.position, (to.position - from.position) / (to.fraction - from.fraction), {}};
}

// Adds the carrying to the walk, with a waypoint wherever either bends.
template <int D>
void add_carrying(std::span<const Leg<D>> carry, const Array<Waypoint<D>>& walk, Array<Waypoint<D>>& path) {
    const DVec<D> carried_to = carry.back().at(1);
    std::size_t leg = 0;
    for (std::size_t i = 0; i < walk.size(); ++i) {
        for (; i > 0 && leg + 1 < carry.size() && carry[leg + 1].from < walk[i].fraction; ++leg) {
            const Leg<D>& next = carry[leg + 1];
            path.push_back({next.start - carried_to + leg_between(walk[i - 1], walk[i]).at(next.from), next.from});
        }
        path.push_back({carry[leg].at(walk[i].fraction) - carried_to + walk[i].position, walk[i].fraction});
    }
}

}  // namespace

template <int D>
void append_legs(CharacterSpace<D>& space, std::span<const Leg<D>> carry, const Vec<D>& start, const Vec<D>& end,
                 double leeway) {
    if (carry.empty() && start == end) return;
    Array<Waypoint<D>>& path = space.path;
    path.clear();
    if (carry.empty())
        std::swap(path, space.journey.path);
    else
        add_carrying(carry, space.journey.path, path);
    path.front().position = widen(start);
    path.back().position = widen(end);

    // A step up takes no time. It is spread out, or whatever bounced off the character then would leave at any speed.
    const auto is_abrupt = [&](const Waypoint<D>& a, const Waypoint<D>& b) {
        const double time = b.fraction - a.fraction;
        return time < 1e-3 || (time < 0.5 && length_squared(b.position - a.position) < leeway * leeway);
    };
    Waypoint<D> from = path.front();
    for (std::size_t i = 1; i + 1 < path.size(); ++i) {
        // Getting out of something is a jump, and no path.
        if (path[i].fraction == 0 && length(path[i].position - from.position) > leeway) from = path[i];
        if (is_abrupt(from, path[i]) || is_abrupt(path[i], path.back())) continue;
        space.legs.push_back(leg_between(from, path[i]));
        from = path[i];
    }
    space.legs.push_back(leg_between(from, path.back()));
}

template <int D>
Track<D>& set_track(const StepView<D>& world, Tracks<D>& tracks, std::uint32_t body, std::span<const Leg<D>> legs,
                    const Vec<D>& end) {
    const std::uint32_t index = tracks.index_of(body);
    Track<D>& track = index == no_index ? tracks.add(body, legs[0], world.collider(body).basis()) : tracks[index];
    if (index != no_index || legs.size() > 1) tracks.reroute(track, legs);
    track.end = {end, world.collider(body).rotation};
    track.end_is_given = true;
    return track;
}

template <int D>
void show_trail(const StepView<D>& world, Tracks<D>& tracks, Array<Leg<D>>& legs, Character<D>& character) {
    const Array<DVec<D>>& trail = character.trail;
    const bool moves_on = tracks.has(character.body);
    const double per_point = 1 / max_of(static_cast<double>(trail.size()) - 1, 1.0);
    for (PendingHit<D>& pending : character.pending_hits) {
        pending.hit.time *= moves_on ? per_point * lead_in_time : per_point;
        if (world.bodies.contains(pending.other)) tracks.add_hits({&pending.hit, 1});
    }
    character.pending_hits.clear();
    if (trail.size() <= 1) return;
    if (moves_on) return tracks.lead_in(tracks.of(character.body), trail);
    legs.clear();
    for (std::size_t i = 0; i + 1 < trail.size(); ++i)
        legs.push_back({static_cast<double>(i) * per_point, trail[i], (trail[i + 1] - trail[i]) / per_point, {}});
    set_track<D>(world, tracks, character.body, legs, narrow(character.stance.position)).past = true;
}

#define GRAZE_INSTANTIATE(D)                                                                                      \
    template void append_legs(CharacterSpace<D>&, std::span<const Leg<D>>, const Vec<D>&, const Vec<D>&, double); \
    template Track<D>& set_track(const StepView<D>&, Tracks<D>&, std::uint32_t, std::span<const Leg<D>>,          \
                                 const Vec<D>&);                                                                  \
    template void show_trail(const StepView<D>&, Tracks<D>&, Array<Leg<D>>&, Character<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
