// Float8 on SSE2. Include simd/float8.hpp instead.
#pragma once

#include <emmintrin.h>

GRAZE_KERNEL_BEGIN

struct Float8 {
    __m128 low, high;
};
struct Mask8 {
    __m128 low, high;
};

GRAZE_INLINE Float8 splat8(float value) {
    return {_mm_set1_ps(value), _mm_set1_ps(value)};
}
GRAZE_INLINE Float8 load8(const float* from) {
    return {_mm_loadu_ps(from), _mm_loadu_ps(from + 4)};
}
GRAZE_INLINE Float8 load8(const std::uint8_t* from) {
    const __m128i zero = _mm_setzero_si128();
    const __m128i words = _mm_unpacklo_epi8(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(from)), zero);
    return {_mm_cvtepi32_ps(_mm_unpacklo_epi16(words, zero)), _mm_cvtepi32_ps(_mm_unpackhi_epi16(words, zero))};
}
GRAZE_INLINE void store8(float* to, Float8 a) {
    _mm_storeu_ps(to, a.low);
    _mm_storeu_ps(to + 4, a.high);
}

GRAZE_INLINE Float8 operator+(Float8 a, Float8 b) {
    return {_mm_add_ps(a.low, b.low), _mm_add_ps(a.high, b.high)};
}
GRAZE_INLINE Float8 operator-(Float8 a, Float8 b) {
    return {_mm_sub_ps(a.low, b.low), _mm_sub_ps(a.high, b.high)};
}
GRAZE_INLINE Float8 operator*(Float8 a, Float8 b) {
    return {_mm_mul_ps(a.low, b.low), _mm_mul_ps(a.high, b.high)};
}
GRAZE_INLINE Float8 operator/(Float8 a, Float8 b) {
    return {_mm_div_ps(a.low, b.low), _mm_div_ps(a.high, b.high)};
}
GRAZE_INLINE Float8 operator-(Float8 a) {
    return {_mm_xor_ps(_mm_set1_ps(-0.0f), a.low), _mm_xor_ps(_mm_set1_ps(-0.0f), a.high)};
}
GRAZE_INLINE Float8 abs8(Float8 a) {
    return {_mm_andnot_ps(_mm_set1_ps(-0.0f), a.low), _mm_andnot_ps(_mm_set1_ps(-0.0f), a.high)};
}
GRAZE_INLINE Float8 sqrt8(Float8 a) {
    return {_mm_sqrt_ps(a.low), _mm_sqrt_ps(a.high)};
}
GRAZE_INLINE Float8 min8(Float8 a, Float8 b) {
    return {_mm_min_ps(a.low, b.low), _mm_min_ps(a.high, b.high)};
}
GRAZE_INLINE Float8 max8(Float8 a, Float8 b) {
    return {_mm_max_ps(a.low, b.low), _mm_max_ps(a.high, b.high)};
}

GRAZE_INLINE Mask8 operator<(Float8 a, Float8 b) {
    return {_mm_cmplt_ps(a.low, b.low), _mm_cmplt_ps(a.high, b.high)};
}
GRAZE_INLINE Mask8 operator<=(Float8 a, Float8 b) {
    return {_mm_cmple_ps(a.low, b.low), _mm_cmple_ps(a.high, b.high)};
}
GRAZE_INLINE Mask8 operator==(Float8 a, Float8 b) {
    return {_mm_cmpeq_ps(a.low, b.low), _mm_cmpeq_ps(a.high, b.high)};
}
GRAZE_INLINE Mask8 operator&(Mask8 a, Mask8 b) {
    return {_mm_and_ps(a.low, b.low), _mm_and_ps(a.high, b.high)};
}
GRAZE_INLINE Mask8 operator|(Mask8 a, Mask8 b) {
    return {_mm_or_ps(a.low, b.low), _mm_or_ps(a.high, b.high)};
}
GRAZE_INLINE Mask8 operator~(Mask8 a) {
    const __m128 ones = _mm_castsi128_ps(_mm_set1_epi32(-1));
    return {_mm_xor_ps(a.low, ones), _mm_xor_ps(a.high, ones)};
}
GRAZE_INLINE unsigned bits(Mask8 mask) {
    return static_cast<unsigned>(_mm_movemask_ps(mask.low) | _mm_movemask_ps(mask.high) << 4);
}
GRAZE_INLINE Float8 select(Mask8 mask, Float8 yes, Float8 no) {
    return {_mm_or_ps(_mm_and_ps(mask.low, yes.low), _mm_andnot_ps(mask.low, no.low)),
            _mm_or_ps(_mm_and_ps(mask.high, yes.high), _mm_andnot_ps(mask.high, no.high))};
}

GRAZE_INLINE Float8 swap_halves(Float8 a) {
    return {a.high, a.low};
}
GRAZE_INLINE Float8 gather8(const float* table, int /*size*/, const std::uint8_t* index) {
    return {_mm_setr_ps(table[index[0]], table[index[1]], table[index[2]], table[index[3]]),
            _mm_setr_ps(table[index[4]], table[index[5]], table[index[6]], table[index[7]])};
}

GRAZE_KERNEL_END
