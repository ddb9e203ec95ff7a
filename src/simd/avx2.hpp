// Float8 on AVX2. Include simd/float8.hpp instead.
#pragma once

#include <immintrin.h>
// In its MSVC mode, Clang before 19 leaves out of that header whatever no flag has switched on.
#if defined(__clang__) && defined(_MSC_VER)
// clang-format off
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
// clang-format on
#endif

GRAZE_KERNEL_BEGIN

struct Float8 {
    __m256 all;
};
struct Mask8 {
    __m256 all;
};

GRAZE_INLINE Float8 splat8(float value) {
    return {_mm256_set1_ps(value)};
}
GRAZE_INLINE Float8 load8(const float* from) {
    return {_mm256_loadu_ps(from)};
}
GRAZE_INLINE void store8(float* to, Float8 a) {
    _mm256_storeu_ps(to, a.all);
}

GRAZE_INLINE Float8 operator+(Float8 a, Float8 b) {
    return {_mm256_add_ps(a.all, b.all)};
}
GRAZE_INLINE Float8 operator-(Float8 a, Float8 b) {
    return {_mm256_sub_ps(a.all, b.all)};
}
GRAZE_INLINE Float8 operator*(Float8 a, Float8 b) {
    return {_mm256_mul_ps(a.all, b.all)};
}
GRAZE_INLINE Float8 operator/(Float8 a, Float8 b) {
    return {_mm256_div_ps(a.all, b.all)};
}
GRAZE_INLINE Float8 operator-(Float8 a) {
    return {_mm256_xor_ps(_mm256_set1_ps(-0.0f), a.all)};
}
GRAZE_INLINE Float8 abs8(Float8 a) {
    return {_mm256_andnot_ps(_mm256_set1_ps(-0.0f), a.all)};
}
GRAZE_INLINE Float8 sqrt8(Float8 a) {
    return {_mm256_sqrt_ps(a.all)};
}
GRAZE_INLINE Float8 min8(Float8 a, Float8 b) {
    return {_mm256_min_ps(a.all, b.all)};
}
GRAZE_INLINE Float8 max8(Float8 a, Float8 b) {
    return {_mm256_max_ps(a.all, b.all)};
}

GRAZE_INLINE Mask8 operator<(Float8 a, Float8 b) {
    return {_mm256_cmp_ps(a.all, b.all, _CMP_LT_OQ)};
}
GRAZE_INLINE Mask8 operator<=(Float8 a, Float8 b) {
    return {_mm256_cmp_ps(a.all, b.all, _CMP_LE_OQ)};
}
GRAZE_INLINE Mask8 operator==(Float8 a, Float8 b) {
    return {_mm256_cmp_ps(a.all, b.all, _CMP_EQ_OQ)};
}
GRAZE_INLINE Mask8 operator&(Mask8 a, Mask8 b) {
    return {_mm256_and_ps(a.all, b.all)};
}
GRAZE_INLINE Mask8 operator|(Mask8 a, Mask8 b) {
    return {_mm256_or_ps(a.all, b.all)};
}
GRAZE_INLINE Mask8 operator~(Mask8 a) {
    return {_mm256_xor_ps(a.all, _mm256_castsi256_ps(_mm256_set1_epi32(-1)))};
}
GRAZE_INLINE unsigned bits(Mask8 mask) {
    return static_cast<unsigned>(_mm256_movemask_ps(mask.all));
}
GRAZE_INLINE Float8 select(Mask8 mask, Float8 yes, Float8 no) {
    return {_mm256_blendv_ps(no.all, yes.all, mask.all)};
}

GRAZE_INLINE Float8 swap_halves(Float8 a) {
    return {_mm256_permute2f128_ps(a.all, a.all, 1)};
}
// Permutes, as the gather instruction is many times slower on much of the hardware that has it.
GRAZE_INLINE Float8 gather8(const float* table, std::size_t size, const std::uint8_t* index) {
    const __m256i places = _mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(index)));
    const __m256 first = _mm256_permutevar8x32_ps(_mm256_loadu_ps(table), places);
    const __m256 second = _mm256_permutevar8x32_ps(_mm256_loadu_ps(table + 8), places);
    const __m256 both = _mm256_blendv_ps(first, second, _mm256_castsi256_ps(_mm256_slli_epi32(places, 28)));
    if (size <= 16) return {both};
    const __m256 third = _mm256_permutevar8x32_ps(_mm256_loadu_ps(table + 16), places);
    return {_mm256_blendv_ps(both, third, _mm256_castsi256_ps(_mm256_slli_epi32(places, 27)))};
}

GRAZE_INLINE Float8 twice(float a, float b, float c, float d) {
    const __m128 half = _mm_setr_ps(a, b, c, d);
    return {_mm256_set_m128(half, half)};
}

GRAZE_INLINE Mask8 above_as_ints(Float8 a, Float8 b) {
    return {_mm256_castsi256_ps(_mm256_cmpgt_epi32(_mm256_castps_si256(a.all), _mm256_castps_si256(b.all)))};
}
GRAZE_INLINE Float8 min_as_ints(Float8 a, Float8 b) {
    return {_mm256_castsi256_ps(_mm256_min_epi32(_mm256_castps_si256(a.all), _mm256_castps_si256(b.all)))};
}
GRAZE_INLINE Float8 max_as_ints(Float8 a, Float8 b) {
    return {_mm256_castsi256_ps(_mm256_max_epi32(_mm256_castps_si256(a.all), _mm256_castps_si256(b.all)))};
}
GRAZE_INLINE Float8 shift_in(Float8 a, Mask8 mask) {
    const __m256i words = _mm256_castps_si256(a.all);
    return {_mm256_castsi256_ps(_mm256_sub_epi32(_mm256_add_epi32(words, words), _mm256_castps_si256(mask.all)))};
}

GRAZE_INLINE Float8 load_halves(const float* low, const float* high) {
    return {_mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(low)), _mm_loadu_ps(high), 1)};
}
GRAZE_INLINE void store_halves(float* low, float* high, Float8 a) {
    _mm_storeu_ps(low, _mm256_castps256_ps128(a.all));
    _mm_storeu_ps(high, _mm256_extractf128_ps(a.all, 1));
}
GRAZE_INLINE void transpose_halves(Float8& a, Float8& b, Float8& c, Float8& d) {
    const __m256 ab_low = _mm256_unpacklo_ps(a.all, b.all), ab_high = _mm256_unpackhi_ps(a.all, b.all);
    const __m256 cd_low = _mm256_unpacklo_ps(c.all, d.all), cd_high = _mm256_unpackhi_ps(c.all, d.all);
    a.all = _mm256_shuffle_ps(ab_low, cd_low, 0x44);
    b.all = _mm256_shuffle_ps(ab_low, cd_low, 0xee);
    c.all = _mm256_shuffle_ps(ab_high, cd_high, 0x44);
    d.all = _mm256_shuffle_ps(ab_high, cd_high, 0xee);
}

GRAZE_KERNEL_END
