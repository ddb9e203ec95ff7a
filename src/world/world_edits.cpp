// World's members that change bodies.
#include "world/character_move.hpp"
#include "world/checks.hpp"
#include "world/edits.hpp"
#include "world/instantiate.hpp"

namespace graze {

using namespace detail;

namespace {

template <int D>
Result<> set_property(WorldState<D>* world, const char* call, Body body, float Dynamics<D>::*field, float value,
                      const char* (*fault_of_value)(float)) {
    const Change<D> change(world, call);
    if (!change.allowed(body) || !change.check(fault_of_value(value))) return change.error();
    if (std::exchange(world->bodies.dynamics.edit(body.index).*field, value) != value) mark_edited(*world, body.index);
    return {};
}

template <int D>
Result<> set_velocities(WorldState<D>& world, const Change<D>& change, Body body, const Vec<D>& velocity,
                        const Turn<D>& angular_velocity) {
    const Collider<D>& collider = world.collider(body.index);
    Dynamics<D>& dynamics = world.bodies.dynamics.edit(body.index);
    if (!change.check(fault_of_mover(collider.shape, collider.motion, velocity, angular_velocity)))
        return change.error();
    if (dynamics.velocity == velocity && dynamics.angular_velocity == angular_velocity) return {};
    dynamics.velocity = velocity;
    dynamics.angular_velocity = angular_velocity;
    set_in_motion(world, body.index);
    return {};
}

// Of a shape that stays where it is, but for the part in `region`. Its other neighbours are left to sleep.
template <int D>
void note_local_edit(WorldState<D>& world, std::uint32_t body, const Bounds<D>& region) {
    if (world.collider(body).set != Set::fixed) return mark_edited(world, body);
    update_box(world, body);
    catch_up_trees(world);
    std::vector<std::uint32_t>& near = world.step.found_bodies;
    near.clear();
    const Bounds<D> reach =
        region.grown(skin_at(highest(absolute(region.min), absolute(region.max)), world.unit).end());
    for_each_body_near(world, reach, world.layers_met_by(body), [&](std::uint32_t other) {
        if (other != body && world.kind_of(body, other) != PairKind::unrelated &&
            bounds_of(world.collider(other)).overlaps(reach))
            near.push_back(other);
    });
    for (const std::uint32_t other : near) mark_edited(world, other);
}

template <int D>
Result<> set_target(WorldState<D>& world, const Change<D>& change, Body body, const Pose<D>& pose) {
    const Collider<D>& collider = world.collider(body.index);
    if (!change.check(fault_of_pose(pose)) ||
        !change.require(collider.motion == Motion::kinematic, "only a kinematic body can be swept to a pose") ||
        !change.require(!has_plane(collider.shape) || pose.rotation == collider.rotation, "a plane cannot spin"))
        return change.error();
    world.targets.push_back({body, pose});
    set_in_motion(world, body.index);
    return {};
}

}  // namespace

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
    return set_velocities(*state_, change, body, velocity, state_->bodies.dynamics[body.index].angular_velocity);
}

template <int D>
Result<> World<D>::set_angular_velocity(Body body, Turn<D> angular_velocity) {
    const Change<D> change(state_, "set_angular_velocity");
    if (!change.allowed(body)) return change.error();
    return set_velocities(*state_, change, body, state_->bodies.dynamics[body.index].velocity, angular_velocity);
}

template <int D>
Result<> World<D>::set_shape(Body body, const Shape<D>& shape) {
    const Change<D> change(state_, "set_shape");
    if (!change.allowed(body)) return change.error();
    Collider<D>& collider = state_->collider(body.index);
    const Dynamics<D>& dynamics = state_->bodies.dynamics[body.index];
    if (!change.check(fault_of_mover(shape, collider.motion, dynamics.velocity, dynamics.angular_velocity)))
        return change.error();
    collider.shape = shape;
    mark_edited(*state_, body.index);
    return {};
}

template <int D>
Result<> World<D>::set_motion(Body body, Motion motion) {
    const Change<D> change(state_, "set_motion");
    if (!change.allowed(body)) return change.error();
    WorldState<D>& world = *state_;
    Collider<D>& collider = world.collider(body.index);
    if (!change.check(fault_of_mover<D>(collider.shape, motion, {}, {}))) return change.error();
    if (collider.motion == motion) return {};
    const bool enabled = collider.set != Set::absent;
    set_presence(world, body.index, false);
    if (collider.motion == Motion::character) world.characters.remove(body.index);
    if (motion == Motion::character) world.characters.add(body.index, settings_of(world, {}), {});
    collider.motion = motion;
    Dynamics<D>& dynamics = world.bodies.dynamics.edit(body.index);
    if (motion == Motion::fixed) dynamics.velocity = {};
    if (motion == Motion::fixed || motion == Motion::character) dynamics.angular_velocity = {};
    set_presence(world, body.index, enabled);
    return {};
}

