// World's members that change bodies.
#pragma once

#include "world/api/call.hpp"
#include "world/dynamics/burial.hpp"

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

// `edit` changes only the part of the shape in `region()`, so a static body's other neighbours are left to sleep.
// Those near it are left in `near_edit`.
template <int D, class Region>
Result<> edit_locally(WorldState<D>& world, const Change<D>& change, std::uint32_t body,
                      FunctionRef<Result<>(Shape<D>&)> edit, Region region) {
    using Disturbs = typename Bodies<D>::Disturbs;
    const bool is_fixed = world.collider(body).set == Set::fixed;
    if (!change.check(world.bodies.edit_shape(body, edit, is_fixed ? Disturbs::nothing : Disturbs::body).error()))
        return change.error();

    const Bounds<D> changed = region();
    const Bounds<D> reach =
        changed.grown(skin_at(highest(absolute(changed.min), absolute(changed.max)), world.settings.unit).end());
    world.bodies.prepare_queries();
    world.near_edit.clear();
    for (const BoxTree<D>* tree : world.bodies.trees().all())
        tree->overlap(round_outward(reach), world.view().layers_met_by(body), [&](std::uint32_t other) {
            if (other != body && world.view().kind_of(body, other) != PairKind::unrelated &&
                bounds_of(world.collider(other)).overlaps(reach))
                world.near_edit.push_back(other);
            return true;
        });
    std::sort(world.near_edit.begin(), world.near_edit.end());
    for (const std::uint32_t other : world.near_edit) world.bodies.disturb(other);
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
Result<> World<D>::set_shape(Body body, const Shape<D>& shape) {
    const Change<D> change(state_, "set_shape");
    if (!change.allowed(body)) return change.error();
    const Collider<D>& collider = state_->collider(body.index);
    const Dynamics<D>& dynamics = state_->dynamics(body.index);
    if (!change.check(fault_of_mover(shape, collider.motion, dynamics.velocity, dynamics.angular_velocity)) ||
        !change.check(fault_of_turner(shape, dynamics.inertia_is_given)))
        return change.error();
    state_->bodies.set_shape(body.index, shape);
    return {};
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

template <int D>
Result<> World<D>::set_tile(Body body, int column, int row, std::uint16_t kind) {
    const Change<D> change(state_, "set_tile");
    if (!change.allowed(body) || !change.require(D == 2, "only a 2D world has tiles")) return change.error();
    if constexpr (D == 2) {
        const Collider<D>& collider = state_->collider(body.index);
        return edit_locally<D>(
            *state_, change, body.index, [&](Shape<D>& shape) { return graze::set_tile(shape, column, row, kind); },
            [&] { return bounds_of_tile(collider.shape, collider.frame(), column, row); });
    }
    return {};
}

template <int D>
Result<> World<D>::set_height(Body body, int column, int row, float height) {
    const Change<D> change(state_, "set_height");
    if (!change.allowed(body) || !change.require(D == 3, "only a 3D world has heightfields")) return change.error();
    if constexpr (D == 3) {
        const Collider<D>& collider = state_->collider(body.index);
        const auto region = [&] { return bounds_of_height(collider.shape, collider.frame(), column, row); };
        const Result<float> old_height = height_at(collider.shape, column, row);
        if (!change.check(old_height.error())) return change.error();
        const Bounds<D> before = region();
        const auto edit = [&](Shape<D>& shape) { return graze::set_height(shape, column, row, height); };
        if (const Result<> done =
                edit_locally<D>(*state_, change, body.index, edit, [&] { return before.joined(region()); });
            !done)
            return done;
        if (height > *old_height)
            lift_onto_terrain(state_->view(), body.index, widen(height) - widen(*old_height), state_->near_edit,
                              state_->bodies);
    }
    return {};
}

template <int D>
Result<> World<D>::set_part_poses(Body body, List<Pose<D>> poses) {
    const Change<D> change(state_, "set_part_poses");
    const auto edit = [&](Shape<D>& shape) { return graze::set_part_poses(shape, poses); };
    if (!change.allowed(body) || !change.check(state_->bodies.edit_shape(body.index, edit).error()))
        return change.error();
    return {};
}

}  // namespace graze
