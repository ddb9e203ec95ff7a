// One box in two vector registers. Compilers turn the same sums on plain floats into branches that cannot be predicted.
// Every back end gives the same bits for finite numbers.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/min_max.hpp"
#include "graze/math.hpp"
#include "simd/platform.hpp"

#if GRAZE_X64
#include <emmintrin.h>
#elif GRAZE_SIMD128
#include <wasm_simd128.h>
#endif

namespace graze::detail {

// A point or a direction in the first D lanes. The others hold anything.
template <int D>
struct Vec4 {
#if GRAZE_X64
    __m128 all;

    GRAZE_INLINE static Vec4 of(const Vec<D>& a) {
        const __m128 two = _mm_castsi128_ps(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(&a)));
        return {D == 2 ? two : _mm_movelh_ps(two, _mm_set_ss(a[D - 1]))};
    }
    GRAZE_INLINE static Vec4 splat(float a) {
        return {_mm_set1_ps(a)};
    }
    GRAZE_INLINE float first() const {
        return _mm_cvtss_f32(all);
    }

    GRAZE_INLINE friend Vec4 operator+(Vec4 a, Vec4 b) {
        return {_mm_add_ps(a.all, b.all)};
    }
    GRAZE_INLINE friend Vec4 operator-(Vec4 a, Vec4 b) {
        return {_mm_sub_ps(a.all, b.all)};
    }
    GRAZE_INLINE friend Vec4 operator*(Vec4 a, Vec4 b) {
        return {_mm_mul_ps(a.all, b.all)};
    }
    GRAZE_INLINE friend Vec4 operator/(Vec4 a, Vec4 b) {
        return {_mm_div_ps(a.all, b.all)};
    }
    GRAZE_INLINE friend Vec4 lowest(Vec4 a, Vec4 b) {
        return {_mm_min_ps(a.all, b.all)};
    }
    GRAZE_INLINE friend Vec4 highest(Vec4 a, Vec4 b) {
        return {_mm_max_ps(a.all, b.all)};
    }
    GRAZE_INLINE friend Vec4 absolute(Vec4 a) {
        return {_mm_andnot_ps(_mm_set1_ps(-0.0f), a.all)};
    }
    // Of a vector in 3D, whose lanes become y, z, x.
    GRAZE_INLINE friend Vec4 cycled(Vec4 a) {
        return {_mm_shuffle_ps(a.all, a.all, 0xc9)};
    }
    // In every lane.
    GRAZE_INLINE friend Vec4 top(Vec4 a) {
        const __m128 both = _mm_max_ps(_mm_shuffle_ps(a.all, a.all, 0), _mm_shuffle_ps(a.all, a.all, 0x55));
        return {D == 2 ? both : _mm_max_ps(both, _mm_shuffle_ps(a.all, a.all, 0xaa))};
    }
    // Whether a <= b and c <= d on every axis.
    GRAZE_INLINE friend bool are_in_order(Vec4 a, Vec4 b, Vec4 c, Vec4 d) {
        const __m128 wrong = _mm_or_ps(_mm_cmplt_ps(b.all, a.all), _mm_cmplt_ps(d.all, c.all));
        return (_mm_movemask_ps(wrong) & ((1 << D) - 1)) == 0;
    }
#elif GRAZE_SIMD128
    v128_t all;

    GRAZE_INLINE static Vec4 of(const Vec<D>& a) {
        const v128_t two = wasm_v128_load64_zero(&a);
        return {D == 2 ? two : wasm_f32x4_replace_lane(two, 2, a[D - 1])};
    }
    GRAZE_INLINE static Vec4 splat(float a) {
        return {wasm_f32x4_splat(a)};
    }
    GRAZE_INLINE float first() const {
        return wasm_f32x4_extract_lane(all, 0);
    }

    GRAZE_INLINE friend Vec4 operator+(Vec4 a, Vec4 b) {
        return {wasm_f32x4_add(a.all, b.all)};
    }
    GRAZE_INLINE friend Vec4 operator-(Vec4 a, Vec4 b) {
        return {wasm_f32x4_sub(a.all, b.all)};
    }
    GRAZE_INLINE friend Vec4 operator*(Vec4 a, Vec4 b) {
        return {wasm_f32x4_mul(a.all, b.all)};
    }
    GRAZE_INLINE friend Vec4 operator/(Vec4 a, Vec4 b) {
        return {wasm_f32x4_div(a.all, b.all)};
    }
    GRAZE_INLINE friend Vec4 lowest(Vec4 a, Vec4 b) {
        return {wasm_f32x4_pmin(b.all, a.all)};
    }
    GRAZE_INLINE friend Vec4 highest(Vec4 a, Vec4 b) {
        return {wasm_f32x4_pmax(b.all, a.all)};
    }
    GRAZE_INLINE friend Vec4 absolute(Vec4 a) {
        return {wasm_f32x4_abs(a.all)};
    }
    GRAZE_INLINE friend Vec4 cycled(Vec4 a) {
        return {wasm_i32x4_shuffle(a.all, a.all, 1, 2, 0, 3)};
    }
    GRAZE_INLINE friend Vec4 top(Vec4 a) {
        const Vec4 x{wasm_i32x4_shuffle(a.all, a.all, 0, 0, 0, 0)}, y{wasm_i32x4_shuffle(a.all, a.all, 1, 1, 1, 1)};
        return D == 2 ? highest(x, y) : highest(highest(x, y), Vec4{wasm_i32x4_shuffle(a.all, a.all, 2, 2, 2, 2)});
    }
    GRAZE_INLINE friend bool are_in_order(Vec4 a, Vec4 b, Vec4 c, Vec4 d) {
        const v128_t wrong = wasm_v128_or(wasm_f32x4_lt(b.all, a.all), wasm_f32x4_lt(d.all, c.all));
        return (wasm_i32x4_bitmask(wrong) & ((1 << D) - 1)) == 0;
    }
#else
    Vec<D> all;

