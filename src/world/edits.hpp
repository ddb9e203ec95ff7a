// Changes that several of World's members share. Their arguments are already checked.
#pragma once

#include "world/sets.hpp"

namespace graze::detail {

// Call after a change of velocity, or of target.
template <int D>
void set_in_motion(WorldState<D>& world, std::uint32_t body) {
    world.collider(body).propelled = true;
    world.bodies.dynamics.edit(body);
    world.any_self_moving = true;
    wake(world, body);
}

// Puts the body into the set that suits its motion, or takes it out of the world.
template <int D>
void set_presence(WorldState<D>& world, std::uint32_t body, bool present) {
    Collider<D>& collider = world.collider(body);
    Dynamics<D> dynamics = world.bodies.dynamics[body];
    world.bodies.touch(body);
    collider.propelled = dynamics.has_velocity();
    dynamics.rest_time = 0;
    world.bodies.set_dynamics(body, dynamics);
    move_to_set(world, body, !present ? Set::absent : collider.motion == Motion::fixed ? Set::fixed : Set::moving);
    note_edit(world, body);
}

template <int D>
GRAZE_INLINE void teleport(WorldState<D>& world, std::uint32_t body, const Vec<D>& position,
                           const Rotation<D>& rotation) {
    Collider<D>& collider = world.collider(body);
    if (collider.position == position && collider.rotation == rotation) return;
    if (collider.propelled)
        std::erase_if(world.targets, [&](const Target<D>& target) { return target.body.index == body; });
    if (world.history && !(collider.position == position)) ++world.bodies.labels.edit(body).teleports;
    collider.position = position;
    collider.rotation = rotation;
    if (collider.propelled || collider.motion == Motion::dynamic) world.bodies.dynamics.edit(body).residue = {};
    mark_edited(world, body);
}

// Takes the pairs that `is_over` picks off the list of those that ignore each other.
template <int D, class IsOver>
void stop_ignoring(WorldState<D>& world, const IsOver& is_over) {
    std::vector<PairKey>& keys = world.rules.ignored_pairs;
    for (const PairKey key : keys) {
        if (!is_over(key)) continue;
        for (const std::uint32_t body : {first_of(key), second_of(key)}) {
            world.bodies.touch(body);
            world.collider(body).ignores_some = false;
        }
    }
    std::erase_if(keys, is_over);
    for (const PairKey key : keys)
        world.collider(first_of(key)).ignores_some = world.collider(second_of(key)).ignores_some = true;
}

}  // namespace graze::detail
