// Turning, damping, surfaces, impulses and forces.
#include "call.hpp"

using namespace graze;
using namespace graze::c;

GrazeStatus graze_world_is_rotation_locked(const GrazeWorld* world, GrazeBody body, bool* locked) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(locked, w.is_rotation_locked(b)); });
}

GrazeStatus graze_world_locked_axes(const GrazeWorld* world, GrazeBody body, GrazeAxes* axes) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(axes, to_c(w.locked_axes(b))); });
}

GrazeStatus graze_world_center_of_mass(const GrazeWorld* world, GrazeBody body, GrazeVec* center) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(center, to_c(w.center_of_mass(b))); });
}

GrazeStatus graze_world_inertia(const GrazeWorld* world, GrazeBody body, GrazeTurn* inertia) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(inertia, turn_to_c(w.inertia(b))); });
}

GrazeStatus graze_world_linear_damping(const GrazeWorld* world, GrazeBody body, float* damping) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(damping, w.linear_damping(b)); });
}

GrazeStatus graze_world_angular_damping(const GrazeWorld* world, GrazeBody body, float* damping) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(damping, w.angular_damping(b)); });
}

GrazeStatus graze_world_rolling_resistance(const GrazeWorld* world, GrazeBody body, float* resistance) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(resistance, w.rolling_resistance(b)); });
}

GrazeStatus graze_world_surface_velocity(const GrazeWorld* world, GrazeBody body, GrazeVec* velocity) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(velocity, to_c(w.surface_velocity(b))); });
}

GrazeStatus graze_world_set_lock_rotation(GrazeWorld* world, GrazeBody body, bool locked) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_lock_rotation(b, locked); });
}

GrazeStatus graze_world_set_lock_axes(GrazeWorld* world, GrazeBody body, GrazeAxes axes) {
    return on_body(__func__, world, body, [&](Call& call, auto& w, Body b) {
        if (call.known_axes(axes)) w.set_lock_axes(b, axes_of(axes));
    });
}

GrazeStatus graze_world_set_center_of_mass(GrazeWorld* world, GrazeBody body, const GrazeVec* center) {
    return on_body(__func__, world, body,
                   [&]<int D>(Call&, World<D>& w, Body b) { w.set_center_of_mass(b, vec_if_given<D>(center)); });
}

GrazeStatus graze_world_set_inertia(GrazeWorld* world, GrazeBody body, const GrazeTurn* inertia) {
    return on_body(__func__, world, body,
                   [&]<int D>(Call&, World<D>& w, Body b) { w.set_inertia(b, turn_if_given<D>(inertia)); });
}

GrazeStatus graze_world_set_linear_damping(GrazeWorld* world, GrazeBody body, float damping) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_linear_damping(b, damping); });
}

GrazeStatus graze_world_set_angular_damping(GrazeWorld* world, GrazeBody body, float damping) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_angular_damping(b, damping); });
}

GrazeStatus graze_world_set_rolling_resistance(GrazeWorld* world, GrazeBody body, float resistance) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_rolling_resistance(b, resistance); });
}

GrazeStatus graze_world_set_surface_velocity(GrazeWorld* world, GrazeBody body, GrazeVec velocity) {
    return on_body(__func__, world, body,
                   [&]<int D>(Call&, World<D>& w, Body b) { w.set_surface_velocity(b, vec_of<D>(velocity)); });
}

GrazeStatus graze_world_apply_impulse(GrazeWorld* world, GrazeBody body, GrazeVec impulse) {
    return on_body(__func__, world, body,
                   [&]<int D>(Call&, World<D>& w, Body b) { w.apply_impulse(b, vec_of<D>(impulse)); });
}

GrazeStatus graze_world_apply_impulse_at(GrazeWorld* world, GrazeBody body, GrazeVec impulse, GrazeVec point) {
    return on_body(__func__, world, body, [&]<int D>(Call&, World<D>& w, Body b) {
        w.apply_impulse(b, vec_of<D>(impulse), vec_of<D>(point));
    });
}

GrazeStatus graze_world_apply_angular_impulse(GrazeWorld* world, GrazeBody body, GrazeTurn impulse) {
    return on_body(__func__, world, body,
                   [&]<int D>(Call&, World<D>& w, Body b) { w.apply_angular_impulse(b, turn_of<D>(impulse)); });
}

GrazeStatus graze_world_apply_force(GrazeWorld* world, GrazeBody body, GrazeVec force) {
    return on_body(__func__, world, body,
                   [&]<int D>(Call&, World<D>& w, Body b) { w.apply_force(b, vec_of<D>(force)); });
}

GrazeStatus graze_world_apply_force_at(GrazeWorld* world, GrazeBody body, GrazeVec force, GrazeVec point) {
    return on_body(__func__, world, body,
                   [&]<int D>(Call&, World<D>& w, Body b) { w.apply_force(b, vec_of<D>(force), vec_of<D>(point)); });
}

GrazeStatus graze_world_apply_torque(GrazeWorld* world, GrazeBody body, GrazeTurn torque) {
    return on_body(__func__, world, body,
                   [&]<int D>(Call&, World<D>& w, Body b) { w.apply_torque(b, turn_of<D>(torque)); });
}

GrazeStatus graze_world_set_material(GrazeWorld* world, uint32_t id, float friction, float bounce) {
    return on_world(__func__, world, [&](Call&, auto& w) {
        w.set_material(id, {unless_default(friction), unless_default(bounce)});
    });
}

GrazeStatus graze_world_material(const GrazeWorld* world, uint32_t id, float* friction, float* bounce) {
    return on_world(__func__, world, [&](Call& call, const auto& w) {
        const MaterialDef def = w.material(id);
        call.put(friction, def.friction.value_or(GRAZE_DEFAULT));
        call.put(bounce, def.bounce.value_or(GRAZE_DEFAULT));
    });
}