    template <class F>
    GRAZE_INLINE static Vec4 per_lane(F value) {
        Vec4 result;
        for (int i = 0; i < D; ++i) result.all[i] = value(i);
        return result;
    }
    GRAZE_INLINE static Vec4 of(const Vec<D>& a) {
        return {a};
    }
    GRAZE_INLINE static Vec4 splat(float a) {
        return per_lane([&](int) { return a; });
    }
    GRAZE_INLINE float first() const {
        return all.x;
    }

    GRAZE_INLINE friend Vec4 operator+(Vec4 a, Vec4 b) {
        return {a.all + b.all};
    }
    GRAZE_INLINE friend Vec4 operator-(Vec4 a, Vec4 b) {
        return {a.all - b.all};
    }
    GRAZE_INLINE friend Vec4 operator*(Vec4 a, Vec4 b) {
        return per_lane([&](int i) { return a.all[i] * b.all[i]; });
    }
    GRAZE_INLINE friend Vec4 operator/(Vec4 a, Vec4 b) {
        return per_lane([&](int i) { return a.all[i] / b.all[i]; });
    }
    GRAZE_INLINE friend Vec4 lowest(Vec4 a, Vec4 b) {
        return per_lane([&](int i) { return min_of(b.all[i], a.all[i]); });
    }
    GRAZE_INLINE friend Vec4 highest(Vec4 a, Vec4 b) {
        return per_lane([&](int i) { return max_of(b.all[i], a.all[i]); });
    }
    GRAZE_INLINE friend Vec4 absolute(Vec4 a) {
        return per_lane([&](int i) { return std::abs(a.all[i]); });
    }
    GRAZE_INLINE friend Vec4 cycled(Vec4 a) {
        return per_lane([&](int i) { return a.all[(i + 1) % D]; });
    }
    GRAZE_INLINE friend Vec4 top(Vec4 a) {
        return splat(max_of(max_of(a.all.x, a.all.y), a.all[D - 1]));
    }
    GRAZE_INLINE friend bool are_in_order(Vec4 a, Vec4 b, Vec4 c, Vec4 d) {
        int right = 1;
        for (int i = 0; i < D; ++i) right &= int{a.all[i] <= b.all[i]} & int{c.all[i] <= d.all[i]};
        return right != 0;
    }
#endif

    GRAZE_INLINE friend Vec4 operator*(Vec4 a, float b) {
        return a * splat(b);
    }
};

template <int D>
struct Box4 {
    Vec4<D> min, max;

    GRAZE_INLINE static Box4 load(const Aabb<D>& box) {
#if GRAZE_X64
        const auto* numbers = reinterpret_cast<const float*>(&box);
        const __m128 head = _mm_loadu_ps(numbers), tail = _mm_loadu_ps(numbers + 2 * D - 4);
        return {{head}, {_mm_shuffle_ps(tail, tail, D == 2 ? 0xee : 0xf9)}};
#elif GRAZE_SIMD128
        const auto* numbers = reinterpret_cast<const float*>(&box);
        const v128_t head = wasm_v128_load(numbers), tail = wasm_v128_load(numbers + 2 * D - 4);
        return {{head}, {wasm_i32x4_shuffle(tail, tail, 4 - D, 5 - D, 3, 3)}};
#else
        return {{box.min}, {box.max}};
#endif
    }
    GRAZE_INLINE void store(Aabb<D>& box) const {
#if GRAZE_X64
        auto* numbers = reinterpret_cast<float*>(&box);
        if constexpr (D == 2) {
            _mm_storeu_ps(numbers, _mm_movelh_ps(min.all, max.all));
        } else {
            _mm_storeu_ps(numbers, min.all);
            _mm_storeu_ps(numbers + 2, _mm_shuffle_ps(_mm_shuffle_ps(min.all, max.all, 0x0a), max.all, 0x98));
        }
#elif GRAZE_SIMD128
        auto* numbers = reinterpret_cast<float*>(&box);
        if constexpr (D == 2) {
            wasm_v128_store(numbers, wasm_i64x2_shuffle(min.all, max.all, 0, 2));
        } else {
            wasm_v128_store(numbers, min.all);
            wasm_v128_store(numbers + 2, wasm_i32x4_shuffle(min.all, max.all, 2, 4, 5, 6));
        }
#else
        box = {min.all, max.all};
#endif
    }

    GRAZE_INLINE bool contains(const Box4& other) const {
        return are_in_order(min, other.min, other.max, max);
    }
};

template <int D>
GRAZE_INLINE bool meet(const Aabb<D>& a, const Aabb<D>& b) {
    const Box4<D> first = Box4<D>::load(a), second = Box4<D>::load(b);
#if GRAZE_X64
    if constexpr (D == 2)
        return _mm_movemask_ps(_mm_cmplt_ps(_mm_movehl_ps(first.min.all, second.min.all),
                                            _mm_movelh_ps(first.min.all, second.min.all))) == 0;
#endif
    return are_in_order(first.min, second.max, second.min, first.max);
}

}  // namespace graze::detail
