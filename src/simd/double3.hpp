// Three doubles at once, for kernels only: a vector, or one number for each of three edges or axes. AVX2 keeps them in
// one register. Everywhere else they are a DVec3, whose operations are the specification.
#pragma once

#include "math/vector.hpp"
#include "simd/float8.hpp"

GRAZE_KERNEL_BEGIN

#ifdef GRAZE_KERNEL_AVX2

struct Double3 {
    __m256d all;  // nothing reads the last lane
};

GRAZE_INLINE Double3 splat3(double value) {
    return {_mm256_set1_pd(value)};
}
GRAZE_INLINE Double3 widen3(float x, float y, float z) {
    return {_mm256_cvtps_pd(_mm_setr_ps(x, y, z, 0))};
}
template <int X, int Y, int Z>
GRAZE_INLINE Double3 widen3(const Quat& q) {
    return {_mm256_cvtps_pd(_mm_permute_ps(_mm_loadu_ps(&q.x), X | Y << 2 | Z << 4))};
}
GRAZE_INLINE Double3 mix3(Double3 x, Double3 y, Double3 z) {
    return {_mm256_blend_pd(_mm256_blend_pd(x.all, y.all, 2), z.all, 12)};
}
// Lane by lane, as one wide load of what was just stored in parts would stall.
GRAZE_INLINE Double3 join3(double x, double y, double z) {
    return mix3(splat3(x), splat3(y), splat3(z));
}
GRAZE_INLINE void store3(double (&to)[4], Double3 a) {
    _mm256_storeu_pd(to, a.all);
}
GRAZE_INLINE DVec3 split3(Double3 a) {
    const __m128d low = _mm256_castpd256_pd128(a.all);
    return {_mm_cvtsd_f64(low), _mm_cvtsd_f64(_mm_unpackhi_pd(low, low)),
            _mm_cvtsd_f64(_mm256_extractf128_pd(a.all, 1))};
}
GRAZE_INLINE Double3 after(Double3 a) {
    return {_mm256_permute4x64_pd(a.all, 0x09)};
}
GRAZE_INLINE Double3 before(Double3 a) {
    return {_mm256_permute4x64_pd(a.all, 0x52)};
}

GRAZE_INLINE Double3 operator+(Double3 a, Double3 b) {
    return {_mm256_add_pd(a.all, b.all)};
}
GRAZE_INLINE Double3 operator-(Double3 a, Double3 b) {
    return {_mm256_sub_pd(a.all, b.all)};
}
GRAZE_INLINE Double3 operator-(Double3 a) {
    return {_mm256_xor_pd(_mm256_set1_pd(-0.0), a.all)};
}
GRAZE_INLINE Double3 operator*(Double3 a, Double3 b) {
    return {_mm256_mul_pd(a.all, b.all)};
}
GRAZE_INLINE Double3 operator/(Double3 a, Double3 b) {
    return {_mm256_div_pd(a.all, b.all)};
}
GRAZE_INLINE Double3 abs3(Double3 a) {
    return {_mm256_andnot_pd(_mm256_set1_pd(-0.0), a.all)};
}
GRAZE_INLINE Double3 sqrt3(Double3 a) {
    return {_mm256_sqrt_pd(a.all)};
}
GRAZE_INLINE Double3 min3(Double3 a, Double3 b) {
    return {_mm256_min_pd(b.all, a.all)};
}
GRAZE_INLINE Double3 max3(Double3 a, Double3 b) {
    return {_mm256_max_pd(b.all, a.all)};
}
GRAZE_INLINE Double3 copysign3(Double3 size, Double3 sign) {
    return {_mm256_or_pd(abs3(size).all, _mm256_and_pd(_mm256_set1_pd(-0.0), sign.all))};
}
GRAZE_INLINE unsigned lanes_above(Double3 a, Double3 b) {
    return static_cast<unsigned>(_mm256_movemask_pd(_mm256_cmp_pd(a.all, b.all, _CMP_GT_OQ))) & 7;
}
GRAZE_INLINE Double3 if_above(Double3 a, Double3 b, Double3 yes, Double3 no) {
    return {_mm256_blendv_pd(no.all, yes.all, _mm256_cmp_pd(a.all, b.all, _CMP_GT_OQ))};
}

