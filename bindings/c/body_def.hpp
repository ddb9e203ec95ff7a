#pragma once

#include "character_def.hpp"

namespace graze::c {

inline GrazeBodyDef default_body_def() {
    const BodyDef3 usual;
    GrazeBodyDef def{};
    def.mass = usual.mass;
    def.gravity_scale = usual.gravity_scale;
    def.bounce = usual.bounce;
    def.friction = usual.friction;
    def.enabled = usual.enabled;
    return def;
}

template <int D>
bool take_body_def(Call& call, const GrazeBodyDef* given, BodyDef<D>& out) {
    GrazeBodyDef def = default_body_def();
    if (!call.take_sized(given, def, "the definition") || !call.known(def.motion) || !call.known_axes(def.lock_axes))
        return false;
    const Shape<D>* shape = call.shape<D>(def.shape);
    CharacterDef<D> character;
    if (!shape || (def.character && !take_character_def(call, def.character, character))) return false;
    out = {.shape = *shape,
           .position = vec_of<D>(def.position),
           .rotation = rotation_of<D>(def.rotation),
           .motion = static_cast<Motion>(def.motion),
           .velocity = vec_of<D>(def.velocity),
           .angular_velocity = turn_of<D>(def.angular_velocity),
           .walk = vec_of<D>(def.walk),
           .layer = layer_of(def.layer),
           .trigger = def.trigger,
           .one_way = def.one_way,
           .mass = def.mass,
           .gravity_scale = def.gravity_scale,
           .bounce = def.bounce,
           .friction = def.friction,
           .lock_rotation = def.lock_rotation,
           .lock_axes = axes_of(def.lock_axes),
           .center_of_mass = vec_if_given<D>(def.center_of_mass),
           .inertia = turn_if_given<D>(def.inertia),
           .linear_damping = def.linear_damping,
           .angular_damping = def.angular_damping,
           .rolling_resistance = def.rolling_resistance,
           .surface_velocity = vec_of<D>(def.surface_velocity),
           .character = character,
           .enabled = def.enabled,
           .vetoes = def.vetoes,
           .user = def.user,
           .name = def.name ? def.name : ""};
    return true;
}

}  // namespace graze::c
