// What a world may not hold, whether it comes from a call, a snapshot or a baked level.
#pragma once

#include "collide/placed.hpp"
#include "graze/world.hpp"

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

}  // namespace graze::detail