#else

struct Double3 {
    DVec3 all;
};

template <class F>
GRAZE_INLINE Double3 per_third(F value) {
    return {per_axis<3>(value)};
}

GRAZE_INLINE Double3 splat3(double value) {
    return {splat<3>(value)};
}
GRAZE_INLINE Double3 join3(double x, double y, double z) {
    return {{x, y, z}};
}
GRAZE_INLINE Double3 widen3(float x, float y, float z) {
    return {{widen(x), widen(y), widen(z)}};
}
// Three of the quaternion's four numbers.
template <int X, int Y, int Z>
GRAZE_INLINE Double3 widen3(const Quat& q) {
    const float all[] = {q.x, q.y, q.z, q.w};
    return widen3(all[X], all[Y], all[Z]);
}
// One lane of each.
GRAZE_INLINE Double3 mix3(const Double3& x, const Double3& y, const Double3& z) {
    return join3(x.all[0], y.all[1], z.all[2]);
}
// The last place is spare.
GRAZE_INLINE void store3(double (&to)[4], const Double3& a) {
    to[0] = a.all[0], to[1] = a.all[1], to[2] = a.all[2];
}
GRAZE_INLINE DVec3 split3(const Double3& a) {
    return a.all;
}
// In each lane, the next lane's number, or the last one's, round and round.
GRAZE_INLINE Double3 after(const Double3& a) {
    return join3(a.all[1], a.all[2], a.all[0]);
}
GRAZE_INLINE Double3 before(const Double3& a) {
    return join3(a.all[2], a.all[0], a.all[1]);
}

GRAZE_INLINE Double3 operator+(const Double3& a, const Double3& b) {
    return {a.all + b.all};
}
GRAZE_INLINE Double3 operator-(const Double3& a, const Double3& b) {
    return {a.all - b.all};
}
GRAZE_INLINE Double3 operator-(const Double3& a) {
    return {-a.all};
}
GRAZE_INLINE Double3 operator*(const Double3& a, const Double3& b) {
    return {multiply(a.all, b.all)};
}
GRAZE_INLINE Double3 operator/(const Double3& a, const Double3& b) {
    return per_third([&](int i) { return a.all[i] / b.all[i]; });
}
GRAZE_INLINE Double3 abs3(const Double3& a) {
    return {absolute(a.all)};
}
GRAZE_INLINE Double3 sqrt3(const Double3& a) {
    return per_third([&](int i) { return std::sqrt(a.all[i]); });
}
// Both give `a` if the two are equal or if one is NaN.
GRAZE_INLINE Double3 min3(const Double3& a, const Double3& b) {
    return {lowest(a.all, b.all)};
}
GRAZE_INLINE Double3 max3(const Double3& a, const Double3& b) {
    return {highest(a.all, b.all)};
}
GRAZE_INLINE Double3 copysign3(const Double3& size, const Double3& sign) {
    return per_third([&](int i) { return std::copysign(size.all[i], sign.all[i]); });
}
// Bit i is set if lane i of `a` is the greater.
GRAZE_INLINE unsigned lanes_above(const Double3& a, const Double3& b) {
    return unsigned{a.all[0] > b.all[0]} | unsigned{a.all[1] > b.all[1]} << 1 | unsigned{a.all[2] > b.all[2]} << 2;
}
GRAZE_INLINE Double3 if_above(const Double3& a, const Double3& b, const Double3& yes, const Double3& no) {
    return per_third([&](int i) { return a.all[i] > b.all[i] ? yes.all[i] : no.all[i]; });
}

#endif

GRAZE_INLINE Double3 join3(const DVec3& v) {
    return join3(v[0], v[1], v[2]);
}
GRAZE_INLINE Double3 operator*(const Double3& a, double s) {
    return a * splat3(s);
}
GRAZE_INLINE Double3 highest_in_all(const Double3& a) {
    return max3(max3(a, after(a)), before(a));
}

GRAZE_KERNEL_END
