// Characters near moving bodies are traced as dynamic bodies are, so that no platform is too fast for them.
#include "base/buffer.hpp"
#include "base/min_max.hpp"
#include "world/characters/crowd.hpp"
#include "world/characters/path.hpp"

namespace graze::detail {

namespace {

// How far the ground takes its rider in this step.
template <int D>
DVec<D> ride_of(const StepView<D>& world, const Character<D>& character) {
    const Surface<D>& ground = character.last.ground;
    if (!character.stance.grounded || !world.bodies.contains(ground.body)) return {};
    const std::uint32_t body = ground.body.index;
    const Collider<D>& collider = world.collider(body);
    const Track<D>* track = world.tracks.find(body);
    const bool is_belt = world.dynamics(body).surface_velocity != Vec<D>{};
    if ((!track && !is_belt) || collider.motion == Motion::character || !world.responds(character.body, body))
        return {};
    const DVec<D> belt = belt_velocity(world, character.body, body, widen(ground.normal)) * world.dt;
    if (!track) return belt;
    // A dynamic body's track is still to be solved, so its last velocity is the best guess.
    const Leg<D>& leg = track->first;
    const DVec<D> shift =
        belt + (collider.motion == Motion::kinematic ? leg.shift : widen(world.dynamics(body).velocity) * world.dt);
    if (is_zero(leg.turn)) return shift;
    const DVec<D> beside = widen(ground.point) - character.stance.position;
    return ride_along(shift, leg.turn, widen(ground.point) - flatten(beside, character.settings.up) - leg.start);
}

template <int D>
void start_plan(const StepView<D>& world, Character<D>& character, CharacterPlan<D>& plan) {
    adopt_edits(world, character);
    plan.walk = widen(character.walk);
    plan.end = character.stance;
    plan.carry_leg_count = plan.hit_count = 0;
    plan.walks = !character.by_hand && world.dt != 0 && world.collider(character.body).set != Set::absent;
    plan.flown = plan.crushed = plan.met_dynamic = plan.only_ground = false;
    if (world.dt != 0) character.ground_velocity = {};
}

template <int D>
bool is_near_kinematic(const StepView<D>& world, const BoxTree<D>& obstacles, const Character<D>& character,
                       const DVec<D>& shift) {
    const Collider<D>& collider = world.collider(character.body);
    const Bounds<D> reach =
        bounds_of(collider.shape, collider.frame()).swept(shift).grown(world.skin_of(character.body).end());
    return !obstacles.overlap(round_outward(reach), world.layers_met_by(character.body), [&](std::uint32_t other) {
        if (world.collider(other).motion != Motion::kinematic || !world.responds(character.body, other)) return true;
        const Course<D> course = world.course(other);
        return course.is_still() || !course.bounds_from(0).overlaps(reach);
    });
}

// Being pushed along and walking the same way do not add up.
template <int D>
DVec<D> walk_after_push(const DVec<D>& walk, const DVec<D>& push) {
    const DVec<D> direction = normalize_or(push, {});
    return walk - direction * clamp_between(dot(walk, direction), 0.0, length(push));
}

// Traces one character, if anything moves it. The character is not changed: the outcome is in its plan and in `space`.
template <int D>
bool carry_one(const StepView<D>& world, const BoxTree<D>& obstacles, TraceSpace<D>& space,
               const Character<D>& character, CharacterPlan<D>& plan) {
    const double dt = world.dt;
    const Stance<D>& stance = character.stance;
    const DVec<D>& up = character.settings.up;
    const DVec<D> fall = widen(world.settings.gravity) * (widen(world.dynamics(character.body).gravity_scale) * dt);
    // One that was just put down has yet to find out whether it stands.
    const bool flies = plan.walks && !stance.grounded && !(stance.placed && is_zero(stance.velocity));
    DVec<D> shift = flies ? (stance.velocity + fall * 0.5) * dt : ride_of(world, character);
    const bool rides = !flies && !is_zero(shift);
    if (!rides && (world.tracks.kinematic().empty() || !is_near_kinematic(world, obstacles, character, shift)))
        return false;
    // A dynamic ground may be about to land, so it is followed down by snapping.
    if (rides && world.collider(character.last.ground.body.index).motion == Motion::dynamic && dot(shift, up) < 0)
        shift = flatten(shift, up);

    const std::size_t first_hit = space.hits.size();
    const Track<D> carried{
        character.body, {0, stance.position, shift, shift / dt}, world.collider(character.body).basis()};
    trace<D>(world, obstacles, space, {carried, carried.first});
    const Leg<D>& last = space.legs.back();
    plan.end.position = last.at(1);
    plan.flown = flies;
    if (flies) plan.end.velocity = last.velocity + fall * 0.5;
    plan.crushed = std::any_of(space.hits.begin() + static_cast<std::ptrdiff_t>(first_hit), space.hits.end(),
                               [](const Hit<D>& hit) { return hit.crushes; });
    plan.walk = walk_after_push(widen(character.walk), flatten(plan.end.position - stance.position - shift, up) / dt);
    return true;
}

}  // namespace

template <int D>
void Crowd<D>::adopt_carrying(const StepView<D>& world, Character<D>& character, CharacterPlan<D>& plan,
                              std::span<const Leg<D>> legs, std::span<const Hit<D>> hits, Tracks<D>& tracks) {
    character.ground_velocity = ride_of(world, character) / world.dt;
    character.last.ground.point =
        narrow(widen(character.last.ground.point) + plan.end.position - character.stance.position);
    character.stance = plan.end;
    plan.first_carry_leg = static_cast<std::uint32_t>(carry_legs_.size());
    plan.carry_leg_count = static_cast<std::uint32_t>(legs.size());
    carry_legs_.insert(carry_legs_.end(), legs.begin(), legs.end());
    tracks.add_hits(hits);
    if (character.trail.empty() || plan.walks) {
        set_track(world, tracks, character.body, legs, narrow(plan.end.position));
        return;
    }
    for (const Leg<D>& leg : legs.subspan(1)) character.trail.push_back(leg.start);
    character.trail.push_back(plan.end.position);
}

template <int D>
void Crowd<D>::carry_all(const StepView<D>& world, const BoxTree<D>& obstacles, std::span<Character<D>> all,
                         Tracks<D>& tracks) {
    const auto work = [&](const Chunk& chunk, CharacterSpace<D>& space) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const std::size_t legs = space.legs.size(), hits = space.hits.size();
            if (world.collider(all[i].body).set != Set::absent &&
                carry_one<D>(world, obstacles, space, all[i], plans_[i]))
                space.routes.push_back({static_cast<std::uint32_t>(i),
                                        static_cast<std::uint32_t>(space.legs.size() - legs),
                                        static_cast<std::uint32_t>(space.hits.size() - hits)});
        }
    };
    for (const CharacterSpace<D>& space : spaces_.run(world.workers, all.size(), 256, work))
        space.for_each_route([&](const Route& route, auto legs, auto hits) {
            adopt_carrying(world, all[route.item], plans_[route.item], legs, hits, tracks);
        });
}

