// What a world may not hold, whether it comes from a call, a snapshot or a baked level.
#pragma once

#include "collide/placed.hpp"
#include "graze/world.hpp"
#include "world/store/body.hpp"

namespace graze::detail {

// Each of these gives the cause, or null.

template <int D>
GRAZE_INLINE const char* fault_of_pose(const Pose<D>& pose) {
    return fault_of_pose<D>(pose.position, pose.rotation);
}

const char* fault_of_mass(float mass);
const char* fault_of_gravity_scale(float scale);
const char* fault_of_bounce(float bounce);
const char* fault_of_friction(float friction);
const char* fault_of_linear_damping(float damping);
const char* fault_of_angular_damping(float damping);
const char* fault_of_rolling_resistance(float resistance);
const char* fault_of_rules(Combine friction_rule, Combine bounce_rule);
const char* fault_of(const MaterialDef& def);

template <int D>
const char* fault_of_locked_axes(std::uint8_t bits);
template <int D>
const char* fault_of_surface_velocity(const Vec<D>& velocity);
template <int D>
const char* fault_of_center(const std::optional<Vec<D>>& center);
template <int D>
const char* fault_of_inertia(const std::optional<Turn<D>>& inertia);
// Whether a body of this shape can have an inertia from the game, which would let contacts turn it.
template <int D>
const char* fault_of_turner(const Shape<D>& shape, bool inertia_is_given);

// Whether a body can be all of these at once.
template <int D>
const char* fault_of_mover(const Shape<D>& shape, Motion motion, const Vec<D>& velocity,
                           const Turn<D>& angular_velocity);

template <int D>
const char* fault_of(const WorldDef<D>& def);
template <int D>
const char* fault_of(const CharacterDef<D>& def);
template <int D>
const char* fault_of(const BodyDef<D>& def);
// As a snapshot has it. Its numbers are finite.
template <int D>
const char* fault_of(const Dynamics<D>& dynamics);

}  // namespace graze::detail
