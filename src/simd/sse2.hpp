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
GRAZE_INLINE Float8 gather8(const float* table, std::size_t /*size*/, const std::uint8_t* index) {
    return {_mm_setr_ps(table[index[0]], table[index[1]], table[index[2]], table[index[3]]),
            _mm_setr_ps(table[index[4]], table[index[5]], table[index[6]], table[index[7]])};
}

GRAZE_INLINE Float8 twice(float a, float b, float c, float d) {
    return {_mm_setr_ps(a, b, c, d), _mm_setr_ps(a, b, c, d)};
}

GRAZE_INLINE Mask8 above_as_ints(Float8 a, Float8 b) {
    return {_mm_castsi128_ps(_mm_cmpgt_epi32(_mm_castps_si128(a.low), _mm_castps_si128(b.low))),
            _mm_castsi128_ps(_mm_cmpgt_epi32(_mm_castps_si128(a.high), _mm_castps_si128(b.high)))};
}
GRAZE_INLINE Float8 min_as_ints(Float8 a, Float8 b) {
    return select(above_as_ints(a, b), b, a);
}
GRAZE_INLINE Float8 max_as_ints(Float8 a, Float8 b) {
    return select(above_as_ints(a, b), a, b);
}
GRAZE_INLINE Float8 shift_in(Float8 a, Mask8 mask) {
    const auto half = [](__m128 words, __m128 truths) {
        return _mm_castsi128_ps(_mm_sub_epi32(_mm_slli_epi32(_mm_castps_si128(words), 1), _mm_castps_si128(truths)));
    };
    return {half(a.low, mask.low), half(a.high, mask.high)};
}

GRAZE_INLINE Float8 load_halves(const float* low, const float* high) {
    return {_mm_loadu_ps(low), _mm_loadu_ps(high)};
}
GRAZE_INLINE void store_halves(float* low, float* high, Float8 a) {
    _mm_storeu_ps(low, a.low);
    _mm_storeu_ps(high, a.high);
}
GRAZE_INLINE void transpose_halves(Float8& a, Float8& b, Float8& c, Float8& d) {
    _MM_TRANSPOSE4_PS(a.low, b.low, c.low, d.low);
    _MM_TRANSPOSE4_PS(a.high, b.high, c.high, d.high);
}

GRAZE_KERNEL_END
