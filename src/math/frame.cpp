#include "math/frame.hpp"

#include "base/assert.hpp"
#include "base/float_mode.hpp"

namespace graze::detail {

namespace {

struct Quaternion {
    DVec3 vector;
    double scalar;
};

Quaternion quaternion_of(const Quat& q) {
    return {{widen(q.x), widen(q.y), widen(q.z)}, widen(q.w)};
}

GRAZE_INLINE Quaternion quaternion_of_turn(const DVec3& turn) {
    const auto [sinc, cosine] = sinc_cosine(length_squared(turn) / 4);
    return {turn * (sinc / 2), cosine};
}

DVec3 turn_of(const Quaternion& q) {
    const double angle = 2 * angle_of(std::abs(q.scalar), length(q.vector));
    return normalize_or(q.vector, {}) * (q.scalar < 0 ? -angle : angle);
}

GRAZE_INLINE Quaternion product(const Quaternion& a, const Quaternion& b) {
    return {b.vector * a.scalar + a.vector * b.scalar + cross(a.vector, b.vector),
            a.scalar * b.scalar - dot(a.vector, b.vector)};
}

GRAZE_INLINE Quat unit_quat(const Quaternion& q) {
    const double squared = length_squared(q.vector) + q.scalar * q.scalar;
    // Near 1, a step of Newton's method is exact to far below a float's last bit.
    const double scale = std::abs(squared - 1) < 0x1p-20 ? 1.5 - squared / 2 : 1 / std::sqrt(squared);
    const Vec3 v = narrow(q.vector * scale);
    return {v.x, v.y, v.z, narrow(q.scalar * scale)};
}

}  // namespace

Basis<3> basis_of_turn(const DVec3& turn) {
    const Quaternion q = quaternion_of_turn(turn);
    return basis_of_quaternion(q.vector[0], q.vector[1], q.vector[2], q.scalar);
}

float turned(float rotation, double turn) {
    return narrow(wrap_angle(widen(rotation) + turn));
}

Quat turned(const Quat& rotation, const DVec3& turn) {
    GRAZE_ASSERT(is_valid_rotation(rotation) && is_finite(turn));
    return unit_quat(product(quaternion_of_turn(turn), quaternion_of(rotation)));
}

DVec3 combined(const DVec3& first, const DVec3& second) {
    if (is_zero(first) || is_zero(second)) return first + second;
    return turn_of(product(quaternion_of_turn(second), quaternion_of_turn(first)));
}

double turn_between(float from, float to) {
    return wrap_angle(widen(to) - widen(from));
}

DVec3 turn_between(const Quat& from, const Quat& to) {
    if (from == to) return {};
    const Quaternion start = quaternion_of(from);
    return turn_of(product(quaternion_of(to), {-start.vector, start.scalar}));
}

}  // namespace graze::detail

namespace graze {

using namespace detail;

Quat axis_angle(Vec3 axis, float radians) {
    const StandardFloatMode mode;
    if (!is_finite(axis) || !is_finite(radians)) return {axis.x, axis.y, axis.z, radians};  // refused where it is used
    return turned(Quat{}, normalize_or(widen(axis), {}) * widen(radians));
}

Vec2 rotate(float radians, Vec2 v) {
    const StandardFloatMode mode;
    if (!is_finite(radians)) return v * radians;
    return narrow(basis_of(radians).to_world(widen(v)));
}

Vec3 rotate(Quat rotation, Vec3 v) {
    const StandardFloatMode mode;
    return narrow(basis_of(rotation).to_world(widen(v)));
}

}  // namespace graze
