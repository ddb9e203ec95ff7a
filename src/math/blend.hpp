// Poses between two others.
#pragma once

#include "math/frame.hpp"

namespace graze::detail {

// Angles blend the short way round. Quaternions blend along their chord, as most games draw them.

inline Basis<2> basis_between(float from, float to, double blend) {
    return basis_of_turn(widen(from) + (from == to ? 0 : turn_between(from, to) * blend));
}

inline double dot_of(const Quat& a, const Quat& b) {
    return widen(a.x) * widen(b.x) + widen(a.y) * widen(b.y) + widen(a.z) * widen(b.z) + widen(a.w) * widen(b.w);
}

// Both are of about one length.
inline Basis<3> basis_between(const Quat& from, const Quat& to, double blend) {
    const double side = dot_of(from, to) < 0 ? -1 : 1;
    const auto mix = [&](float a, float b) { return widen(a) + (side * widen(b) - widen(a)) * blend; };
    return basis_of_quaternion(mix(from.x, to.x), mix(from.y, to.y), mix(from.z, to.z), mix(from.w, to.w));
}

template <int D>
GRAZE_INLINE Frame<D> frame_between(const Pose<D>& from, const Pose<D>& to, double blend) {
    return {widen(from.position) + (widen(to.position) - widen(from.position)) * blend,
            basis_between(from.rotation, to.rotation, blend)};
}

// At most how far a point at distance 1 from the origin strays from its chord while one rotation blends into another.
double bulge_between(float from, float to);
double bulge_between(const Quat& from, const Quat& to);

// `to`, with the length of `from` if it is a quaternion.
inline float to_blend_with(float /*from*/, float to) {
    return to;
}
Quat to_blend_with(const Quat& from, const Quat& to);

float rotation_of(const Basis<2>& basis);
Quat rotation_of(const Basis<3>& basis);

template <int D>
Pose<D> pose_of(const Frame<D>& frame) {
    return {narrow(frame.origin), rotation_of(frame.basis)};
}

}  // namespace graze::detail
