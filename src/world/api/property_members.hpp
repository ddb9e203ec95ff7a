// World's members that read and set how a body responds: its mass, its surface, its damping and its locks.
#pragma once

#include "world/api/body_members.hpp"
#include "world/store/inertia.hpp"

namespace graze {

using namespace detail;

namespace detail {

template <int D, class T, class Check>
Result<> set_property(WorldState<D>* world, const char* call, Body body, T Dynamics<D>::*field, const T& value,
                      Check fault_of_value) {
    const Change<D> change(world, call);
    if (!change.allowed(body) || !change.check(fault_of_value(value))) return change.error();
    if (std::exchange(world->bodies.edit_dynamics(body.index).*field, value) != value)
        world->bodies.disturb(body.index);
    return {};
}

// As they are, or would be if the body were dynamic.
template <int D>
Dynamics<D> spread_dynamics_of(const WorldState<D>& world, std::uint32_t body) {
    Dynamics<D> dynamics = world.dynamics(body);
    if (world.collider(body).motion != Motion::dynamic) spread_mass(world.collider(body).shape, dynamics);
    return dynamics;
}

}  // namespace detail

template <int D>
float World<D>::mass(Body body) const {
    return read_body(state_, "mass", body, &Dynamics<D>::mass);
}

template <int D>
float World<D>::gravity_scale(Body body) const {
    return read_body(state_, "gravity_scale", body, &Dynamics<D>::gravity_scale);
}

template <int D>
float World<D>::bounce(Body body) const {
    return read_body(state_, "bounce", body, &Dynamics<D>::bounce);
}

template <int D>
float World<D>::friction(Body body) const {
    return read_body(state_, "friction", body, &Dynamics<D>::friction);
}

template <int D>
float World<D>::linear_damping(Body body) const {
    return read_body(state_, "linear_damping", body, &Dynamics<D>::linear_damping);
}

template <int D>
float World<D>::angular_damping(Body body) const {
    return read_body(state_, "angular_damping", body, &Dynamics<D>::angular_damping);
}

template <int D>
float World<D>::rolling_resistance(Body body) const {
    return read_body(state_, "rolling_resistance", body, &Dynamics<D>::rolling_resistance);
}

template <int D>
Vec<D> World<D>::surface_velocity(Body body) const {
    return read_body(state_, "surface_velocity", body, &Dynamics<D>::surface_velocity);
}

template <int D>
bool World<D>::is_rotation_locked(Body body) const {
    return read_body(state_, "is_rotation_locked", body, &Dynamics<D>::lock_rotation);
}

template <int D>
Axes World<D>::locked_axes(Body body) const {
    return read_body(state_, "locked_axes", body, [](const WorldState<D>& world, std::uint32_t index) {
        const Dynamics<D>& dynamics = world.dynamics(index);
        return Axes{dynamics.is_locked(0), dynamics.is_locked(1), dynamics.is_locked(2)};
    });
}

template <int D>
Vec<D> World<D>::center_of_mass(Body body) const {
    const StandardFloatMode mode;
    return read_body(state_, "center_of_mass", body, [](const WorldState<D>& world, std::uint32_t index) {
        return spread_dynamics_of(world, index).center_of_mass;
    });
}

template <int D>
Turn<D> World<D>::inertia(Body body) const {
    const StandardFloatMode mode;
    return read_body(state_, "inertia", body, [](const WorldState<D>& world, std::uint32_t index) {
        const Tensor<D> tensor = inertia_of(spread_dynamics_of(world, index), Basis<D>::identity());
        if constexpr (D == 2)
            return narrow(tensor);
        else
            return narrow(per_axis<3>([&](int i) { return tensor.axis[i][i]; }));
    });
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
Result<> World<D>::set_linear_damping(Body body, float damping) {
    return set_property(state_, "set_linear_damping", body, &Dynamics<D>::linear_damping, damping,
                        fault_of_linear_damping);
}

template <int D>
Result<> World<D>::set_angular_damping(Body body, float damping) {
    return set_property(state_, "set_angular_damping", body, &Dynamics<D>::angular_damping, damping,
                        fault_of_angular_damping);
}

template <int D>
Result<> World<D>::set_rolling_resistance(Body body, float resistance) {
    return set_property(state_, "set_rolling_resistance", body, &Dynamics<D>::rolling_resistance, resistance,
                        fault_of_rolling_resistance);
}

template <int D>
Result<> World<D>::set_surface_velocity(Body body, Vec<D> velocity) {
    return set_property(state_, "set_surface_velocity", body, &Dynamics<D>::surface_velocity, velocity,
                        fault_of_surface_velocity<D>);
}

template <int D>
Result<> World<D>::set_lock_rotation(Body body, bool locked) {
    const Change<D> change(state_, "set_lock_rotation");
    if (!change.allowed(body)) return change.error();
    state_->bodies.set_locks(body.index, locked, state_->dynamics(body.index).locked_axes);
    return {};
}

template <int D>
Result<> World<D>::set_lock_axes(Body body, Axes axes) {
    const Change<D> change(state_, "set_lock_axes");
    if (!change.allowed(body) || !change.check(fault_of_locked_axes<D>(bits_of(axes)))) return change.error();
    state_->bodies.set_locks(body.index, state_->dynamics(body.index).lock_rotation, bits_of(axes));
    return {};
}

template <int D>
Result<> World<D>::set_center_of_mass(Body body, std::optional<Vec<D>> center) {
    const Change<D> change(state_, "set_center_of_mass");
    if (!change.allowed(body) || !change.check(fault_of_center<D>(center))) return change.error();
    state_->bodies.set_center_of_mass(body.index, center);
    return {};
}

template <int D>
Result<> World<D>::set_inertia(Body body, std::optional<Turn<D>> inertia) {
    const Change<D> change(state_, "set_inertia");
    if (!change.allowed(body) || !change.check(fault_of_inertia<D>(inertia)) ||
        !change.check(fault_of_turner(state_->collider(body.index).shape, inertia.has_value())))
        return change.error();
    state_->bodies.set_inertia(body.index, inertia);
    return {};
}

}  // namespace graze
