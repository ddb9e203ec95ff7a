// World's members that drive and read characters.
#pragma once

#include "world/api/call.hpp"

namespace graze {

using namespace detail;

namespace detail {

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

}  // namespace detail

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
    world.bodies.prepare_queries();
    const Busy<D> busy(world);
    return world.stages.crowd.move_by_hand(world.step_view(0), world.characters, character.index, widen(walk),
                                           widen(dt), world.bodies);
}

template <int D>
CharacterState<D> World<D>::character(Body character) const {
    if (!is_character(Question<D>(state_, "character"), state_, character)) return {};
    const Character<D>& record = state_->characters.of(character.index);
    const Vec<D>& position = state_->collider(character.index).position;
    CharacterState<D> state = is_in_place(state_->view(), record) ? record.last : CharacterState<D>{};
    state.position = position;
    state.velocity = state_->dynamics(character.index).velocity;
    return state;
}

template <int D>
Result<> World<D>::set_character(Body character, const CharacterDef<D>& def) {
    const Change<D> change(state_, "set_character");
    if (!change.allowed() || !is_character(change, state_, character) || !change.check(fault_of(def)))
        return change.error();
    Character<D>& record = state_->characters.of(character.index);
    const CharacterSettings<D> before = std::exchange(record.settings, settings_of(state_->settings, def));
    state_->bodies.set_flag(character.index, flag::immovable, def.immovable);
    // What was ground may now be a wall.
    Stance<D>& stance = record.stance;
    const bool has_turned = !(before.up == record.settings.up) || before.min_ground_up < record.settings.min_ground_up;
    if (has_turned &&
        !(stance.grounded && dot(stance.ground_normal, record.settings.up) >= record.settings.min_ground_up &&
          dot(before.up, record.settings.up) >= cosines::same_side))
        stance = {stance.position, {}, stance.drift};
    return {};
}

template <int D>
bool World<D>::resize(Body character, const Shape<D>& shape) {
    const Change<D> change(state_, "resize");
    if (!change.allowed() || !is_character(change, state_, character) || !change.check(shape.error()) ||
        !change.check(fault_of_mover<D>(shape, Motion::character, {}, {})))
        return false;
    WorldState<D>& world = *state_;
    world.bodies.prepare_queries();
    const Busy<D> busy(world);
    return world.stages.crowd.resize(world.step_view(0), world.characters, character.index, shape, world.bodies);
}

template <int D>
Result<> World<D>::drop_through(Body character) {
    const Change<D> change(state_, "drop_through");
    if (!change.allowed() || !is_character(change, state_, character)) return change.error();
    Character<D>& record = state_->characters.of(character.index);
    adopt_edits(state_->view(), record);
    record.stance.dropping = true;
    return {};
}

}  // namespace graze
