// Characters that see each other walk one after another; such groups walk in parallel.
#include "base/buffer.hpp"
#include "base/min_max.hpp"
#include "world/characters/crowd.hpp"
#include "world/characters/outcome.hpp"
#include "world/characters/path.hpp"

namespace graze::detail {

namespace {

// How much faster than its own mass a character's ground can take it, or infinity. Something light that shoots out from
// under it does not take it along.
template <int D>
double tug_of_ground(const StepView<D>& world, const Character<D>& character, const CharacterPlan<D>& plan) {
    constexpr double fastest_tug = 3, whole_share = 0.1;  // metres a second, from this share of its mass on
    const Body ground = character.last.ground.body;
    if (plan.stand_in == no_index || !character.stance.grounded || !world.bodies.contains(ground) ||
        world.collider(ground.index).motion != Motion::dynamic)
        return infinity;
    const double share = widen(world.dynamics(ground.index).mass) / widen(world.dynamics(character.body).mass);
    return share < 1 ? fastest_tug * world.settings.unit * min_of(share / whole_share, 1.0) : infinity;
}

}  // namespace

// Carrying only guessed where a dynamic body or another character would take its rider.
template <int D>
DVec<D> Crowd<D>::late_ride(const StepView<D>& world, const Characters<D>& characters, std::uint32_t index) const {
    const Character<D>& character = characters.all()[index];
    const CharacterPlan<D>& plan = plans_[index];
    if (!character.stance.grounded || !is_zero(plan.shift)) return {};
    if (plan.mount != no_index) {
        const Array<DVec<D>>& trail = characters.all()[plan.mount].trail;
        return plans_[plan.mount].end.position - (trail.empty() ? plans_[plan.mount].start : trail.front()) - plan.ride;
    }
    const Body ground = character.last.ground.body;
    if (!world.bodies.contains(ground) || world.collider(ground.index).motion != Motion::dynamic) return {};
    const DVec<D> ride = ride_on(world, character, plan.foot);
    const double tug = tug_of_ground(world, character, plan);
    if (tug == infinity) return ride - plan.ride;
    const DVec<D> coasting = character.borne_velocity * world.dt;
    return coasting + no_longer_than(ride - coasting, tug * world.dt) - plan.ride;
}

// The solver's fence presumes that a partner gets as far as its stand-in did. This goes by how far it has got.
template <int D>
double Crowd<D>::least_clear_of(const Fence<D>& partner, const CharacterPlan<D>& plan) const {
    const CharacterPlan<D>& other = plans_[partner.plan];
    return dot(partner.normal, plan.start + other.end.position - other.start) - partner.room;
}

// Whatever turns it aside, it gets no deeper into its partners.
template <int D>
void Crowd<D>::raise_walls(const CharacterPlan<D>& plan, const DVec<D>& position, Array<Fence<D>>& walls) const {
    for (Fence<D> fence : pushes_.partners_of(plan)) {
        if (fence.plan != no_index && plan.has_moved) fence.least = max_of(fence.least, least_clear_of(fence, plan));
        fence.least = min_of(fence.least, dot(fence.normal, position));
        walls.push_back(fence);
    }
}

template <int D>
bool Crowd<D>::has_run_into_a_partner(const StepView<D>& world, const Character<D>& character,
                                      const CharacterPlan<D>& plan) const {
    const std::span<const Fence<D>> partners = pushes_.partners_of(plan);
    return std::any_of(partners.begin(), partners.end(), [&](const Fence<D>& fence) {
        return fence.plan != no_index &&
               dot(fence.normal, plan.end.position) + 2 * world.skin_of(character.body).gap <
                   min_of(least_clear_of(fence, plan), dot(fence.normal, character.stance.position));
    });
}

// Walks one character from where carrying left it. The outcome is in its plan and in `space`.
template <int D>
void Crowd<D>::walk_one(const StepView<D>& world, const Characters<D>& characters, const BoxTree<D>* movers,
                        std::uint32_t index, Moment moment, CharacterSpace<D>& space) {
    const Character<D>& character = characters.all()[index];
    CharacterPlan<D>& plan = plans_[index];
    const std::span<const Fence<D>> partners = pushes_.partners_of(plan);
    const DVec<D> late = late_ride(world, characters, index), shift = late + plan.shift;
    plan.end = character.stance;
    if (!plan.walks && is_zero(shift) && !plan.is_pushed && plan.stand_in == no_index && !plan.has_moved) return;
    space.fences.clear();
    raise_walls(plan, character.stance.position, space.fences);
    plan.has_moved = true;
    plan.ground_velocity = character.ground_velocity + late / world.dt;
    if (tug_of_ground(world, character, plan) != infinity)
        plan.ground_velocity = no_longer_than(pushes_.stand_in_of(plan)->first.velocity - character.stance.velocity,
                                              length(plan.ground_velocity));
    // A mount's step up is no jump.
    if (const DVec<D>& up = character.settings.up; plan.mount != no_index)
        plan.ground_velocity = flatten(plan.ground_velocity, up) +
                               up * dot(plans_[plan.mount].end.velocity + plans_[plan.mount].ground_velocity, up);

    WorldScenery<D> scenery{world,
                            space,
                            characters,
                            character,
                            moment,
                            movers,
                            D == 3 ? &triangles_[index] : nullptr,
                            {jostle_.seen_by(index), plans_, partners, pushes_.loads_of(plan), space.fences}};
    Stance<D> from = character.stance;
    if (!is_zero(shift)) {
        if (from.grounded) scenery.company.unseen = character.last.ground.body.index;
        from.position = slide_character<D>(gait_of(world, character), {scenery, scenery}, space.obstacles,
                                           from.position, shift, from.grounded ? from.ground_normal : DVec<D>{});
        scenery.company.unseen = no_index;
    }
    Intent<D> intent{plan.walks ? plan.walk : DVec<D>{}, gravity_of(world, character), world.dt,
                     plan.flown || !plan.walks};
    if (plan.is_pushed) {
        const DVec<D> pushed = pushes_.stand_in_of(plan)->first.at(1) - from.position;
        intent.walk =
            move_beyond(partners, from.position,
                        flatten(intent.walk * world.dt + pushed, plan.floats ? DVec<D>{} : character.settings.up)) /
            world.dt;
        intent.flown = true;
    } else {
        scenery.company.partners = scenery.company.walls = {};
    }

    // One that is driven by hand is only shifted, and keeps its jump or its knock-back for its next move.
    if (!plan.walks) from.velocity = {};
    plan.end = from;
    if (plan.walks || from.grounded) {
        scenery.move(intent, plan.ground_velocity, plan.end);
    } else {
        space.journey.start_at(from.position);
        space.journey.path.push_back({from.position, 1});
    }
    if (plan.walks && !plan.is_pushed && jostle_.oversteps(index, plan.end.position, space.fences)) {
        scenery.company.walls = space.fences;
        scenery.move(intent, plan.ground_velocity, plan.end = from);
    }
    if (!plan.walks) {
        from.position = plan.end.position;
        from.velocity = character.stance.velocity;
        plan.end = from;
    } else if (const auto bump = jostle_.bump_of(world, index)) {
        space.journey.bumps.push_back(*bump);
    }
    note_route(world, character, index, space);
}

template <int D>
void Crowd<D>::note_route(const StepView<D>& world, const Character<D>& character, std::uint32_t index,
                          CharacterSpace<D>& space) {
    CharacterPlan<D>& plan = plans_[index];
    const Journey<D>& journey = space.journey;
    const std::size_t legs = space.legs.size(), hits = space.hits.size();
    const Body ground = character.last.ground.body;
    plan.met_dynamic = plan.mount != no_index
                           ? plans_[plan.mount].met_dynamic
                           : world.bodies.contains(ground) && world.collider(ground.index).motion == Motion::dynamic;
    if (plan.walks) {
        plan.result = state_after(world, character, plan.end, journey, plan.ground_velocity);
        plan.ground_normal = journey.ground.normal;
        plan.landing_velocity = journey.landing_velocity;
        plan.only_ground = journey.only_ground && journey.ground.motion == Motion::fixed;
        plan.met_dynamic = plan.met_dynamic || (plan.end.grounded && journey.ground.motion == Motion::dynamic);
        for (const Bump<D>& bump : journey.bumps) {
            plan.met_dynamic = plan.met_dynamic || bump.motion == Motion::dynamic;
            // The solver has reported the blows of pushes.
            const Body met = world.bodies.handle(bump.body);
            const bool is_solved = plan.is_pushed && !is_firm(bump.motion);
            if (bump.speed > 0 && !is_solved && met != plan.pushed.body && met != character.last.pushed.body)
                space.hits.push_back(hit_of(world, character.body, bump));
        }
    }
    const double leeway =
        std::max({character.settings.step_height, character.settings.snap, 0.1 * world.settings.unit});
    append_legs(space, part_of(carry_legs_, plan.carry_legs), world.collider(character.body).position,
                narrow(plan.end.position), leeway);
    space.routes.push_back({index, static_cast<std::uint32_t>(space.legs.size() - legs),
                            static_cast<std::uint32_t>(space.hits.size() - hits)});
}

// A chunk takes the groups that start in it.
template <int D>
void Crowd<D>::walk_groups(const StepView<D>& world, const Characters<D>& characters, const BoxTree<D>* movers,
                           const Chunk& chunk, CharacterSpace<D>& space) {
    const std::span<const std::uint32_t> order = jostle_.order();
    for (std::size_t first = chunk.begin; first < chunk.end; ++first) {
        if constexpr (D == 3)
            if (first + 1 < chunk.end) triangles_[order[first + 1]].prefetch();
        const std::uint32_t group = jostle_.group_of(order[first]);
        if (first > 0 && jostle_.group_of(order[first - 1]) == group) continue;
        std::size_t end = first + 1;
        // The chunk may be running for the second time.
        for (; end < order.size() && jostle_.group_of(order[end]) == group; ++end)
            plans_[order[end]].end = characters.all()[order[end]].stance;
        const std::span<const std::uint32_t> members = order.subspan(first, end - first);
        for (const std::uint32_t index : members) {
            plans_[index].has_moved = false;
            if (plans_[index].is_present) walk_one(world, characters, movers, index, Moment::before_dynamics, space);
        }
        // One that is held up stops those that are pushed after it.
        constexpr int most_stops = 8;
        bool stopped = members.size() > 1;
        for (int round = 0; stopped && round < most_stops; ++round) {
            stopped = false;
            for (const std::uint32_t index : members) {
                if (!has_run_into_a_partner(world, characters.all()[index], plans_[index])) continue;
                walk_one(world, characters, movers, index, Moment::before_dynamics, space);
                stopped = true;
            }
        }
    }
}

template <int D>
void Crowd<D>::adopt_walks(const StepView<D>& world, std::span<const Character<D>> all, const CharacterSpace<D>& space,
                           Tracks<D>& tracks) {
    space.for_each_route([&](const Route& route, std::span<const Leg<D>> legs, std::span<const Hit<D>> hits) {
        CharacterPlan<D>& plan = plans_[route.item];
        const std::uint32_t body = all[route.item].body;
        const Vec<D> end = narrow(plan.end.position);
        const Character<D>& character = all[route.item];
        const auto dynamic_under = [&](const CharacterState<D>& state) {
            const Body ground = state.ground.body;
            return world.bodies.contains(ground) && world.collider(ground.index).motion == Motion::dynamic
                       ? ground.index
                       : no_index;
        };
        const std::uint32_t before = dynamic_under(character.last),
                            after = plan.walks ? dynamic_under(plan.result) : no_index;
        const Leg<D> still{0, widen(end), {}, {}};
        if (legs.empty() &&
            (tracks.has(body) || character.trail.size() > 1 || (before != no_index && tracks.has(before))))
            legs = {&still, 1};
        if (!legs.empty()) {
            Track<D>& track = set_track(world, tracks, body, legs, end);
            track.grounds[0] = before, track.grounds[1] = after;
        }
        if (plan.hits.size() != 0) tracks.undo_hits(plan.hits.first, plan.hits.size());
        plan.hits.first = tracks.add_hits(hits);
        plan.hits.last = plan.hits.first + route.hit_count;
    });
}

template <int D>
void Crowd<D>::walk(const StepView<D>& world, Characters<D>& characters, PathTree<D>& paths, PairStore<D>& pairs,
                    Tracks<D>& tracks) {
    const std::span<Character<D>> all = characters.all();
    if (!all.empty() && world.dt != 0) {
        pushes_.read_outcome(world, characters, plans(characters), pairs, tracks);
        const std::span<const std::uint32_t> movers = world.bodies.movers();
        const bool any_other_mover = std::any_of(movers.begin(), movers.end(), [&](std::uint32_t body) {
            return world.collider(body).motion != Motion::character && !world.collider(body).is_trigger();
        });
        if (any_other_mover) paths.fit(world);
        if constexpr (D == 3) at_least(triangles_, all.size());
        jostle_.run(world, characters, plans(characters), [&](std::uint32_t index) {
            double most = 0;
            for (std::uint32_t i = index; i != no_index; i = plans_[i].mount) {
                const CharacterPlan<D>& plan = plans_[i];
                most += length(late_ride(world, characters, i)) + length(plan.shift);
                if (plan.is_pushed) most += length(pushes_.stand_in_of(plan)->first.at(1) - plan.end.position);
                if (i != index) most += (length(plan.walk) + length(plan.end.velocity)) * world.dt;
            }
            return most;
        });
        const auto work = [&](const Chunk& chunk, CharacterSpace<D>& space) {
            walk_groups(world, characters, any_other_mover ? &paths.tree() : nullptr, chunk, space);
        };
        for (const CharacterSpace<D>& space : spaces_.run(world.workers, all.size(), 32, work))
            adopt_walks(world, all, space, tracks);
        pushes_.carry_loads(world, characters, plans(characters), tracks);
    }
    for (std::size_t i = 0; any_trail_ && i < all.size(); ++i) show_trail(world, tracks, spaces_.first().legs, all[i]);
}

template <int D>
std::span<const std::uint32_t> Crowd<D>::follow_dynamic_bodies(const StepView<D>& world,
                                                               const Characters<D>& characters, PathTree<D>& paths,
                                                               Tracks<D>& tracks) {
    const std::span<const Character<D>> all = characters.all();
    followers_.clear();
    if (all.empty() || world.dt == 0 || (world.tracks.dynamic().empty() && world.bodies.sleepers() == 0)) return {};
    CharacterSpace<D>& space = spaces_.first();
    space.clear();
    for (const std::uint32_t index : jostle_.order()) {
        if (!plans_[index].met_dynamic) continue;
        if (followers_.empty()) paths.fit(world);
        walk_one(world, characters, &paths.tree(), index, Moment::after_dynamics, space);
        followers_.push_back(all[index].body);
    }
    adopt_walks(world, all, space, tracks);
    for (const std::uint32_t body : followers_)
        if (const Array<DVec<D>>& trail = characters.of(body).trail; trail.size() > 1)
            tracks.lead_in(tracks.of(body), trail);
    return followers_;
}

#define GRAZE_INSTANTIATE(D)                                                                                          \
    template void Crowd<D>::walk(const StepView<D>&, Characters<D>&, PathTree<D>&, PairStore<D>&, Tracks<D>&);        \
    template std::span<const std::uint32_t> Crowd<D>::follow_dynamic_bodies(const StepView<D>&, const Characters<D>&, \
                                                                            PathTree<D>&, Tracks<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
