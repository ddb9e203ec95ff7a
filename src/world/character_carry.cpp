// Characters near moving bodies are traced as dynamic bodies are, so that no platform is too fast for them.
#include "base/buffer.hpp"
#include "world/character_move.hpp"
#include "world/character_path.hpp"
#include "world/character_stages.hpp"
#include "world/stages.hpp"
#include "world/trace.hpp"

namespace graze::detail {

namespace {

// How far the ground takes its rider in this step. On a turning one that is the chord of the arc under the rider.
template <int D>
DVec<D> ride_of(const WorldState<D>& world, const Character<D>& character) {
    const Surface<D>& ground = character.last.ground;
    if (!character.stance.grounded || !world.bodies.contains(ground.body)) return {};
    const std::uint32_t index = world.step.tracks.index_of(ground.body.index);
    const Collider<D>& collider = world.collider(ground.body.index);
    if (index == no_index || collider.motion == Motion::character || !world.responds(character.body, ground.body.index))
        return {};
    const Track<D>& track = world.step.tracks.all[index];
    // A dynamic body's track is still to be solved, so its last velocity is the best guess.
    const DVec<D> shift = collider.motion == Motion::kinematic
                              ? track.first.shift
                              : widen(world.bodies.dynamics[track.body].velocity) * world.step.dt;
    if (is_zero(track.turn)) return shift;
    const DVec<D> beside = widen(ground.point) - character.stance.position;
    const DVec<D> arm = widen(ground.point) - flatten(beside, character.settings.up) - track.first.start;
    return shift + basis_of_turn(track.turn).to_world(arm) - arm;
}

template <int D>
void start_plan(const WorldState<D>& world, Character<D>& character, CharacterPlan<D>& plan) {
    catch_up(world, character);
    plan.walk = widen(character.walk);
    plan.end = character.stance;
    plan.carry_leg_count = plan.hit_count = 0;
    plan.walks = !character.by_hand && world.step.dt != 0 && world.collider(character.body).set != Set::absent;
    plan.flown = plan.crushed = plan.met_dynamic = plan.only_ground = false;
    if (world.step.dt != 0) character.ground_velocity = {};
}

template <int D>
bool is_near_kinematic(const WorldState<D>& world, const Character<D>& character, const DVec<D>& shift) {
    const Collider<D>& collider = world.collider(character.body);
    const Bounds<D> reach =
        bounds_of(collider.shape, collider.frame()).swept(shift).grown(world.skin_of(character.body).end());
    return !world.step.obstacles.overlap(
        round_outward(reach), world.layers_met_by(character.body), [&](std::uint32_t other) {
            if (world.collider(other).motion != Motion::kinematic || !world.responds(character.body, other))
                return true;
            const Course<D> course = world.course(other);
            return course.is_still() || !course.bounds_from(0).overlaps(reach);
        });
}

// Being pushed along and walking the same way do not add up.
template <int D>
DVec<D> walk_after_push(const DVec<D>& walk, const DVec<D>& push) {
    const DVec<D> direction = normalize_or(push, {});
    return walk - direction * std::clamp(dot(walk, direction), 0.0, length(push));
}

// Traces one character, if anything moves it. The character is not changed: the outcome is in its plan and in `space`.
template <int D>
bool carry(const WorldState<D>& world, Workspace<D>& space, const Character<D>& character, CharacterPlan<D>& plan,
           bool any_kinematic) {
    const double dt = world.step.dt;
    const Stance<D>& stance = character.stance;
    const DVec<D>& up = character.settings.up;
    const DVec<D> fall = widen(world.def.gravity) * (widen(world.bodies.dynamics[character.body].gravity_scale) * dt);
    // One that was just put down has yet to find out whether it stands.
    const bool flies = plan.walks && !stance.grounded && !(stance.placed && is_zero(stance.velocity));
    DVec<D> shift = flies ? (stance.velocity + fall * 0.5) * dt : ride_of(world, character);
    const bool rides = !flies && !is_zero(shift);
    if (!rides && !(any_kinematic && is_near_kinematic(world, character, shift))) return false;
    // A dynamic ground may be about to land, so it is followed down by snapping.
    if (rides && world.collider(character.last.ground.body.index).motion == Motion::dynamic && dot(shift, up) < 0)
        shift = flatten(shift, up);

    const std::size_t first_hit = space.hits.size();
    trace<D>(world, space, {.body = character.body, .leg = {0, stance.position, shift, shift / dt}, .inert = true});
    const Leg<D>& last = space.legs.back();
    plan.end.position = last.at(1);
    plan.flown = flies;
    if (flies) plan.end.velocity = last.velocity + fall * 0.5;
    plan.crushed = std::any_of(space.hits.begin() + static_cast<std::ptrdiff_t>(first_hit), space.hits.end(),
                               [](const Hit<D>& hit) { return hit.crushes; });
    plan.walk = walk_after_push(widen(character.walk), flatten(plan.end.position - stance.position - shift, up) / dt);
    return true;
}

template <int D>
void adopt_carrying(WorldState<D>& world, std::size_t index, std::span<const Leg<D>> legs,
                    std::span<const Hit<D>> hits) {
    Character<D>& character = world.characters.all[index];
    CharacterScratch<D>& scratch = world.step.characters;
    CharacterPlan<D>& plan = scratch.plans[index];
    character.ground_velocity = ride_of(world, character) / world.step.dt;
    character.last.ground.point =
        narrow(widen(character.last.ground.point) + plan.end.position - character.stance.position);
    character.stance = plan.end;
    plan.first_carry_leg = static_cast<std::uint32_t>(scratch.carry_legs.size());
    plan.carry_leg_count = static_cast<std::uint32_t>(legs.size());
    scratch.carry_legs.insert(scratch.carry_legs.end(), legs.begin(), legs.end());
    world.step.tracks.hits.insert(world.step.tracks.hits.end(), hits.begin(), hits.end());
    if (character.trail.empty() || plan.walks) {
        set_track(world, character.body, legs, narrow(plan.end.position));
        return;
    }
    for (const Leg<D>& leg : legs.subspan(1)) character.trail.push_back(leg.start);
    character.trail.push_back(plan.end.position);
}

template <int D>
void carry_all(WorldState<D>& world) {
    StepScratch<D>& step = world.step;
    const bool any_kinematic = step.first_dynamic != 0;
    gather_obstacles(world);
    const auto work = [&](const Chunk& chunk, Workspace<D>& space) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const Character<D>& character = world.characters.all[i];
            const std::size_t legs = space.legs.size(), hits = space.hits.size();
            if (world.collider(character.body).set != Set::absent &&
                carry(world, space, character, step.characters.plans[i], any_kinematic))
                space.routes.push_back({static_cast<std::uint32_t>(i),
                                        static_cast<std::uint32_t>(space.legs.size() - legs),
                                        static_cast<std::uint32_t>(space.hits.size() - hits), 0});
        }
    };
    for_each_route<D>(
        run_stage(world, world.characters.all.size(), 256, work),
        [&](const Route& route, auto legs, auto hits) { adopt_carrying<D>(world, route.item, legs, hits); });
}

}  // namespace

template <int D>
void carry_characters(WorldState<D>& world) {
    StepScratch<D>& step = world.step;
    std::vector<Character<D>>& all = world.characters.all;
    CharacterPlan<D>* plans = at_least(step.characters.plans, all.size());
    step.characters.carry_legs.clear();
    if (all.empty()) return;
    std::atomic<bool> any_rider = false, any_trail = false;
    world.workers.run(world.workers.split(all.size(), 128), [&](const Chunk& chunk) {
        bool rider = false, trail = false;
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            start_plan(world, all[i], plans[i]);
            rider = rider || !is_zero(ride_of(world, all[i]));
            trail = trail || !all[i].trail.empty();
        }
        if (rider) any_rider = true;
        if (trail) any_trail = true;
    });
    if (any_rider || step.first_dynamic != 0) carry_all(world);
    if (any_trail)
        for (std::size_t i = 0; i < all.size(); ++i) replay_trail(world, all[i], plans[i].walks);
}

template void carry_characters(WorldState<2>&);
template void carry_characters(WorldState<3>&);

}  // namespace graze::detail