template <int D>
void Crowd<D>::carry(const StepView<D>& world, PathTree<D>& obstacles, Characters<D>& characters, Tracks<D>& tracks,
                     Bodies<D>& bodies) {
    const std::span<Character<D>> all = characters.all();
    at_least(plans_, all.size());
    carry_legs_.clear();
    if (all.empty()) return;
    std::atomic<bool> any_rider = false, any_trail = false;
    world.workers.run(world.workers.split(all.size(), 128), [&](const Chunk& chunk) {
        bool rider = false, trail = false;
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            start_plan(world, all[i], plans_[i]);
            rider = rider || !is_zero(ride_of(world, all[i]));
            trail = trail || !all[i].trail.empty();
        }
        if (rider) any_rider = true;
        if (trail) any_trail = true;
    });
    if (any_rider || !tracks.kinematic().empty()) {
        obstacles.fit_obstacles(world);
        carry_all(world, obstacles.tree(), all, tracks);
    }
    if (!any_trail) return;
    for (std::size_t i = 0; i < all.size(); ++i) {
        replay_trail(world, tracks, spaces_.first().legs, all[i], plans_[i].walks);
        // Solids meet one that was driven by hand only where it ends up.
        const std::uint32_t body = all[i].body;
        if (tracks.has(body) && tracks.of(body).past && world.collider(body).set == Set::moving)
            bodies.place(body, tracks.of(body).end);
    }
}

#define GRAZE_INSTANTIATE(D) \
    template void Crowd<D>::carry(const StepView<D>&, PathTree<D>&, Characters<D>&, Tracks<D>&, Bodies<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
