// Rotations and poses as matrices of doubles.
#pragma once

#include "math/trigonometry.hpp"
#include "math/vector.hpp"

namespace graze::detail {

// Turn<D> in doubles.
template <int D>
using DTurn = std::conditional_t<D == 2, double, DVec3>;

// A rotation, as the directions of the local axes.
template <int D>
struct Basis {
    DVec<D> axis[D];

    static constexpr Basis identity() {
        Basis basis{};
        for (int i = 0; i < D; ++i) basis.axis[i][i] = 1;
        return basis;
    }
    GRAZE_INLINE DVec<D> to_world(const DVec<D>& v) const {
        if constexpr (D == 2)
            return axis[0] * v[0] + axis[1] * v[1];
        else
            return axis[0] * v[0] + axis[1] * v[1] + axis[2] * v[2];
    }
    GRAZE_INLINE DVec<D> to_local(const DVec<D>& v) const {
        return per_axis<D>([&](int i) { return dot(axis[i], v); });
    }
    GRAZE_INLINE Basis to_world(const Basis& local) const {
        Basis result;
        for (int i = 0; i < D; ++i) result.axis[i] = to_world(local.axis[i]);
        return result;
    }
    GRAZE_INLINE Basis to_local(const Basis& world) const {
        Basis result;
        for (int i = 0; i < D; ++i) result.axis[i] = to_local(world.axis[i]);
        return result;
    }
};

template <int D>
bool is_right_handed(const Basis<D>& basis) {
    if constexpr (D == 2)
        return cross(basis.axis[0], basis.axis[1]) > 0;
    else
        return dot(cross(basis.axis[0], basis.axis[1]), basis.axis[2]) > 0;
}

inline Basis<2> basis_of_turn(double radians) {
    if (radians == 0) return Basis<2>::identity();
    const auto [sine, cosine] = sine_cosine(radians);
    return {{{cosine, sine}, {-sine, cosine}}};
}
Basis<3> basis_of_turn(const DVec3& turn);

// The quaternion may have any length but zero.
inline Basis<3> basis_of_quaternion(double x, double y, double z, double w) {
    const double s = 2 / (x * x + y * y + z * z + w * w);
    return {{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
             {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
             {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}}};
}

inline Basis<2> basis_of(float radians) {
    return basis_of_turn(widen(radians));
}
inline Basis<3> basis_of(const Quat& q) {
    return basis_of_quaternion(widen(q.x), widen(q.y), widen(q.z), widen(q.w));
}

// `rotation` followed by `turn` about world axes: an angle from -pi to pi, or a unit quaternion.
float turned(float rotation, double turn);
Quat turned(const Quat& rotation, const DVec3& turn);

// One turn that does what `first` and then `second` do.
inline double combined(double first, double second) {
    return first + second;
}
DVec3 combined(const DVec3& first, const DVec3& second);

// The shortest turn that takes one rotation to another.
double turn_between(float from, float to);
DVec3 turn_between(const Quat& from, const Quat& to);

// Whether a rotation may be used: finite, and not a zero quaternion.
inline bool is_valid_rotation(float radians) {
    return is_finite(radians);
}
inline bool is_valid_rotation(const Quat& q) {
    return is_finite(q) && !(q == Quat{0, 0, 0, 0});
}

template <int D>
struct Frame {
    DVec<D> origin;
    Basis<D> basis;

    static constexpr Frame identity() { return {{}, Basis<D>::identity()}; }
    GRAZE_INLINE DVec<D> to_world(const DVec<D>& point) const { return origin + basis.to_world(point); }
    GRAZE_INLINE DVec<D> to_local(const DVec<D>& point) const { return basis.to_local(point - origin); }
    GRAZE_INLINE Frame to_world(const Frame& local) const {
        return {to_world(local.origin), basis.to_world(local.basis)};
    }
    GRAZE_INLINE Frame to_local(const Frame& world) const {
        return {to_local(world.origin), basis.to_local(world.basis)};
    }
};

template <int D>
GRAZE_INLINE Frame<D> frame_of(const Vec<D>& position, const Rotation<D>& rotation) {
    return {widen(position), basis_of(rotation)};
}

// A rigid motion over fractions 0 to 1: `pivot` moves by `translation` while everything makes `turn` about it.
template <int D>
struct RigidMove {
    DVec<D> pivot{};
    DVec<D> translation{};
    DTurn<D> turn{};

    Frame<D> apply(const Frame<D>& start, double fraction) const {
        if (is_zero(turn)) return {start.origin + translation * fraction, start.basis};
        const Basis<D> spin = basis_of_turn(turn * fraction);
        return {pivot + translation * fraction + spin.to_world(start.origin - pivot), spin.to_world(start.basis)};
    }
};

}  // namespace graze::detail
