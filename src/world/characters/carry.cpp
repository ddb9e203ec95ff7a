// Characters near moving bodies are traced as dynamic bodies are, so that no platform is too fast for them.
#include "base/buffer.hpp"
#include "base/min_max.hpp"
#include "world/characters/crowd.hpp"
#include "world/characters/path.hpp"

namespace graze::detail {

template <int D>
DVec<D> ride_on(const StepView<D>& world, const Character<D>& character, const DVec<D>& foot) {
    const Surface<D>& ground = character.last.ground;
    if (!character.stance.grounded || !world.bodies.contains(ground.body) || ground.body == character.crusher)
        return {};
    const std::uint32_t body = ground.body.index;
    const Track<D>* track = world.tracks.find(body);
    const bool is_belt = world.dynamics(body).surface_velocity != Vec<D>{};
    if ((!track && !is_belt) || world.collider(body).motion == Motion::character ||
        !world.responds(character.body, body))
        return {};
    const DVec<D> belt = belt_velocity(world, character.body, body, widen(ground.normal)) * world.dt;
    if (!track) return belt;
    const Leg<D>& first = world.tracks.leg_of_part(*track, ground.part);
    const Leg<D>& last = track->leg_count == 0 ? first : world.tracks.last_leg_of(*track);
    const DVec<D> shift = belt + (track->leg_count == 0 ? first.shift : last.at(1) - first.start);
    const DTurn<D> turn = last.turned_at(1);
    return is_zero(turn) ? shift : ride_along(shift, turn, foot - first.start);
}

namespace {

template <int D>
void start_plan(const StepView<D>& world, const Characters<D>& characters, Character<D>& character,
                CharacterPlan<D>& plan) {
    adopt_edits(world, character);
    const Stance<D>& stance = character.stance;
    const Surface<D>& ground = character.last.ground;
    plan.start = stance.position;
    plan.walk = widen(character.walk);
    plan.end = stance;
    plan.foot = plan.start;
    plan.ride = plan.push_velocity = plan.shift = plan.ground_velocity = {};
    plan.carry_legs = plan.carry_hits = plan.partners = plan.loads = plan.hits = {};
    plan.mount = plan.stand_in = no_index;
    plan.pushed = {};
    plan.squeeze = 0;
    plan.is_present = world.collider(character.body).set != Set::absent;
    plan.walks = !character.by_hand && world.dt != 0 && plan.is_present;
    plan.floats = floats(world, character);
    plan.crushed = bool(character.crusher);
    plan.flown = plan.is_pushed = plan.has_moved = plan.met_dynamic = plan.only_ground = false;
    if (world.dt == 0 || !plan.is_present) return;
    character.ground_velocity = character.giving_way = {};
    if (!stance.grounded || !world.bodies.contains(ground.body)) return;
    const std::uint32_t body = ground.body.index;
    if (world.collider(body).motion == Motion::character && world.responds(character.body, body))
        plan.mount = static_cast<std::uint32_t>(characters.index_of(body));
    // The middle of a round foot stays over one point of a ground that tilts.
    plan.foot = widen(ground.point) - flatten(widen(ground.point) - stance.position, character.settings.up);
    if (const ShapeData& data = ShapeAccess::data(world.collider(character.body).shape);
        data.kind == ShapeKind::ball || data.kind == ShapeKind::capsule)
        plan.foot = stance.position - character.settings.up * widen(data.size[1]);
    plan.ride = ride_on(world, character, plan.foot);
    // A dynamic body's track is still to be solved, and what bears a load does not fall freely.
    if (const Track<D>* track = world.tracks.find(body); track && world.collider(body).motion == Motion::dynamic) {
        plan.ride -= track->fall * (world.dt / 2);
        if (dot(plan.ride, character.settings.up) < 0) plan.ride = flatten(plan.ride, character.settings.up);
    }
}

// Riders share the ride of the lowest. Edits and ups of their own can leave characters standing on each other in a
// ring.
template <int D>
void seat_riders(const StepView<D>& world, std::span<const Character<D>> all, std::span<CharacterPlan<D>> plans) {
    for (std::uint32_t index = 0; index < plans.size(); ++index)
        if (std::uint32_t& mount = plans[index].mount; mount != no_index && !rides_on(world, all[index], all[mount]))
            mount = no_index;
    for (std::uint32_t index = 0; index < plans.size(); ++index) {
        std::uint32_t lowest = index;
        for (std::size_t count = 0; plans[lowest].mount != no_index; ++count) {
            if (count == plans.size())
                plans[lowest].mount = no_index;
            else
                lowest = plans[lowest].mount;
        }
        plans[index].ride = plans[lowest].ride;
    }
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

// Traces one character, if anything moves it. The character is not changed: the outcome is in its plan and in `space`.
template <int D>
bool carry_one(const StepView<D>& world, const BoxTree<D>& obstacles, TraceSpace<D>& space,
               const Character<D>& character, CharacterPlan<D>& plan) {
    const double dt = world.dt;
    const Stance<D>& stance = character.stance;
    const DVec<D> up = plan.floats ? DVec<D>{} : character.settings.up, fall = gravity_of(world, character) * dt;
    // One that was just put down has yet to find out whether it stands.
    const bool flies = plan.walks && !plan.floats && !stance.grounded && !(stance.placed && is_zero(stance.velocity));
    // One that is driven by hand goes on with the ground that it left, in step with that.
    const bool drifts = !plan.walks && !stance.grounded;
    const DVec<D> shift = flies ? (stance.velocity + fall * 0.5) * dt : drifts ? stance.drift * dt : plan.ride;
    if ((flies || is_zero(shift)) &&
        (world.tracks.kinematic().empty() || !is_near_kinematic(world, obstacles, character, shift)))
        return false;

    const std::size_t first_hit = space.hits.size();
    Track<D> carried{character.body, {0, stance.position, shift, shift / dt}, world.collider(character.body).basis()};
    carried.crusher = character.crusher_index();
    trace<D>(world, obstacles, space, {carried, carried.first});
    const Leg<D>& last = space.legs.back();
    plan.end = stance;
    plan.end.position = last.at(1);
    plan.flown = flies;
    double fastest_mover = 0;
    for (Hit<D>& hit : std::span(space.hits).subspan(first_hit)) {
        if (hit.rank != Rank::kinematic) continue;
        fastest_mover = max_of(fastest_mover, length(velocity_at(world, hit.b, widen(hit.point), hit.piece_b.part)));
        // A steady push is one blow.
        hit.speed = max_of(0.0, hit.speed + min_of(dot(character.push_velocity, hit.normal), 0.0));
        if (!flies) plan.push_velocity = (last.shift - shift) / dt;
    }
    // A closing wedge squeezes it out, but does not shoot it.
    const DVec<D> velocity = no_longer_than(last.velocity, length(shift) / dt + fastest_mover);
    plan.push_velocity = no_longer_than(plan.push_velocity, length(shift) / dt + fastest_mover);
    if (flies) plan.end.velocity = velocity + fall * 0.5;
    if (drifts && !is_zero(shift)) {
        plan.end.velocity += velocity - stance.drift;
        plan.end.drift = velocity;
    }
    plan.walk = walk_after_push(widen(character.walk), flatten(plan.end.position - stance.position - shift, up) / dt);
    return true;
}

}  // namespace

template <int D>
void Crowd<D>::wake(const StepView<D>& world, const Characters<D>& characters, Bodies<D>& bodies) {
    if (bodies.sleepers() == 0 || world.dt == 0) return;
    Array<std::uint32_t>& near = followers_;
    near.clear();
    for (const Character<D>& character : characters.all()) {
        const Collider<D>& collider = world.collider(character.body);
        const DVec<D> fall = character.stance.grounded ? DVec<D>{} : gravity_of(world, character) * world.dt;
        const DVec<D> velocity =
            widen(world.dynamics(character.body).velocity) + character.push_velocity + character.ground_velocity + fall;
        const double travel = (length(character.wish()) + length(velocity)) * world.dt;
        if (travel == 0 || collider.set == Set::absent) continue;
        const double within = travel + world.skin_of(character.body).end();
        world.bodies.trees().idle().overlap(
            round_outward(bounds_of(collider).grown(within)), world.layers_met_by(character.body),
            [&](std::uint32_t body) {
                const Collider<D>& other = world.collider(body);
                if (other.is_asleep() && world.responds(character.body, body) &&
                    shapes_within<D>({collider.shape, collider.frame()}, {other.shape, other.frame()}, within))
                    near.push_back(body);
                return true;
            });
    }
    std::sort(near.begin(), near.end());
    for (const std::uint32_t body : near) bodies.wake(body);
    bodies.commit_resting_trees();
}

template <int D>
void Crowd<D>::adopt_carrying(const StepView<D>& world, Character<D>& character, CharacterPlan<D>& plan,
                              std::span<const Leg<D>> legs, std::span<const Hit<D>> hits, Tracks<D>& tracks) {
    character.ground_velocity = plan.ground_velocity = plan.ride / world.dt;
    character.last.ground.point =
        narrow(widen(character.last.ground.point) + plan.end.position - character.stance.position);
    for (const Hit<D>& hit : hits) {
        if (!hit.crushes) continue;
        character.crusher = world.bodies.handle(hit.b);
        plan.end.velocity = plan.end.drift = plan.push_velocity = {};
        plan.crushed = true;
    }
    character.stance = plan.end;
    plan.carry_legs.first = static_cast<std::uint32_t>(carry_legs_.size());
    carry_legs_.insert(carry_legs_.end(), legs.begin(), legs.end());
    plan.carry_legs.last = static_cast<std::uint32_t>(carry_legs_.size());
    plan.carry_hits.first = tracks.add_hits(hits);
    plan.carry_hits.last = plan.carry_hits.first + static_cast<std::uint32_t>(hits.size());
    set_track(world, tracks, character.body, legs, narrow(plan.end.position));
}

template <int D>
void Crowd<D>::carry_all(const StepView<D>& world, const BoxTree<D>& obstacles, std::span<Character<D>> all,
                         Tracks<D>& tracks) {
    const auto work = [&](const Chunk& chunk, CharacterSpace<D>& space) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const std::size_t legs = space.legs.size(), hits = space.hits.size();
            if (plans_[i].is_present && carry_one<D>(world, obstacles, space, all[i], plans_[i]))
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
void Crowd<D>::carry(const StepView<D>& world, PathTree<D>& obstacles, Characters<D>& characters, Tracks<D>& tracks) {
    const std::span<Character<D>> all = characters.all();
    at_least(plans_, all.size());
    carry_legs_.clear();
    any_trail_ = false;
    if (all.empty()) return;
    std::atomic<bool> any_ride = false, any_mount = false, any_trail = false;
    world.workers.run(world.workers.split(all.size(), 128), [&](const Chunk& chunk) {
        bool ride = false, mount = false, trail = false;
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            start_plan(world, characters, all[i], plans_[i]);
            ride = ride || !is_zero(plans_[i].ride) || (all[i].by_hand && !is_zero(all[i].stance.drift));
            mount = mount || plans_[i].mount != no_index;
            trail = trail || !all[i].trail.empty();
        }
        if (ride) any_ride = true;
        if (mount) any_mount = true;
        if (trail) any_trail = true;
    });
    any_trail_ = any_trail;
    if (any_mount) seat_riders<D>(world, all, plans(characters));
    if (world.dt == 0 || (!any_ride && tracks.kinematic().empty())) return;
    obstacles.fit_obstacles(world);
    carry_all(world, obstacles.tree(), all, tracks);
}

#define GRAZE_INSTANTIATE(D)                                                            \
    template DVec<D> ride_on(const StepView<D>&, const Character<D>&, const DVec<D>&);  \
    template void Crowd<D>::wake(const StepView<D>&, const Characters<D>&, Bodies<D>&); \
    template void Crowd<D>::carry(const StepView<D>&, PathTree<D>&, Characters<D>&, Tracks<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
