// Characters that can reach each other walk one after another, in order of body; such groups walk in parallel.
#include <numeric>

#include "base/buffer.hpp"
#include "base/disjoint_sets.hpp"
#include "base/min_max.hpp"
#include "world/characters/crowd.hpp"
#include "world/characters/path.hpp"

namespace graze::detail {

namespace {

template <int D>
Aabb<D> reach_of(const StepView<D>& world, const Character<D>& character, const CharacterPlan<D>& plan) {
    const Collider<D>& collider = world.collider(character.body);
    const Bounds<D> box = bounds_of(collider.shape, Frame<D>{character.stance.position, collider.basis()});
    if (!plan.walks) return round_outward(box);
    const double dt = world.dt;
    const double fall =
        length(widen(world.settings.gravity)) * std::abs(widen(world.dynamics(character.body).gravity_scale)) * dt;
    const double travel = (length(plan.walk) + length(character.stance.velocity) + fall) * dt;
    const DVec<D> climb =
        character.settings.up * (max_of(character.settings.step_height, character.settings.snap) + travel);
    return round_outward(box.grown(travel + world.skin_of(character.body).end()).swept(climb).swept(-climb));
}

template <int D>
bool characters_can_meet(const StepView<D>& world, std::span<const Character<D>> all) {
    std::uint64_t used = 0, met = 0;
    for (const Character<D>& character : all) {
        used |= std::uint64_t{1} << world.collider(character.body).layer;
        met |= world.layers_met_by(character.body);
    }
    return all.size() > 1 && (used & met) != 0;
}

}  // namespace

template <int D>
void Crowd<D>::form_groups(const StepView<D>& world, std::span<const Character<D>> all) {
    std::vector<CharacterPlan<D>>& plans = plans_;
    const auto count = static_cast<std::uint32_t>(all.size());
    refill(order_, count, 0u);
    std::iota(order_.begin(), order_.end(), 0u);
    for (std::uint32_t i = 0; i < count; ++i) plans[i].group = i;
    reaches_.clear();
    if (!characters_can_meet(world, all)) return;

    for (std::uint32_t i = 0; i < count; ++i) {
        plans[i].reach = reach_of(world, all[i], plans[i]);
        reaches_.set(i, plans[i].reach, world.collider(all[i].body).layer);
    }
    reaches_.commit();
    const auto group = [&](std::uint32_t i) -> auto& {
        return plans[i].group;
    };
    for (std::uint32_t i = 0; i < count; ++i) {
        reaches_.overlap(plans[i].reach, world.layers_met_by(all[i].body), [&](std::uint32_t j) {
            if (j < i && overlaps(plans[i].reach, plans[j].reach) && world.responds(all[i].body, all[j].body))
                join_in(group, i, j);
            return true;
        });
    }
    for (std::uint32_t i = 0; i < count; ++i) plans[i].group = root_in(group, i);
    std::sort(order_.begin(), order_.end(), [&](std::uint32_t i, std::uint32_t j) {
        return plans[i].group != plans[j].group ? plans[i].group < plans[j].group : i < j;
    });
}

// Walks one character from where carrying left it. The outcome is in its plan and in `space`.
template <int D>
void Crowd<D>::walk_one(const StepView<D>& world, std::span<const Character<D>> all, const BoxTree<D>* movers,
                        std::uint32_t index, Moment moment, CharacterSpace<D>& space) {
    const Character<D>& character = all[index];
    CharacterPlan<D>& plan = plans_[index];
    const OtherWalkers<D> others{reaches_.size() == 0 ? nullptr : &reaches_, plans_, all,
                                 moment == Moment::before_dynamics ? plan.group : no_index};
    const WorldScenery<D> scenery{
        world, space, character, moment, movers, others, D == 3 ? &triangles_[index] : nullptr};
    plan.end = character.stance;
    plan.result = scenery.move(plan.walk, world.dt, plan.flown, plan.end);

    const Journey<D>& journey = space.journey;
    const std::size_t legs = space.legs.size(), hits = space.hits.size();
    plan.only_ground = journey.only_ground && journey.ground.motion == Motion::fixed;
    plan.met_dynamic = plan.end.grounded && journey.ground.motion == Motion::dynamic;
    for (const Bump<D>& bump : journey.bumps) {
        plan.met_dynamic = plan.met_dynamic || bump.motion == Motion::dynamic;
        if (bump.speed > 0) space.hits.push_back(hit_of(world, character.body, bump));
    }
    const std::span<const Leg<D>> carry(carry_legs_);
    const double leeway =
        std::max({character.settings.step_height, character.settings.snap, 0.1 * world.settings.unit});
    append_legs(space,
                plan.carry_leg_count == 0 ? carry.first(0) : carry.subspan(plan.first_carry_leg, plan.carry_leg_count),
                world.collider(character.body).position, plan.result.position, leeway);
    space.routes.push_back({index, static_cast<std::uint32_t>(space.legs.size() - legs),
                            static_cast<std::uint32_t>(space.hits.size() - hits)});
}

// A chunk takes the groups that start in it.
template <int D>
void Crowd<D>::walk_groups(const StepView<D>& world, std::span<const Character<D>> all, const BoxTree<D>* movers,
                           const Chunk& chunk, CharacterSpace<D>& space) {
    const std::vector<std::uint32_t>& order = order_;
    for (std::size_t first = chunk.begin; first < chunk.end; ++first) {
        if constexpr (D == 3)
            if (first + 1 < chunk.end) triangles_[order[first + 1]].prefetch();
        const std::uint32_t group = order[first];
        if (plans_[group].group != group) continue;
        std::size_t end = first + 1;
        // The chunk may be running for the second time.
        for (; end < order.size() && plans_[order[end]].group == group; ++end)
            plans_[order[end]].end = all[order[end]].stance;
        for (std::size_t i = first; i < end; ++i)
            if (plans_[order[i]].walks) walk_one(world, all, movers, order[i], Moment::before_dynamics, space);
    }
}

template <int D>
void Crowd<D>::adopt_walks(const StepView<D>& world, std::span<const Character<D>> all, const CharacterSpace<D>& space,
                           Tracks<D>& tracks) {
    space.for_each_route([&](const Route& route, std::span<const Leg<D>> legs, std::span<const Hit<D>> hits) {
        CharacterPlan<D>& plan = plans_[route.item];
        const std::uint32_t body = all[route.item].body;
        const Leg<D> still{0, widen(plan.result.position), {}, {}};
        const std::vector<DVec<D>>& trail = all[route.item].trail;
        if (legs.empty() && (tracks.index_of(body) != no_index || trail.size() > 1)) legs = {&still, 1};
        if (!legs.empty()) {
            Track<D>& track = set_track(world, tracks, body, legs, plan.result.position);
            if (trail.size() > 1) tracks.lead_in(track, trail);
        }
        if (plan.hit_count != 0) tracks.undo_hits(plan.first_hit, plan.hit_count);
        plan.first_hit = tracks.add_hits(hits);
        plan.hit_count = route.hit_count;
    });
}

template <int D>
void Crowd<D>::walk(const StepView<D>& world, const Characters<D>& characters, PathTree<D>& paths, Tracks<D>& tracks) {
    const std::span<const Character<D>> all = characters.all();
    const auto plans = std::span(plans_).first(all.size());
    if (std::none_of(plans.begin(), plans.end(), [](const CharacterPlan<D>& plan) { return plan.walks; })) return;
    const std::span<const std::uint32_t> movers = world.bodies.movers();
    const bool any_other_mover = std::any_of(movers.begin(), movers.end(), [&](std::uint32_t body) {
        return world.collider(body).motion != Motion::character && !world.collider(body).is_trigger();
    });
    if (any_other_mover) paths.fit(world);
    if constexpr (D == 3) at_least(triangles_, all.size());
    form_groups(world, all);
    const auto work = [&](const Chunk& chunk, CharacterSpace<D>& space) {
        walk_groups(world, all, any_other_mover ? &paths.tree() : nullptr, chunk, space);
    };
    for (const CharacterSpace<D>& space : spaces_.run(world.workers, all.size(), 32, work))
        adopt_walks(world, all, space, tracks);
}

template <int D>
std::span<const std::uint32_t> Crowd<D>::follow_dynamic_bodies(const StepView<D>& world,
                                                               const Characters<D>& characters, PathTree<D>& paths,
                                                               Tracks<D>& tracks) {
    const std::span<const Character<D>> all = characters.all();
    followers_.clear();
    CharacterSpace<D>& space = spaces_.first();
    space.clear();
    for (std::uint32_t index = 0; index < all.size(); ++index) {
        if (!plans_[index].met_dynamic) continue;
        if (followers_.empty()) paths.fit(world);
        walk_one(world, all, &paths.tree(), index, Moment::after_dynamics, space);
        list_shoves(all[index], plans_[index].walk, world.dt, space.journey, shoves_);
        followers_.push_back(all[index].body);
    }
    adopt_walks(world, all, space, tracks);
    return followers_;
}

template <int D>
bool Crowd<D>::reuse_ground_contact(const StepView<D>& world, const Characters<D>& characters, PairKey key,
                                    std::vector<PairContact<D>>& contacts) const {
    const bool is_a = world.collider(first_of(key)).motion == Motion::character;
    const std::uint32_t body = is_a ? first_of(key) : second_of(key);
    if (world.collider(body).motion != Motion::character) return false;
    const CharacterPlan<D>& plan = plans_[characters.index_of(body)];
    const Surface<D>& ground = plan.result.ground;
    if (!plan.only_ground || pair_key(body, ground.body.index) != key) return false;
    const double gap = world.skin_of(body).gap;
    const Piece own{0, 0, ShapeAccess::data(world.collider(body).shape).material};
    if (is_a)
        contacts.push_back(
            {widen(ground.point) + widen(ground.normal) * gap, -ground.normal, narrow(gap), own, ground});
    else
        contacts.push_back({widen(ground.point), ground.normal, narrow(gap), ground, own});
    return true;
}

template <int D>
void Crowd<D>::finish(Workers& workers, Characters<D>& characters, Bodies<D>& bodies) {
    const std::span<Character<D>> all = characters.all();
    if (all.empty()) return;
    workers.run(workers.split(all.size(), 128), [&](const Chunk& chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            Character<D>& character = all[i];
            const CharacterPlan<D>& plan = plans_[i];
            if (plan.walks) {
                character.stance = plan.end;
                character.last = plan.result;
                character.trail.clear();
                bodies.edit_dynamics(character.body).velocity = plan.result.velocity;
            }
            character.last.crushed = character.last.crushed || plan.crushed;
        }
    });
    apply_shoves(bodies, shoves_);
}

#define GRAZE_INSTANTIATE(D)                                                                                          \
    template void Crowd<D>::walk(const StepView<D>&, const Characters<D>&, PathTree<D>&, Tracks<D>&);                 \
    template std::span<const std::uint32_t> Crowd<D>::follow_dynamic_bodies(const StepView<D>&, const Characters<D>&, \
                                                                            PathTree<D>&, Tracks<D>&);                \
    template bool Crowd<D>::reuse_ground_contact(const StepView<D>&, const Characters<D>&, PairKey,                   \
                                                 std::vector<PairContact<D>>&) const;                                 \
    template void Crowd<D>::finish(Workers&, Characters<D>&, Bodies<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
