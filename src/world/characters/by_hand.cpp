// Characters that the game moves itself, between steps.
#include "character/limits.hpp"
#include "world/characters/crowd.hpp"
#include "world/characters/outcome.hpp"

namespace graze::detail {

namespace {

template <int D>
void record_trail(const StepView<D>& world, Character<D>& character, const Journey<D>& journey) {
    Array<DVec<D>>& trail = character.trail;
    for (const Waypoint<D>& point : journey.path)
        if (trail.empty() || !(trail.back() == point.position)) trail.push_back(point.position);
    for (const Bump<D>& bump : journey.bumps) {
        if (bump.speed == 0 || world.bodies.handle(bump.body) == character.last.pushed.body) continue;
        character.pending_hits.push_back({hit_of(world, character.body, bump), world.bodies.handle(bump.body)});
        character.pending_hits.back().hit.time = static_cast<double>(trail.size() - 1);
    }
}

// A shape has room unless it comes too close to something that the old shape was further from.
template <int D>
bool has_room(const WorldScenery<D>& scenery, const Gait<D>& gait, const DVec<D>& position,
              const Convex<D>& old_shape) {
    const Scenery<D> view{scenery, scenery};
    Surroundings<D> around(gait, view, scenery.space.obstacles);
    const Convex<D> shape = translated(gait.shape, position);
    bool room = true;
    around.for_each_in(bounds_of(shape).grown(gait.gap), [&](const Obstacle<D>& obstacle) {
        Gap<D> now;
        if (!room || !is_zero(obstacle.one_way_up) || !find_gap(shape, obstacle.convex, gait.gap / 2, now)) return;
        Gap<D> before;
        room = find_gap(old_shape, obstacle.convex, now.distance + gait.gap / 8, before) ||
               (obstacle.vetoable && !scenery(obstacle, now));
    });
    return room;
}

}  // namespace

template <int D>
WorldScenery<D> Crowd<D>::scenery_between_steps(const StepView<D>& world, const Characters<D>& characters,
                                                std::uint32_t body) {
    TriangleCache* triangles = nullptr;
    if constexpr (D == 3) triangles = at_least(triangles_, characters.all().size()) + characters.index_of(body);
    return {world,
            spaces_.first(),
            characters,
            characters.of(body),
            Moment::between_steps,
            &world.bodies.trees().moving(),
            triangles};
}

template <int D>
CharacterState<D> Crowd<D>::move_by_hand(const StepView<D>& world, Characters<D>& characters, std::uint32_t body,
                                         const DVec<D>& walk, double dt, Bodies<D>& bodies) {
    Character<D>& character = characters.of(body);
    adopt_edits(world, character);
    character.by_hand = true;
    character.driven_walk = walk;
    Stance<D> stance = character.stance;
    Limits<D> way(walk);
    if (!is_zero(character.giving_way)) way.add(normalize_or(character.giving_way, {}), length(character.giving_way));
    scenery_between_steps(world, characters, body)
        .move({way.nearest(), gravity_of(world, character), dt, false, true}, character.ground_velocity, stance);

    const Journey<D>& journey = spaces_.first().journey;
    CharacterState<D> state = state_after(world, character, stance, journey, character.ground_velocity);
    state.pushed = character.last.pushed;
    state.turned = character.last.turned;
    record_trail(world, character, journey);
    if (state.landed) character.borne_velocity = journey.landing_velocity;
    character.stance = stance;
    character.last = state;
    bodies.edit_dynamics(body).velocity = state.velocity;
    bodies.relocate(body, state.position);
    return state;
}

template <int D>
bool Crowd<D>::resize(const StepView<D>& world, Characters<D>& characters, std::uint32_t body, const Shape<D>& shape,
                      Bodies<D>& bodies) {
    Character<D>& character = characters.of(body);
    adopt_edits(world, character);
    Gait<D> gait = gait_of(world, character);
    const Frame<D> upright{{}, basis_of(world.collider(body).rotation)};
    const Convex<D> old_shape = std::exchange(gait.shape, inset(only_piece(shape, upright), inset_of(shape, gait.gap)));
    const double lift = extent(gait.shape, -gait.up) - extent(old_shape, -gait.up);
    const DVec<D> position = character.stance.position + gait.up * lift;
    if (!has_room(scenery_between_steps(world, characters, body), gait, position,
                  translated(old_shape, character.stance.position)))
        return false;

    character.stance.position = position;
    character.stance.footing -= lift;
    for (DVec<D>& point : character.trail) point += gait.up * lift;
    if (lift != 0) bodies.count_teleport(body);
    bodies.set_shape(body, shape);
    bodies.relocate(body, narrow(position));
    return true;
}

#define GRAZE_INSTANTIATE(D)                                                                             \
    template CharacterState<D> Crowd<D>::move_by_hand(const StepView<D>&, Characters<D>&, std::uint32_t, \
                                                      const DVec<D>&, double, Bodies<D>&);               \
    template bool Crowd<D>::resize(const StepView<D>&, Characters<D>&, std::uint32_t, const Shape<D>&, Bodies<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
