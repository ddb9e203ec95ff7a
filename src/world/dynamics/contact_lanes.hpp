// Vectors, turns and bodies, eight at a time and in either dimension. For the contact kernel only.
#pragma once

#include "simd/vec3x8.hpp"
#include "world/dynamics/contact_kernel.hpp"

// Loops over a contact's points must unroll, or their vectors stay in memory.
#if defined(__GNUC__) && !defined(GRAZE_KERNEL_SCALAR)
#define GRAZE_UNROLL _Pragma("GCC unroll 10")
#else
#define GRAZE_UNROLL
#endif

GRAZE_KERNEL_BEGIN

struct Vec2x8 {
    Float8 x, y;
};

GRAZE_INLINE Vec2x8 operator+(const Vec2x8& a, const Vec2x8& b) {
    return {a.x + b.x, a.y + b.y};
}
GRAZE_INLINE Vec2x8 operator-(const Vec2x8& a, const Vec2x8& b) {
    return {a.x - b.x, a.y - b.y};
}
GRAZE_INLINE Vec2x8 operator*(const Vec2x8& a, Float8 s) {
    return {a.x * s, a.y * s};
}
GRAZE_INLINE Float8 dot(const Vec2x8& a, const Vec2x8& b) {
    return a.x * b.x + a.y * b.y;
}
GRAZE_INLINE Float8 dot(Float8 a, Float8 b) {
    return a * b;
}
GRAZE_INLINE Float8 cross(const Vec2x8& a, const Vec2x8& b) {
    return a.x * b.y - a.y * b.x;
}
GRAZE_INLINE Vec2x8 cross(Float8 turn, const Vec2x8& arm) {
    return {-(turn * arm.y), turn * arm.x};
}

struct Symmetric8 {
    Float8 xx, yy, zz, yz, zx, xy;
};
GRAZE_INLINE Vec3x8 operator*(const Symmetric8& m, const Vec3x8& v) {
    return {m.xx * v.x + m.xy * v.y + m.zx * v.z, m.xy * v.x + m.yy * v.y + m.yz * v.z,
            m.zx * v.x + m.yz * v.y + m.zz * v.z};
}
// No axis is turned more easily than this says.
GRAZE_INLINE Float8 trace_of(const Symmetric8& m) {
    return m.xx + m.yy + m.zz;
}
GRAZE_INLINE Float8 trace_of(Float8 m) {
    return m;
}

// Lane i of each of the four comes from `base + index[i] * stride`.
struct Quad8 {
    Float8 x, y, z, w;
};
GRAZE_INLINE Quad8 gather_quads(const float* base, const std::uint32_t* index, std::size_t stride) {
    const auto row = [&](int i) { return load_halves(base + index[i] * stride, base + index[i + 4] * stride); };
    Quad8 quads{row(0), row(1), row(2), row(3)};
    transpose_halves(quads.x, quads.y, quads.z, quads.w);
    return quads;
}
GRAZE_INLINE void scatter_quads(float* base, const std::uint32_t* index, std::size_t stride, Quad8 quads) {
    transpose_halves(quads.x, quads.y, quads.z, quads.w);
    const auto put = [&](int i, const Float8& row) {
        store_halves(base + index[i] * stride, base + index[i + 4] * stride, row);
    };
    put(0, quads.x), put(1, quads.y), put(2, quads.z), put(3, quads.w);
}

// `Count` floats in a row from each of eight records, which are read and written four at a time.
template <std::size_t Count>
struct Fields {
    static constexpr std::size_t quads = (Count + 3) / 4;
    Float8 all[4 * quads];

