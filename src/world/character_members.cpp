// World's members that drive and read characters.
#include "world/character_move.hpp"
#include "world/checks.hpp"
#include "world/instantiate.hpp"
#include "world/sets.hpp"

namespace graze {

using namespace detail;

namespace {

template <int D, bool IsChange>
bool is_character(const Call<D, IsChange>& call, const WorldState<D>* world, Body body) {
    return call.knows(body) &&
           call.require(world->collider(body.index).motion == Motion::character, "the body is not a character");
}

template <int D>
bool may_walk(const Change<D>& change, const WorldState<D>* world, Body body, const Vec<D>& walk) {
    return change.allowed() && is_character(change, world, body) &&
           change.require(is_finite(walk), "the walk is not finite");
}

template <int D>
void record_trail(const WorldState<D>& world, Character<D>& character, const Journey<D>& journey) {
    std::vector<DVec<D>>& trail = character.trail;
    for (const Waypoint<D>& point : journey.path)
        if (trail.empty() || !(trail.back() == point.position)) trail.push_back(point.position);
    for (const Bump<D>& bump : journey.bumps) {
        if (bump.speed == 0) continue;
        character.pending_hits.push_back({hit_of(world, character.body, bump), world.bodies.handle(bump.body)});
        character.pending_hits.back().hit.time = static_cast<double>(trail.size() - 1);
    }
}

// A shape has room unless it comes too close to something that the old shape was further from.
template <int D>
bool has_room(const WorldScenery<D>& scenery, const Gait<D>& gait, const DVec<D>& position,
              const Convex<D>& old_shape) {
    const Scenery<D> view{scenery, scenery};
    Surroundings<D> around(gait, view, scenery.space.character.obstacles);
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

// While a character moves, the game's veto may read bodies but not change them.
template <int D>
class Moving {
public:
    explicit Moving(WorldState<D>& world) : world_(world) {
        catch_up_trees(world);
        world.stepping = true;
    }
    ~Moving() { world_.stepping = false; }
    Moving(const Moving&) = delete;
    Moving& operator=(const Moving&) = delete;

    WorldScenery<D> scenery_of(const Character<D>& character) const {
        const Characters<D>& characters = world_.characters;
        Patch* patch = nullptr;
        if constexpr (D == 3)
            patch =
                at_least(world_.step.characters.patches, characters.all.size()) + characters.index_of(character.body);
        return {world_, world_.step.workspaces[0], character, Moment::between_steps, no_index, patch};
    }

private:
    WorldState<D>& world_;
};

}  // namespace

template <int D>
Result<> World<D>::set_walk(Body character, Vec<D> walk) {
    const Change<D> change(state_, "set_walk");
    if (!may_walk(change, state_, character, walk)) return change.error();
    Character<D>& record = state_->characters.of(character.index);
    record.walk = walk;
    record.by_hand = false;
    return {};
}

template <int D>
Vec<D> World<D>::walk(Body character) const {
    if (!is_character(Question<D>(state_, "walk"), state_, character)) return {};
    return state_->characters.of(character.index).walk;
}

template <int D>
Result<CharacterState<D>> World<D>::move(Body character, Vec<D> walk, float dt) {
    const Change<D> change(state_, "move");
    if (!may_walk(change, state_, character, walk) ||
        !change.require(is_finite(dt) && dt >= 0, "the time step must be finite and not negative") ||
        !change.require(state_->collider(character.index).set != Set::absent, "the character is disabled"))
        return change.error();
    WorldState<D>& world = *state_;
    Character<D>& record = world.characters.of(character.index);
    catch_up(world, record);
    record.by_hand = true;
    Stance<D> stance = record.stance;
    const CharacterState<D> state = Moving<D>(world).scenery_of(record).move(widen(walk), widen(dt), false, stance);

    const Journey<D>& journey = world.step.workspaces[0].character.journey;
    record_trail(world, record, journey);
    list_shoves(record, widen(walk), widen(dt), journey, world.step.characters.shoves);
    apply_shoves(world, world.step.characters.shoves);
    record.stance = stance;
    record.last = state;
    world.bodies.dynamics.edit(character.index).velocity = state.velocity;
    if (std::exchange(world.collider(character.index).position, state.position) != state.position)
        mark_edited(world, character.index);
    return state;
}

template <int D>
CharacterState<D> World<D>::character(Body character) const {
    if (!is_character(Question<D>(state_, "character"), state_, character)) return {};
    const Character<D>& record = state_->characters.of(character.index);
    const Vec<D>& position = state_->collider(character.index).position;
    CharacterState<D> state = narrow(record.stance.position) == position ? record.last : CharacterState<D>{};
    state.position = position;
    state.velocity = state_->bodies.dynamics[character.index].velocity;
    return state;
}

template <int D>
Result<> World<D>::set_character(Body character, const CharacterDef<D>& def) {
    const Change<D> change(state_, "set_character");
    if (!change.allowed() || !is_character(change, state_, character) || !change.check(fault_of(def)))
        return change.error();
    Character<D>& record = state_->characters.of(character.index);
    const CharacterSettings<D> before = std::exchange(record.settings, settings_of(*state_, def));
    // What was ground may now be a wall.
    if (!(before.up == record.settings.up) || before.min_ground_up < record.settings.min_ground_up)
        record.stance = {record.stance.position};
    return {};
}

template <int D>
bool World<D>::resize(Body character, const Shape<D>& shape) {
    const Change<D> change(state_, "resize");
    if (!change.allowed() || !is_character(change, state_, character) || !change.check(shape.error()) ||
        !change.check(fault_of_mover<D>(shape, Motion::character, {}, {})))
        return false;
    WorldState<D>& world = *state_;
    Character<D>& record = world.characters.of(character.index);
    Collider<D>& collider = world.collider(character.index);
    catch_up(world, record);
    Gait<D> gait = gait_of(world, record);
    const Convex<D> old_shape = std::exchange(gait.shape, only_piece(shape, Frame<D>{{}, basis_of(collider.rotation)}));
    const double lift = extent(gait.shape, -gait.up) - extent(old_shape, -gait.up);
    const DVec<D> position = record.stance.position + gait.up * lift;
    if (!has_room(Moving<D>(world).scenery_of(record), gait, position, translated(old_shape, record.stance.position)))
        return false;

    record.stance.position = position;
    record.stance.footing -= lift;
    for (DVec<D>& point : record.trail) point += gait.up * lift;
    if (lift != 0) ++world.bodies.labels.edit(character.index).teleports;
    collider.shape = shape;
    collider.position = narrow(position);
    mark_edited(world, character.index);
    return true;
}

template <int D>
Result<> World<D>::drop_through(Body character) {
    const Change<D> change(state_, "drop_through");
    if (!change.allowed() || !is_character(change, state_, character)) return change.error();
    Character<D>& record = state_->characters.of(character.index);
    catch_up(*state_, record);
    record.stance.dropping = true;
    return {};
}

GRAZE_INSTANTIATE_WORLD

}  // namespace graze
