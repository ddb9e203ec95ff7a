// Sums in floats, for lengths that are relative to a body. They spare the hottest loops their conversions.
#pragma once

#include <cstdint>

#include "base/bits_as.hpp"
#include "math/frame.hpp"

namespace graze::detail::single {

// Unlike `narrow`, it lets what is too large become infinite. GCC 12 would skip it if the result were widened again
// in the same function.
GRAZE_INLINE float rounded(double a) {
    return static_cast<float>(a);
}
GRAZE_INLINE Vec2 rounded(const DVec2& a) {
    return {rounded(a[0]), rounded(a[1])};
}
GRAZE_INLINE Vec3 rounded(const DVec3& a) {
    return {rounded(a[0]), rounded(a[1]), rounded(a[2])};
}

// `?:`, with no branch for what cannot be predicted.
GRAZE_INLINE float pick(bool first, float a, float b) {
    const std::uint32_t mask = 0u - static_cast<std::uint32_t>(first);
    return bits_as<float>((bits_as<std::uint32_t>(a) & mask) | (bits_as<std::uint32_t>(b) & ~mask));
}

GRAZE_INLINE float dot(float a, float b) {
    return a * b;
}
GRAZE_INLINE float dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
GRAZE_INLINE float dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
GRAZE_INLINE Vec2 cross(float turn, Vec2 arm) {
    return {-turn * arm.y, turn * arm.x};
}
GRAZE_INLINE Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
GRAZE_INLINE float length(float a) {
    return std::abs(a);
}
template <int D>
GRAZE_INLINE float length(Vec<D> a) {
    return std::sqrt(single::dot(a, a));
}
template <int D>
GRAZE_INLINE Vec<D> flatten(Vec<D> a, Vec<D> normal) {
    return a - normal * single::dot(a, normal);
}

}  // namespace graze::detail::single