    GRAZE_INLINE void gather(const float* base, const std::uint32_t* index, std::size_t stride) {
        GRAZE_UNROLL
        for (std::size_t i = 0; i < 4 * quads; i += 4) {
            const Quad8 quad = gather_quads(base + i, index, stride);
            all[i] = quad.x, all[i + 1] = quad.y, all[i + 2] = quad.z, all[i + 3] = quad.w;
        }
    }
    GRAZE_INLINE void scatter(float* base, const std::uint32_t* index, std::size_t stride) const {
        GRAZE_UNROLL
        for (std::size_t i = 0; i < 4 * quads; i += 4)
            scatter_quads(base + i, index, stride, {all[i], all[i + 1], all[i + 2], all[i + 3]});
    }

    GRAZE_INLINE void get(std::size_t at, Float8& value) const { value = all[at]; }
    GRAZE_INLINE void get(std::size_t at, Vec2x8& v) const { v = {all[at], all[at + 1]}; }
    GRAZE_INLINE void get(std::size_t at, Vec3x8& v) const { v = {all[at], all[at + 1], all[at + 2]}; }
    GRAZE_INLINE void put(std::size_t at, const Float8& value) { all[at] = value; }
    GRAZE_INLINE void put(std::size_t at, const Vec2x8& v) { all[at] = v.x, all[at + 1] = v.y; }
    GRAZE_INLINE void put(std::size_t at, const Vec3x8& v) { all[at] = v.x, all[at + 1] = v.y, all[at + 2] = v.z; }
};

template <int D>
struct Lanes;

template <>
struct Lanes<2> {
    using Vector = Vec2x8;
    using Turn = Float8;
    struct Motion {
        Vector linear;
        Turn angular;
    };
    struct Inverse {
        Float8 mass, inertia;
    };

    GRAZE_INLINE static Motion gather(const float* base, const std::uint32_t* index) {
        const Quad8 q = gather_quads(base, index, 1);
        return {{q.x, q.y}, q.z};
    }
    GRAZE_INLINE static void scatter(float* base, const std::uint32_t* index, const Motion& m) {
        scatter_quads(base, index, 1, {m.linear.x, m.linear.y, m.angular, splat8(0)});
    }
    GRAZE_INLINE static Inverse gather_inverse(const float* base, const std::uint32_t* index) {
        const Quad8 q = gather_quads(base, index, 1);
        return {q.x, q.y};
    }
};

template <>
struct Lanes<3> {
    using Vector = Vec3x8;
    using Turn = Vec3x8;
    struct Motion {
        Vector linear;
        Turn angular;
    };
    struct Inverse {
        Float8 mass;
        Symmetric8 inertia;
    };

    GRAZE_INLINE static Vector vector_of(const Quad8& q) { return {q.x, q.y, q.z}; }
    GRAZE_INLINE static Motion gather(const float* base, const std::uint32_t* index) {
        return {vector_of(gather_quads(base, index, 1)), vector_of(gather_quads(base + 4, index, 1))};
    }
    GRAZE_INLINE static void scatter(float* base, const std::uint32_t* index, const Motion& m) {
        scatter_quads(base, index, 1, {m.linear.x, m.linear.y, m.linear.z, splat8(0)});
        scatter_quads(base + 4, index, 1, {m.angular.x, m.angular.y, m.angular.z, splat8(0)});
    }
    GRAZE_INLINE static Inverse gather_inverse(const float* base, const std::uint32_t* index) {
        const Quad8 first = gather_quads(base, index, 1), second = gather_quads(base + 4, index, 1);
        return {first.x, {first.y, first.z, first.w, second.x, second.y, second.z}};
    }
};

// 0 for what is not above 0, so that a lane that cannot move gets no impulse.
GRAZE_INLINE Float8 inverse_or_zero(Float8 a) {
    return select(a > splat8(0), splat8(1) / a, splat8(0));
}

// `v`, cut to a length of at most `limit`.
GRAZE_INLINE Float8 clamped(Float8 v, Float8 limit) {
    return min8(max8(v, -limit), limit);
}
GRAZE_INLINE Vec3x8 clamped(const Vec3x8& v, Float8 limit) {
    const Float8 size = sqrt8(dot(v, v));
    return v * select(size > limit, limit / size, splat8(1));
}

GRAZE_KERNEL_END
