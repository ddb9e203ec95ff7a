// How a dynamic body resists being turned.
#pragma once

#include "world/store/body.hpp"

namespace graze::detail {

// From an angular velocity to an angular momentum, or back. In 3D it is symmetric.
template <int D>
using Tensor = std::conditional_t<D == 2, double, Basis<3>>;

GRAZE_INLINE double times(double tensor, double turn) {
    return tensor * turn;
}
GRAZE_INLINE DVec3 times(const Basis<3>& tensor, const DVec3& turn) {
    return tensor.to_world(turn);
}

// So that turns have a dot product in either dimension.
GRAZE_INLINE double dot(double a, double b) {
    return a * b;
}

// Works out the centre of mass and the inertia that the game has not given. Call it whenever a dynamic body gets a
// shape.
template <int D>
void spread_mass(const Shape<D>& shape, Dynamics<D>& dynamics);

// As spread_mass for a dynamic body. Any other keeps only what the game has given, so that its page can stay blank.
template <int D>
void refresh_mass(const Collider<D>& collider, Dynamics<D>& dynamics) {
    if (collider.motion == Motion::dynamic) return spread_mass(collider.shape, dynamics);
    if (!dynamics.center_is_given) dynamics.center_of_mass = {};
    if (!dynamics.inertia_is_given) dynamics.inertia = {};
}

// What a dynamic body turns about, in its own frame: its centre of mass, or its origin if contacts cannot turn it.
template <int D>
GRAZE_INLINE DVec<D> pivot_of(const Dynamics<D>& dynamics) {
    return dynamics.can_turn() ? widen(dynamics.center_of_mass) : DVec<D>{};
}

// The part of a turn that contacts can change.
GRAZE_INLINE double free_part(const Dynamics<2>& dynamics, double turn) {
    return dynamics.can_turn() ? turn : 0;
}
GRAZE_INLINE DVec3 free_part(const Dynamics<3>& dynamics, const DVec3& turn) {
    if (!dynamics.can_turn()) return {};
    return per_axis<3>([&](int axis) { return dynamics.is_locked(axis) ? 0 : turn[axis]; });
}

inline Basis<3> own_inertia_of(const Dynamics<3>& dynamics) {
    const auto moment = [&](int i) { return widen(dynamics.inertia[i]) * widen(dynamics.mass); };
    return {{{moment(0), moment(5), moment(4)}, {moment(5), moment(1), moment(3)}, {moment(4), moment(3), moment(2)}}};
}

// Along the world's axes, of a body that is turned by `basis`. The inverse is zero about every locked axis.
template <int D>
Tensor<D> inertia_of(const Dynamics<D>& dynamics, const Basis<D>& basis);
template <int D>
Tensor<D> inverse_inertia_of(const Dynamics<D>& dynamics, const Basis<D>& basis);

// The angular velocity after `dt` with no torque, by Euler's equations. A body with a locked axis keeps its own.
DVec3 precessed(const Dynamics<3>& dynamics, const Quat& rotation, const DVec3& spin, double dt);

}  // namespace graze::detail