template <int D>
Result<> World<D>::set_layer(Body body, Layer layer) {
    const Change<D> change(state_, "set_layer");
    if (!change.allowed(body) || !change.knows(layer)) return change.error();
    if (std::exchange(state_->collider(body.index).layer, layer.index) != layer.index) mark_edited(*state_, body.index);
    return {};
}

template <int D>
Result<> World<D>::set_trigger(Body body, bool trigger) {
    const Change<D> change(state_, "set_trigger");
    if (!change.allowed(body)) return change.error();
    Collider<D>& collider = state_->collider(body.index);
    if (collider.trigger == trigger) return {};
    collider.trigger = trigger;
    mark_edited(*state_, body.index);
    return {};
}

template <int D>
Result<> World<D>::set_one_way(Body body, bool one_way) {
    const Change<D> change(state_, "set_one_way");
    if (!change.allowed(body)) return change.error();
    Collider<D>& collider = state_->collider(body.index);
    if (collider.one_way == one_way) return {};
    collider.one_way = one_way;
    mark_edited(*state_, body.index);
    return {};
}

template <int D>
Result<> World<D>::set_vetoes(Body body, bool vetoes) {
    const Change<D> change(state_, "set_vetoes");
    if (!change.allowed(body)) return change.error();
    Collider<D>& collider = state_->collider(body.index);
    if (collider.vetoes == vetoes) return {};
    collider.vetoes = vetoes;
    mark_edited(*state_, body.index);
    return {};
}

template <int D>
Result<> World<D>::set_enabled(Body body, bool enabled) {
    const Change<D> change(state_, "set_enabled");
    if (!change.allowed(body)) return change.error();
    if ((state_->collider(body.index).set != Set::absent) != enabled) set_presence(*state_, body.index, enabled);
    return {};
}

template <int D>
Result<> World<D>::set_mass(Body body, float mass) {
    return set_property(state_, "set_mass", body, &Dynamics<D>::mass, mass, fault_of_mass);
}

template <int D>
Result<> World<D>::set_gravity_scale(Body body, float gravity_scale) {
    return set_property(state_, "set_gravity_scale", body, &Dynamics<D>::gravity_scale, gravity_scale,
                        fault_of_gravity_scale);
}

template <int D>
Result<> World<D>::set_bounce(Body body, float bounce) {
    return set_property(state_, "set_bounce", body, &Dynamics<D>::bounce, bounce, fault_of_bounce);
}

template <int D>
Result<> World<D>::set_friction(Body body, float friction) {
    return set_property(state_, "set_friction", body, &Dynamics<D>::friction, friction, fault_of_friction);
}

template <int D>
Result<> World<D>::set_user(Body body, std::uint64_t user) {
    const Change<D> change(state_, "set_user");
    if (!change.allowed(body)) return change.error();
    state_->bodies.labels.edit(body.index).user = user;
    return {};
}

template <int D>
Result<> World<D>::wake(Body body) {
    const Change<D> change(state_, "wake");
    if (!change.allowed(body)) return change.error();
    detail::wake(*state_, body.index);
    state_->bodies.dynamics.edit(body.index).rest_time = 0;
    return {};
}

template <int D>
Result<> World<D>::set_tile(Body body, int column, int row, std::uint16_t kind) {
    const Change<D> change(state_, "set_tile");
    if (!change.allowed(body) || !change.require(D == 2, "only a 2D world has tiles")) return change.error();
    if constexpr (D == 2) {
        Collider<D>& collider = state_->collider(body.index);
        if (!change.check(graze::set_tile(collider.shape, column, row, kind).error())) return change.error();
        note_local_edit(*state_, body.index, bounds_of_tile(collider.shape, collider.frame(), column, row));
    }
    return {};
}

template <int D>
Result<> World<D>::set_height(Body body, int column, int row, float height) {
    const Change<D> change(state_, "set_height");
    if (!change.allowed(body) || !change.require(D == 3, "only a 3D world has heightfields")) return change.error();
    if constexpr (D == 3) {
        Collider<D>& collider = state_->collider(body.index);
        const auto region = [&] { return bounds_of_height(collider.shape, collider.frame(), column, row); };
        if (!change.check(height_at(collider.shape, column, row).error())) return change.error();
        const Bounds<D> before = region();
        if (!change.check(graze::set_height(collider.shape, column, row, height).error())) return change.error();
        note_local_edit(*state_, body.index, before.joined(region()));
    }
    return {};
}

template <int D>
Result<> World<D>::set_part_poses(Body body, List<Pose<D>> poses) {
    const Change<D> change(state_, "set_part_poses");
    if (!change.allowed(body) ||
        !change.check(graze::set_part_poses(state_->collider(body.index).shape, poses).error()))
        return change.error();
    mark_edited(*state_, body.index);
    return {};
}

GRAZE_INSTANTIATE_WORLD

}  // namespace graze
