// Characters that can reach each other walk one after another, in order of body; such groups walk in parallel.
#include <numeric>

#include "base/buffer.hpp"
#include "base/disjoint_sets.hpp"
#include "world/character_move.hpp"
#include "world/character_path.hpp"
#include "world/character_stages.hpp"
#include "world/sets.hpp"
#include "world/stages.hpp"
#include "world/trace.hpp"

namespace graze::detail {

namespace {

template <int D>
Aabb<D> reach_of(const WorldState<D>& world, const Character<D>& character, const CharacterPlan<D>& plan) {
    const Collider<D>& collider = world.collider(character.body);
    const Bounds<D> box = bounds_of(collider.shape, Frame<D>{character.stance.position, collider.basis()});
    if (!plan.walks) return round_outward(box);
    const double dt = world.step.dt;
    const double fall =
        length(widen(world.def.gravity)) * std::abs(widen(world.bodies.dynamics[character.body].gravity_scale)) * dt;
    const double travel = (length(plan.walk) + length(character.stance.velocity) + fall) * dt;
    const DVec<D> climb =
        character.settings.up * (std::max(character.settings.step_height, character.settings.snap) + travel);
    return round_outward(box.grown(travel + world.skin_of(character.body).end()).swept(climb).swept(-climb));
}

template <int D>
bool characters_can_meet(const WorldState<D>& world) {
    std::uint64_t used = 0, met = 0;
    for (const Character<D>& character : world.characters.all) {
        used |= std::uint64_t{1} << world.collider(character.body).layer;
        met |= world.layers_met_by(character.body);
    }
    return world.characters.all.size() > 1 && (used & met) != 0;
}

template <int D>
void form_groups(WorldState<D>& world) {
    const std::vector<Character<D>>& all = world.characters.all;
    CharacterScratch<D>& scratch = world.step.characters;
    std::vector<CharacterPlan<D>>& plans = scratch.plans;
    const auto count = static_cast<std::uint32_t>(all.size());
    refill(scratch.order, count, 0u);
    std::iota(scratch.order.begin(), scratch.order.end(), 0u);
    for (std::uint32_t i = 0; i < count; ++i) plans[i].group = i;
    scratch.reaches.clear();
    if (!characters_can_meet(world)) return;

    for (std::uint32_t i = 0; i < count; ++i) {
        plans[i].reach = reach_of(world, all[i], plans[i]);
        scratch.reaches.set(i, plans[i].reach, world.collider(all[i].body).layer);
    }
    scratch.reaches.commit();
    const auto group = [&](std::uint32_t i) -> auto& {
        return plans[i].group;
    };
    for (std::uint32_t i = 0; i < count; ++i) {
        scratch.reaches.overlap(plans[i].reach, world.layers_met_by(all[i].body), [&](std::uint32_t j) {
            if (j < i && overlaps(plans[i].reach, plans[j].reach) && world.responds(all[i].body, all[j].body))
                join_in(group, i, j);
            return true;
        });
    }
    for (std::uint32_t i = 0; i < count; ++i) plans[i].group = root_in(group, i);
    std::sort(scratch.order.begin(), scratch.order.end(), [&](std::uint32_t i, std::uint32_t j) {
        return plans[i].group != plans[j].group ? plans[i].group < plans[j].group : i < j;
    });
}

// Walks one character from where carrying left it. The outcome is in its plan and in `space`.
template <int D>
void walk(WorldState<D>& world, Workspace<D>& space, std::uint32_t index, Moment moment) {
    CharacterScratch<D>& scratch = world.step.characters;
    const Character<D>& character = world.characters.all[index];
    CharacterPlan<D>& plan = scratch.plans[index];
    const WorldScenery<D> scenery{world,
                                  space,
                                  character,
                                  moment,
                                  moment == Moment::before_dynamics ? plan.group : no_index,
                                  D == 3 ? &scratch.patches[index] : nullptr};
    plan.end = character.stance;
    plan.result = scenery.move(plan.walk, world.step.dt, plan.flown, plan.end);

    const Journey<D>& journey = space.character.journey;
    const std::size_t legs = space.legs.size(), hits = space.hits.size();
    plan.only_ground = journey.only_ground && journey.ground.motion == Motion::fixed;
    plan.met_dynamic = plan.end.grounded && journey.ground.motion == Motion::dynamic;
    for (const Bump<D>& bump : journey.bumps) {
        plan.met_dynamic = plan.met_dynamic || bump.motion == Motion::dynamic;
        if (bump.speed > 0) space.hits.push_back(hit_of(world, character.body, bump));
    }
    const std::span<const Leg<D>> carry(scratch.carry_legs);
    const double leeway = std::max({character.settings.step_height, character.settings.snap, 0.1 * world.unit});
    append_legs(space,
                plan.carry_leg_count == 0 ? carry.first(0) : carry.subspan(plan.first_carry_leg, plan.carry_leg_count),
                world.collider(character.body).position, plan.result.position, leeway);
    space.routes.push_back({index, static_cast<std::uint32_t>(space.legs.size() - legs),
                            static_cast<std::uint32_t>(space.hits.size() - hits), 0});
}

// A chunk takes the groups that start in it.
template <int D>
void walk_groups(WorldState<D>& world, const Chunk& chunk, Workspace<D>& space) {
    CharacterScratch<D>& scratch = world.step.characters;
    const std::vector<std::uint32_t>& order = scratch.order;
    for (std::size_t first = chunk.begin; first < chunk.end; ++first) {
        if constexpr (D == 3)
            if (first + 1 < chunk.end) scratch.patches[order[first + 1]].prefetch();
        const std::uint32_t group = order[first];
        if (scratch.plans[group].group != group) continue;
        std::size_t end = first + 1;
        // The chunk may be running for the second time.
        for (; end < order.size() && scratch.plans[order[end]].group == group; ++end)
            scratch.plans[order[end]].end = world.characters.all[order[end]].stance;
        for (std::size_t i = first; i < end; ++i)
            if (scratch.plans[order[i]].walks) walk(world, space, order[i], Moment::before_dynamics);
    }
}

template <int D>
void adopt_walks(WorldState<D>& world, std::span<Workspace<D>> spaces) {
    Tracks<D>& tracks = world.step.tracks;
    for_each_route<D>(spaces, [&](const Route& route, std::span<const Leg<D>> legs, std::span<const Hit<D>> hits) {
        CharacterPlan<D>& plan = world.step.characters.plans[route.item];
        const std::uint32_t body = world.characters.all[route.item].body;
        const Leg<D> still{0, widen(plan.result.position), {}, {}};
        const std::vector<DVec<D>>& trail = world.characters.all[route.item].trail;
        if (legs.empty() && (tracks.index_of(body) != no_index || trail.size() > 1)) legs = {&still, 1};
        if (!legs.empty()) {
            Track<D>& track = set_track(world, body, legs, plan.result.position);
            if (trail.size() > 1) tracks.lead_in(track, trail);
        }
        for (std::uint32_t i = 0; i < plan.hit_count; ++i) tracks.hits[plan.first_hit + i].undone = true;
        plan.first_hit = static_cast<std::uint32_t>(tracks.hits.size());
        plan.hit_count = route.hit_count;
        tracks.hits.insert(tracks.hits.end(), hits.begin(), hits.end());
    });
}

}  // namespace

template <int D>
void walk_characters(WorldState<D>& world) {
    const std::vector<Character<D>>& all = world.characters.all;
    CharacterScratch<D>& scratch = world.step.characters;
    const auto plans = std::span(scratch.plans).first(all.size());
    if (std::none_of(plans.begin(), plans.end(), [](const CharacterPlan<D>& plan) { return plan.walks; })) return;
    scratch.any_other_mover = std::any_of(world.movers.begin(), world.movers.end(), [&](std::uint32_t body) {
        return world.collider(body).motion != Motion::character && !world.collider(body).trigger;
    });
    if (scratch.any_other_mover) fit_moving_tree_to_paths(world);
    if constexpr (D == 3) at_least(scratch.patches, all.size());
    form_groups(world);
    adopt_walks(world, run_stage(world, all.size(), 32,
                                 [&](const Chunk& chunk, Workspace<D>& space) { walk_groups(world, chunk, space); }));
}

template <int D>
void follow_dynamic_bodies(WorldState<D>& world) {
    CharacterScratch<D>& scratch = world.step.characters;
    std::vector<std::uint32_t>& followers = scratch.order;
    followers.clear();
    for (std::uint32_t i = 0; i < world.characters.all.size(); ++i)
        if (scratch.plans[i].met_dynamic) followers.push_back(i);
    if (followers.empty()) return;

    world.trees.idle.commit();
    fit_moving_tree_to_paths(world);
    scratch.any_other_mover = true;
    Workspace<D>& space = world.step.workspaces[0];
    space.clear_results();
    for (std::uint32_t& index : followers) {
        walk(world, space, index, Moment::after_dynamics);
        const Character<D>& character = world.characters.all[index];
        list_shoves(character, scratch.plans[index].walk, world.step.dt, space.character.journey, scratch.shoves);
        index = character.body;
    }
    adopt_walks<D>(world, {&space, 1});
    add_candidates_of<D>(world, followers);
}

template <int D>
bool reuse_ground_contact(const WorldState<D>& world, Workspace<D>& space, PairKey key) {
    const bool is_a = world.collider(first_of(key)).motion == Motion::character;
    const std::uint32_t body = is_a ? first_of(key) : second_of(key);
    if (world.collider(body).motion != Motion::character) return false;
    const CharacterPlan<D>& plan = world.step.characters.plans[world.characters.index_of(body)];
    const Surface<D>& ground = plan.result.ground;
    if (!plan.only_ground || pair_key(body, ground.body.index) != key) return false;
    const double gap = world.skin_of(body).gap;
    const Piece own{0, 0, ShapeAccess::data(world.collider(body).shape).material};
    if (is_a)
        space.found.contacts.push_back(
            {widen(ground.point) + widen(ground.normal) * gap, -ground.normal, narrow(gap), own, ground});
    else
        space.found.contacts.push_back({widen(ground.point), ground.normal, narrow(gap), ground, own});
    return true;
}

template <int D>
void finish_characters(WorldState<D>& world) {
    CharacterScratch<D>& scratch = world.step.characters;
    std::vector<Character<D>>& all = world.characters.all;
    if (all.empty()) return;
    world.workers.run(world.workers.split(all.size(), 128), [&](const Chunk& chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            Character<D>& character = all[i];
            const CharacterPlan<D>& plan = scratch.plans[i];
            if (plan.walks) {
                character.stance = plan.end;
                character.last = plan.result;
                character.trail.clear();
                world.bodies.dynamics.edit(character.body).velocity = plan.result.velocity;
            }
            character.last.crushed = character.last.crushed || plan.crushed;
        }
    });
    apply_shoves(world, scratch.shoves);
}

#define GRAZE_INSTANTIATE(D)                                                          \
    template void walk_characters(WorldState<D>&);                                    \
    template void follow_dynamic_bodies(WorldState<D>&);                              \
    template bool reuse_ground_contact(const WorldState<D>&, Workspace<D>&, PairKey); \
    template void finish_characters(WorldState<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
