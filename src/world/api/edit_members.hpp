// World's members that change bodies.
#pragma once

#include "world/api/call.hpp"

namespace graze {

using namespace detail;

namespace detail {

template <int D>
Result<> set_velocities(WorldState<D>& world, const Change<D>& change, Body body, const Vec<D>& velocity,
                        const Turn<D>& angular_velocity) {
    const Collider<D>& collider = world.collider(body.index);
    if (!change.check(fault_of_mover(collider.shape, collider.motion, velocity, angular_velocity)))
        return change.error();
    world.bodies.set_velocities(body.index, velocity, angular_velocity);
    return {};
}

template <int D>
Result<> set_flag(WorldState<D>* world, const char* call, Body body, std::uint8_t bit, bool value) {
    const Change<D> change(world, call);
    if (!change.allowed(body)) return change.error();
    world->bodies.set_flag(body.index, bit, value);
    return {};
}

template <int D>
Result<> set_target(WorldState<D>& world, const Change<D>& change, Body body, const Pose<D>& pose) {
    const Collider<D>& collider = world.collider(body.index);
    if (!change.check(fault_of_pose(pose)) ||
        !change.require(collider.motion == Motion::kinematic, "only a kinematic body can be swept to a pose") ||
        !change.require(!has_plane(collider.shape) || pose.rotation == collider.rotation, "a plane cannot spin"))
        return change.error();
    world.bodies.set_target(body.index, pose);
    return {};
}

}  // namespace detail

template <int D>
Result<> World<D>::move_to(Body body, Vec<D> position) {
    const Change<D> change(state_, "move_to");
    if (!change.allowed(body)) return change.error();
    return set_target<D>(*state_, change, body, {position, state_->collider(body.index).rotation});
}

template <int D>
Result<> World<D>::move_to_pose(Body body, const Pose<D>& pose) {
    const Change<D> change(state_, "move_to_pose");
    if (!change.allowed(body)) return change.error();
    return set_target(*state_, change, body, pose);
}

template <int D>
Result<> World<D>::move_parts_to(Body body, List<Pose<D>> poses) {
    const Change<D> change(state_, "move_parts_to");
    if (!change.allowed(body)) return change.error();
    const Collider<D>& collider = state_->collider(body.index);
    if (!change.check(fault_of_part_poses(collider.shape, poses)) || !change.check(fault_of_limbs(collider)))
        return change.error();
    state_->bodies.set_part_targets(body.index, poses);
    return {};
}

template <int D>
Result<> World<D>::set_velocity(Body body, Vec<D> velocity) {
    const Change<D> change(state_, "set_velocity");
    if (!change.allowed(body)) return change.error();
    return set_velocities(*state_, change, body, velocity, state_->dynamics(body.index).angular_velocity);
}

template <int D>
Result<> World<D>::set_angular_velocity(Body body, Turn<D> angular_velocity) {
    const Change<D> change(state_, "set_angular_velocity");
    if (!change.allowed(body)) return change.error();
    return set_velocities(*state_, change, body, state_->dynamics(body.index).velocity, angular_velocity);
}

template <int D>
Result<> World<D>::set_motion(Body body, Motion motion) {
    const Change<D> change(state_, "set_motion");
    if (!change.allowed(body)) return change.error();
    WorldState<D>& world = *state_;
    const Collider<D>& collider = world.collider(body.index);
    if (!change.check(fault_of_mover<D>(collider.shape, motion, {}, {}))) return change.error();
    if (collider.motion == motion) return {};
    if (collider.motion == Motion::character) world.characters.remove(body.index);
    if (motion == Motion::character) world.characters.add(body.index, settings_of(world.settings, {}), {});
    world.bodies.set_flag(body.index, flag::immovable, false);
    world.bodies.set_motion(body.index, motion);
    return {};
}

template <int D>
Result<> World<D>::set_layer(Body body, Layer layer) {
    const Change<D> change(state_, "set_layer");
    if (!change.allowed(body) || !change.knows(layer)) return change.error();
    state_->bodies.set_layer(body.index, layer);
    return {};
}

template <int D>
Result<> World<D>::set_trigger(Body body, bool trigger) {
    return set_flag(state_, "set_trigger", body, flag::trigger, trigger);
}

template <int D>
Result<> World<D>::set_one_way(Body body, bool one_way) {
    return set_flag(state_, "set_one_way", body, flag::one_way, one_way);
}

template <int D>
Result<> World<D>::set_vetoes(Body body, bool vetoes) {
    return set_flag(state_, "set_vetoes", body, flag::vetoes, vetoes);
}

template <int D>
Result<> World<D>::set_enabled(Body body, bool enabled) {
    const Change<D> change(state_, "set_enabled");
    if (!change.allowed(body)) return change.error();
    state_->bodies.set_enabled(body.index, enabled);
    return {};
}

template <int D>
Result<> World<D>::set_user(Body body, std::uint64_t user) {
    const Change<D> change(state_, "set_user");
    if (!change.allowed(body)) return change.error();
    state_->bodies.set_user(body.index, user);
    return {};
}

template <int D>
Result<> World<D>::wake(Body body) {
    const Change<D> change(state_, "wake");
    if (!change.allowed(body)) return change.error();
    state_->bodies.rouse(body.index);
    return {};
}

}  // namespace graze
