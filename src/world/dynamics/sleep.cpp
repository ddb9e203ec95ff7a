#include "world/dynamics/sleep.hpp"

#include "math/single.hpp"
#include "world/store/inertia.hpp"

namespace graze::detail {

namespace {

constexpr float rest_before_sleep = 0.5f;      // seconds
constexpr double fastest_rest = 0.15;          // metres a second
constexpr double fastest_drift = 1e-5;         // the same, with nothing to rest on
constexpr std::uint32_t least_heap = 32;       // bodies
constexpr std::uint32_t kinematic_grace = 16;  // steps; waking a body every other frame would cost more than it saves

// Whether a sleeper that touches this body has to wake.
template <int D>
bool disturbs(const Bodies<D>& bodies, std::uint32_t body) {
    const Collider<D>& collider = bodies.collider(body);
    return bodies.is_edited(body) || (collider.set == Set::moving && collider.motion == Motion::dynamic);
}

template <int D>
void wake_across(Bodies<D>& bodies, const Pair& pair) {
    if (pair.kind != PairKind::responding || !pair.touching) return;
    for (const std::uint32_t body : {pair.a(), pair.b()})
        if (bodies.collider(body).is_asleep() && disturbs(bodies, pair.other(body))) bodies.wake(body);
}

template <int D>
void find_sleepers_in_the_way(const StepView<D>& world, std::uint32_t body, Array<std::uint32_t>& found) {
    const Collider<D>& collider = world.collider(body);
    if (collider.set == Set::absent || collider.is_trigger()) return;
    const Bounds<D> reach = world.course(body).bounds_from(0).grown(world.skin_of(body).end());
    world.bodies.trees().idle().overlap(round_outward(reach), world.layers_met_by(body), [&](std::uint32_t other) {
        if (world.collider(other).is_asleep() && world.responds(body, other)) found.push_back(other);
        return true;
    });
}

// Counts how long the body has stayed in one place.
template <int D>
GRAZE_INLINE void count_rest(const StepView<D>& world, Bodies<D>& bodies, const Track<D>& track, const Island& island) {
    const std::uint32_t body = track.body;
    Dynamics<D>& dynamics = bodies.edit_dynamics(body);
    const Vec<D>& position = world.collider(body).position;
    const auto rests = [&] {
        const auto size_of = [&](const Vec<D>& along, const Turn<D>& about) {
            return widen(single::length(along) + single::length(about) * track.radii.outer);
        };
        const bool falls = dynamics.gravity_scale != 0 && world.settings.gravity != Vec<D>{};
        const double fastest = (island.has_support ? fastest_rest : fastest_drift) * world.settings.unit;
        if ((falls && !island.has_support) || !(size_of(dynamics.velocity, dynamics.angular_velocity) <= fastest))
            return false;
        // Some ball in a heap is always creeping, and must not keep all the rest awake.
        const Skin skin = world.skin_of(body);
        const double most_drift = island.member_count < least_heap ? skin.gap : skin.end();
        const DTurn<D> spin = widen(dynamics.angular_velocity);
        return size_of(position - dynamics.rest_position, dynamics.rest_turn) <= most_drift &&
               free_part(dynamics, spin) == spin;  // or the game is turning it
    };
    if (rests()) {
        dynamics.rest_time = narrow(widen(dynamics.rest_time) + world.dt);
        return;
    }
    dynamics.rest_position = position;
    dynamics.rest_turn = {};
    dynamics.rest_time = 0;
}

template <int D>
bool put_islands_to_sleep(const StepView<D>& world, const Islands<D>& islands, Bodies<D>& bodies) {
    const std::span<const Track<D>> awake = world.tracks.dynamic();
    world.workers.run(world.workers.split(awake.size(), 1024), [&](const Chunk& chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) count_rest(world, bodies, awake[i], islands.island_of(i));
    });
    // A character that moves either drives its island or moves the rest of it.
    const auto is_character = [&](std::uint32_t body) { return world.collider(body).motion == Motion::character; };
    const auto has_rested = [&](std::uint32_t body) {
        return world.dynamics(body).rest_time >= rest_before_sleep || is_character(body);
    };
    bool any = false;
    const auto try_to_sleep = [&](std::span<const std::uint32_t> members) {
        if (!std::all_of(members.begin(), members.end(), has_rested)) return;
        for (const std::uint32_t body : members) {
            if (is_character(body)) continue;
            bodies.edit_dynamics(body).velocity = {};
            bodies.edit_dynamics(body).angular_velocity = {};
            bodies.make_idle(body);
            any = true;
        }
    };
    for (const Island& island : islands.all())
        if (!island.is_driven) try_to_sleep(islands.members_of(island));
    for (std::size_t i = 0; i < awake.size(); ++i)
        if (islands.island_of(i).member_count == 0) try_to_sleep(world.tracks.dynamic_bodies().subspan(i, 1));
    return any;
}

template <int D>
bool set_aside_still_kinematics(const StepView<D>& world, Bodies<D>& bodies) {
    bool any = false;
    for (const std::uint32_t body : world.bodies.movers()) {
        if (world.bodies.step_number() - world.bodies.edited_at(body) < kinematic_grace) continue;
        const Collider<D>& collider = world.collider(body);
        if (collider.moves_itself() || world.tracks.moves(body)) continue;
        bodies.make_idle(body);
        any = true;
    }
    return any;
}

}  // namespace

