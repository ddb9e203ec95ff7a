// Float8 on 64-bit NEON. Include simd/float8.hpp instead.
#pragma once

#include <arm_neon.h>

GRAZE_KERNEL_BEGIN

struct Float8 {
    float32x4_t low, high;
};
struct Mask8 {
    uint32x4_t low, high;
};

GRAZE_INLINE Float8 splat8(float value) {
    return {vdupq_n_f32(value), vdupq_n_f32(value)};
}
GRAZE_INLINE Float8 load8(const float* from) {
    return {vld1q_f32(from), vld1q_f32(from + 4)};
}
GRAZE_INLINE void store8(float* to, Float8 a) {
    vst1q_f32(to, a.low);
    vst1q_f32(to + 4, a.high);
}

GRAZE_INLINE Float8 operator+(Float8 a, Float8 b) {
    return {vaddq_f32(a.low, b.low), vaddq_f32(a.high, b.high)};
}
GRAZE_INLINE Float8 operator-(Float8 a, Float8 b) {
    return {vsubq_f32(a.low, b.low), vsubq_f32(a.high, b.high)};
}
GRAZE_INLINE Float8 operator*(Float8 a, Float8 b) {
    return {vmulq_f32(a.low, b.low), vmulq_f32(a.high, b.high)};
}
GRAZE_INLINE Float8 operator/(Float8 a, Float8 b) {
    return {vdivq_f32(a.low, b.low), vdivq_f32(a.high, b.high)};
}
GRAZE_INLINE Float8 operator-(Float8 a) {
    return {vnegq_f32(a.low), vnegq_f32(a.high)};
}
GRAZE_INLINE Float8 abs8(Float8 a) {
    return {vabsq_f32(a.low), vabsq_f32(a.high)};
}
GRAZE_INLINE Float8 sqrt8(Float8 a) {
    return {vsqrtq_f32(a.low), vsqrtq_f32(a.high)};
}

GRAZE_INLINE Mask8 operator<(Float8 a, Float8 b) {
    return {vcltq_f32(a.low, b.low), vcltq_f32(a.high, b.high)};
}
GRAZE_INLINE Mask8 operator<=(Float8 a, Float8 b) {
    return {vcleq_f32(a.low, b.low), vcleq_f32(a.high, b.high)};
}
GRAZE_INLINE Mask8 operator==(Float8 a, Float8 b) {
    return {vceqq_f32(a.low, b.low), vceqq_f32(a.high, b.high)};
}
GRAZE_INLINE Mask8 operator&(Mask8 a, Mask8 b) {
    return {vandq_u32(a.low, b.low), vandq_u32(a.high, b.high)};
}
GRAZE_INLINE Mask8 operator|(Mask8 a, Mask8 b) {
    return {vorrq_u32(a.low, b.low), vorrq_u32(a.high, b.high)};
}
GRAZE_INLINE Mask8 operator~(Mask8 a) {
    return {vmvnq_u32(a.low), vmvnq_u32(a.high)};
}
GRAZE_INLINE unsigned bits(Mask8 mask) {
    constexpr std::uint16_t weights[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    return vaddvq_u16(vandq_u16(vcombine_u16(vmovn_u32(mask.low), vmovn_u32(mask.high)), vld1q_u16(weights)));
}
GRAZE_INLINE Float8 select(Mask8 mask, Float8 yes, Float8 no) {
    return {vbslq_f32(mask.low, yes.low, no.low), vbslq_f32(mask.high, yes.high, no.high)};
}

// NEON's own minimum and maximum differ from x86's on NaNs and on the signs of zero.
GRAZE_INLINE Float8 min8(Float8 a, Float8 b) {
    return select(a < b, a, b);
}
GRAZE_INLINE Float8 max8(Float8 a, Float8 b) {
    return select(b < a, a, b);
}

GRAZE_INLINE Float8 swap_halves(Float8 a) {
    return {a.high, a.low};
}
GRAZE_INLINE Float8 gather8(const float* table, std::size_t /*size*/, const std::uint8_t* index) {
    float lanes[8];
    for (int i = 0; i < 8; ++i) lanes[i] = table[index[i]];
    return load8(lanes);
}

GRAZE_INLINE Float8 twice(float a, float b, float c, float d) {
    const float lanes[4] = {a, b, c, d};
    return {vld1q_f32(lanes), vld1q_f32(lanes)};
}

GRAZE_INLINE Mask8 above_as_ints(Float8 a, Float8 b) {
    return {vcgtq_s32(vreinterpretq_s32_f32(a.low), vreinterpretq_s32_f32(b.low)),
            vcgtq_s32(vreinterpretq_s32_f32(a.high), vreinterpretq_s32_f32(b.high))};
}
GRAZE_INLINE Float8 min_as_ints(Float8 a, Float8 b) {
    return {vreinterpretq_f32_s32(vminq_s32(vreinterpretq_s32_f32(a.low), vreinterpretq_s32_f32(b.low))),
            vreinterpretq_f32_s32(vminq_s32(vreinterpretq_s32_f32(a.high), vreinterpretq_s32_f32(b.high)))};
}
GRAZE_INLINE Float8 max_as_ints(Float8 a, Float8 b) {
    return {vreinterpretq_f32_s32(vmaxq_s32(vreinterpretq_s32_f32(a.low), vreinterpretq_s32_f32(b.low))),
            vreinterpretq_f32_s32(vmaxq_s32(vreinterpretq_s32_f32(a.high), vreinterpretq_s32_f32(b.high)))};
}
GRAZE_INLINE Float8 shift_in(Float8 a, Mask8 mask) {
    return {vreinterpretq_f32_u32(vsubq_u32(vshlq_n_u32(vreinterpretq_u32_f32(a.low), 1), mask.low)),
            vreinterpretq_f32_u32(vsubq_u32(vshlq_n_u32(vreinterpretq_u32_f32(a.high), 1), mask.high))};
}

GRAZE_INLINE Float8 load_halves(const float* low, const float* high) {
    return {vld1q_f32(low), vld1q_f32(high)};
}
GRAZE_INLINE void store_halves(float* low, float* high, Float8 a) {
    vst1q_f32(low, a.low);
    vst1q_f32(high, a.high);
}
GRAZE_INLINE void transpose4(float32x4_t& a, float32x4_t& b, float32x4_t& c, float32x4_t& d) {
    const float32x4_t ac_low = vzip1q_f32(a, c), ac_high = vzip2q_f32(a, c);
    const float32x4_t bd_low = vzip1q_f32(b, d), bd_high = vzip2q_f32(b, d);
    a = vzip1q_f32(ac_low, bd_low);
    b = vzip2q_f32(ac_low, bd_low);
    c = vzip1q_f32(ac_high, bd_high);
    d = vzip2q_f32(ac_high, bd_high);
}
GRAZE_INLINE void transpose_halves(Float8& a, Float8& b, Float8& c, Float8& d) {
    transpose4(a.low, b.low, c.low, d.low);
    transpose4(a.high, b.high, c.high, d.high);
}

GRAZE_KERNEL_END
