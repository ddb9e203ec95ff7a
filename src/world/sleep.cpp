// Which bodies a step looks at.
#include "world/sleep.hpp"

#include "world/sets.hpp"
#include "world/stages.hpp"

namespace graze::detail {

namespace {

constexpr float rest_before_sleep = 0.5f;      // seconds
constexpr double fastest_rest = 0.15;          // metres a second
constexpr double fastest_drift = 1e-5;         // the same, with nothing to rest on
constexpr std::uint32_t kinematic_grace = 16;  // steps; waking a body every other frame would cost more than it saves

// Whether a sleeper that touches this body has to wake.
template <int D>
bool disturbs(const WorldState<D>& world, std::uint32_t body) {
    const Collider<D>& collider = world.collider(body);
    return world.is_edited(body) || (collider.set == Set::moving && collider.motion == Motion::dynamic);
}

template <int D>
void wake_across(WorldState<D>& world, const Pair& pair) {
    if (pair.kind != PairKind::responding) return;
    for (const std::uint32_t body : {pair.a(), pair.b()})
        if (world.collider(body).is_asleep() && disturbs(world, pair.other(body))) wake(world, body);
}

// A static body finds no pairs by itself, so it needs every idle body near it awake. Others need only push sleepers.
template <int D>
void find_idle_near(WorldState<D>& world, std::uint32_t body) {
    const Collider<D>& collider = world.collider(body);
    const bool is_fixed = collider.set == Set::fixed;
    if (collider.set == Set::absent || (!is_fixed && (collider.trigger || world.sleepers == 0))) return;
    const Bounds<D> reach = world.course(body).bounds_from(0).grown(world.skin_of(body).end());
    world.trees.idle.overlap(round_outward(reach), world.layers_met_by(body), [&](std::uint32_t other) {
        if (is_fixed ? world.kind_of(body, other) != PairKind::unrelated : world.responds(body, other))
            if (is_fixed || world.collider(other).is_asleep()) world.step.found_bodies.push_back(other);
        return true;
    });
}

// Whether the body has stayed in one place for long enough.
template <int D>
bool count_rest(WorldState<D>& world, std::uint32_t body, bool has_support) {
    Dynamics<D>& dynamics = world.bodies.dynamics.edit(body);
    const Vec<D>& position = world.collider(body).position;
    const bool falls = dynamics.gravity_scale != 0 && !is_zero(widen(world.def.gravity));
    const bool rests = (has_support || !falls) && is_zero(widen(dynamics.angular_velocity)) &&
                       length(widen(dynamics.velocity)) <= (has_support ? fastest_rest : fastest_drift) * world.unit &&
                       length(widen(position) - widen(dynamics.rest_position)) <= world.skin_of(body).gap;
    if (!rests) dynamics.rest_position = position;
    dynamics.rest_time = rests ? narrow(widen(dynamics.rest_time) + world.step.dt) : 0;
    return dynamics.rest_time >= rest_before_sleep;
}

template <int D>
bool put_islands_to_sleep(WorldState<D>& world) {
    bool any = false;
    for (const Island& island : world.step.solver.islands()) {
        const std::span<const std::uint32_t> members = world.step.solver.members_of(island);
        bool all_rest = !island.is_driven;
        for (const std::uint32_t body : members) all_rest &= count_rest(world, body, island.has_support);
        if (!all_rest) continue;
        for (const std::uint32_t body : members) {
            world.bodies.dynamics.edit(body).velocity = {};
            move_to_set(world, body, Set::idle);
        }
        any = true;
    }
    return any;
}

template <int D>
bool set_aside_still_kinematics(WorldState<D>& world) {
    bool any = false;
    for (const std::uint32_t body : world.movers) {
        if (world.step_number - world.bodies.edited_at[body] < kinematic_grace) continue;
        const Collider<D>& collider = world.collider(body);
        if (collider.motion != Motion::kinematic || collider.propelled || world.step.tracks.index_of(body) != no_index)
            continue;
        move_to_set(world, body, Set::idle);
        any = true;
    }
    return any;
}

}  // namespace

template <int D>
void unpark_woken(WorldState<D>& world) {
    // The list grows as the waking spreads.
    for (std::size_t i = 0; i < world.woken.size(); ++i)
        world.pairs.unpark(world.woken[i], [&](const Pair& pair) { wake_across(world, pair); });
    world.woken.clear();
    world.pairs.sort();
}

template <int D>
void wake_disturbed(WorldState<D>& world) {
    BodyTrees<D>& trees = world.trees;
    trees.fixed.commit();
    trees.idle.commit();
    if (trees.idle.size() != 0) {
        world.step.found_bodies.clear();
        for (const std::uint32_t body : world.edited) find_idle_near(world, body);
        for (const Track<D>& track : world.step.tracks.all)
            if (!world.course(track.body).is_still() || !is_zero(track.turn)) find_idle_near(world, track.body);
        for (const std::uint32_t body : world.step.found_bodies) wake(world, body);
    }
    if (world.sleepers != 0)
        for (const Pair& pair : world.pairs.live.pairs) wake_across(world, pair);
    if (world.pairs.any_parked())
        for (const std::uint32_t body : world.edited)
            world.pairs.unpark(body, [&](const Pair& pair) { wake_across(world, pair); });
    unpark_woken(world);
    trees.idle.commit();
    tidy_movers(world);
}

template <int D>
void put_to_rest(WorldState<D>& world) {
    bool any = world.def.sleep && put_islands_to_sleep(world);
    if (world.step_number % kinematic_grace == 0) any |= set_aside_still_kinematics(world);
    if (any)
        world.pairs.park([&](const Pair& pair) {
            return world.collider(pair.a()).set != Set::moving && world.collider(pair.b()).set != Set::moving;
        });
}

#define GRAZE_INSTANTIATE(D)                      \
    template void unpark_woken(WorldState<D>&);   \
    template void wake_disturbed(WorldState<D>&); \
    template void put_to_rest(WorldState<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
