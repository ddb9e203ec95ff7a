// Vector arithmetic for games. Products of floats are exact in doubles, so each answer is rounded about once.
#include "base/float_mode.hpp"
#include "math/vector.hpp"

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

Vec2 point_at(const Ray2& ray, float distance) {
    return in_doubles(along, ray.origin, ray.direction, distance);
}
Vec3 point_at(const Ray3& ray, float distance) {
    return in_doubles(along, ray.origin, ray.direction, distance);
}

}  // namespace graze
