// World's members that apply impulses and forces.
#pragma once

#include "world/api/call.hpp"
#include "world/store/inertia.hpp"

namespace graze {

using namespace detail;

namespace detail {

enum class LoadKind : std::uint8_t { impulse, force };

template <int D>
struct Load {
    LoadKind kind;
    Vec<D> linear{};
    Turn<D> angular{};
    std::optional<Vec<D>> point{};  // of the world, where `linear` acts
};

template <int D>
const char* fault_of_load(const Load<D>& load, Motion motion) {
    const bool is_force = load.kind == LoadKind::force;
    if (motion != Motion::dynamic)
        return is_force ? "only a dynamic body takes a force or a torque" : "only a dynamic body takes an impulse";
    if (!is_finite(load.linear)) return is_force ? "the force is not finite" : "the impulse is not finite";
    if (!is_finite(load.angular)) return is_force ? "the torque is not finite" : "the impulse is not finite";
    return !load.point || is_finite(*load.point) ? nullptr : "the point is not finite";
}

template <int D>
Result<> apply_load(WorldState<D>* world, const char* call, Body body, const Load<D>& load) {
    const Change<D> change(world, call);
    if (!change.allowed(body)) return change.error();
    const Collider<D>& collider = world->collider(body.index);
    if (!change.check(fault_of_load(load, collider.motion))) return change.error();

    const DVec<D> linear = widen(load.linear);
    DTurn<D> angular = widen(load.angular);
    if (load.point) {
        // Not Collider::frame, which ignores a ball's rotation: its centre of mass may be off its middle.
        const Frame<D> frame = frame_of<D>(collider.position, collider.rotation);
        angular += cross(widen(*load.point) - frame.to_world(pivot_of(world->dynamics(body.index))), linear);
    }
    if (load.kind == LoadKind::force)
        world->bodies.apply_force(body.index, linear, angular);
    else
        world->bodies.apply_impulse(body.index, linear, angular);
    return {};
}

}  // namespace detail

template <int D>
Result<> World<D>::apply_impulse(Body body, Vec<D> impulse) {
    return apply_load<D>(state_, "apply_impulse", body, {.kind = LoadKind::impulse, .linear = impulse});
}

template <int D>
Result<> World<D>::apply_impulse(Body body, Vec<D> impulse, Vec<D> point) {
    return apply_load<D>(state_, "apply_impulse", body, {.kind = LoadKind::impulse, .linear = impulse, .point = point});
}

template <int D>
Result<> World<D>::apply_angular_impulse(Body body, Turn<D> impulse) {
    return apply_load<D>(state_, "apply_angular_impulse", body, {.kind = LoadKind::impulse, .angular = impulse});
}

template <int D>
Result<> World<D>::apply_force(Body body, Vec<D> force) {
    return apply_load<D>(state_, "apply_force", body, {.kind = LoadKind::force, .linear = force});
}

template <int D>
Result<> World<D>::apply_force(Body body, Vec<D> force, Vec<D> point) {
    return apply_load<D>(state_, "apply_force", body, {.kind = LoadKind::force, .linear = force, .point = point});
}

template <int D>
Result<> World<D>::apply_torque(Body body, Turn<D> torque) {
    return apply_load<D>(state_, "apply_torque", body, {.kind = LoadKind::force, .angular = torque});
}

}  // namespace graze
