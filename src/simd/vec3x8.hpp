// Eight vectors at once, for kernels only.
#pragma once

#include "math/vector.hpp"
#include "simd/float8.hpp"

GRAZE_KERNEL_BEGIN

// Or these would hide the ones for doubles from the kernels.
using detail::cross, detail::dot;

struct Vec3x8 {
    Float8 x, y, z;
};

GRAZE_INLINE Vec3x8 splat8(const DVec3& v) {
    return {splat8(static_cast<float>(v[0])), splat8(static_cast<float>(v[1])), splat8(static_cast<float>(v[2]))};
}

GRAZE_INLINE Vec3x8 operator+(const Vec3x8& a, const Vec3x8& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
GRAZE_INLINE Vec3x8 operator-(const Vec3x8& a, const Vec3x8& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
GRAZE_INLINE Vec3x8 operator*(const Vec3x8& a, Float8 s) {
    return {a.x * s, a.y * s, a.z * s};
}
GRAZE_INLINE Float8 dot(const Vec3x8& a, const Vec3x8& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
GRAZE_INLINE Vec3x8 cross(const Vec3x8& a, const Vec3x8& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
GRAZE_INLINE Vec3x8 select(Mask8 mask, const Vec3x8& yes, const Vec3x8& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}
GRAZE_INLINE Float8 largest8(const Vec3x8& a) {
    return max8(max8(abs8(a.x), abs8(a.y)), abs8(a.z));
}

GRAZE_KERNEL_END
