// Vector arithmetic for games. Products of floats are exact in doubles, so each answer is rounded about once.
#include "base/float_mode.hpp"
#include "math/frame.hpp"

namespace graze {

using namespace detail;

namespace {

template <class Work, class... Operands>
auto in_doubles(Work work, Operands... operands) {
    const StandardFloatMode mode;
    return narrow(work(widen(operands)...));
}

constexpr auto dot_product = [](const auto& a, const auto& b) { return detail::dot(a, b); };
constexpr auto cross_product = [](const auto& a, const auto& b) { return detail::cross(a, b); };
constexpr auto magnitude = [](const auto& v) { return detail::length(v); };
constexpr auto direction_of = [](const auto& v) { return normalize_or(v, v); };
constexpr auto between = [](const auto& a, const auto& b, double t) { return a * (1 - t) + b * t; };
constexpr auto along = [](const auto& origin, const auto& way, double distance) {
    return origin + direction_of(way) * distance;
};

}  // namespace

float dot(Vec2 a, Vec2 b) {
    return in_doubles(dot_product, a, b);
}
float dot(Vec3 a, Vec3 b) {
    return in_doubles(dot_product, a, b);
}

float cross(Vec2 a, Vec2 b) {
    return in_doubles(cross_product, a, b);
}
Vec3 cross(Vec3 a, Vec3 b) {
    return in_doubles(cross_product, a, b);
}

float length(Vec2 v) {
    return in_doubles(magnitude, v);
}
float length(Vec3 v) {
    return in_doubles(magnitude, v);
}

Vec2 normalized(Vec2 v) {
    return in_doubles(direction_of, v);
}
Vec3 normalized(Vec3 v) {
    return in_doubles(direction_of, v);
}

Vec2 lerp(Vec2 a, Vec2 b, float t) {
    return in_doubles(between, a, b, t);
}
Vec3 lerp(Vec3 a, Vec3 b, float t) {
    return in_doubles(between, a, b, t);
}

Quat operator*(Quat a, Quat b) {
    const StandardFloatMode mode;
    const DVec3 u = widen(Vec3{a.x, a.y, a.z}), v = widen(Vec3{b.x, b.y, b.z});
    const Vec3 axis = narrow(v * widen(a.w) + u * widen(b.w) + detail::cross(u, v));
    return {axis.x, axis.y, axis.z, narrow(widen(a.w) * widen(b.w) - detail::dot(u, v))};
}

Quat inverse(Quat rotation) {
    return {-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

Quat slerp(Quat a, Quat b, float t) {
    const StandardFloatMode mode;
    if (!is_valid_rotation(a) || !is_valid_rotation(b) || !is_finite(t)) return a;
    return turned(a, turn_between(a, b) * widen(t));
}

Pose2 blend(const Pose2& a, const Pose2& b, float t) {
    const StandardFloatMode mode;
    const bool turns = is_finite(a.rotation) && is_finite(b.rotation);
    const double turn = turns ? turn_between(a.rotation, b.rotation) * widen(t) : 0;
    return {lerp(a.position, b.position, t), t == 1 ? b.rotation : narrow(widen(a.rotation) + turn)};
}
Pose3 blend(const Pose3& a, const Pose3& b, float t) {
    return {lerp(a.position, b.position, t), slerp(a.rotation, b.rotation, t)};
}

Vec2 point_at(const Ray2& ray, float distance) {
    return in_doubles(along, ray.origin, ray.direction, distance);
}
Vec3 point_at(const Ray3& ray, float distance) {
    return in_doubles(along, ray.origin, ray.direction, distance);
}

}  // namespace graze