template <int D>
void unpark_woken(Bodies<D>& bodies, PairStore<D>& pairs) {
    bodies.drain_woken(
        [&](std::uint32_t body) { pairs.unpark(body, [&](const Pair& pair) { wake_across(bodies, pair); }); });
    pairs.sort();
}

template <int D>
void wake_disturbed(const StepView<D>& world, Bodies<D>& bodies, PairStore<D>& pairs, Array<std::uint32_t>& scratch) {
    if (bodies.sleepers() != 0) {
        scratch.clear();
        for (const std::uint32_t body : bodies.edited()) find_sleepers_in_the_way(world, body, scratch);
        for (const Track<D>& track : world.tracks.kinematic())
            if (!world.course(track.body).is_still() || !is_zero(track.first.turn))
                find_sleepers_in_the_way(world, track.body, scratch);
        for (const std::uint32_t body : scratch) bodies.wake(body);
    }
    if (bodies.sleepers() != 0)
        for (const Pair& pair : pairs.live().pairs) wake_across(bodies, pair);
    if (pairs.any_parked())
        for (const std::uint32_t body : bodies.edited())
            pairs.unpark(body, [&](const Pair& pair) { wake_across(bodies, pair); });
    unpark_woken(bodies, pairs);
    bodies.commit_resting_trees();
    bodies.tidy_movers();
}

template <int D>
void put_to_rest(const StepView<D>& world, const Islands<D>& islands, Bodies<D>& bodies, PairStore<D>& pairs) {
    bool any = world.settings.sleep && put_islands_to_sleep(world, islands, bodies);
    if (bodies.step_number() % kinematic_grace == 0) any |= set_aside_still_kinematics(world, bodies);
    const auto is_fixed = [&](std::uint32_t body) { return world.collider(body).set == Set::fixed; };
    // An edited static body has looked at its pairs with idle ones.
    if (any ||
        (bodies.trees().idle().size() != 0 && std::any_of(bodies.edited().begin(), bodies.edited().end(), is_fixed)))
        pairs.park([&](const Pair& pair) {
            return world.collider(pair.a()).set != Set::moving && world.collider(pair.b()).set != Set::moving;
        });
}

#define GRAZE_INSTANTIATE(D)                                                                            \
    template void unpark_woken(Bodies<D>&, PairStore<D>&);                                              \
    template void wake_disturbed(const StepView<D>&, Bodies<D>&, PairStore<D>&, Array<std::uint32_t>&); \
    template void put_to_rest(const StepView<D>&, const Islands<D>&, Bodies<D>&, PairStore<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
