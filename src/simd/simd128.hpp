// Float8 on WebAssembly's SIMD128. Include simd/float8.hpp instead.
#pragma once

#include <wasm_simd128.h>

GRAZE_KERNEL_BEGIN

struct Float8 {
    v128_t low, high;
};
struct Mask8 {
    v128_t low, high;
};

GRAZE_INLINE Float8 splat8(float value) {
    return {wasm_f32x4_splat(value), wasm_f32x4_splat(value)};
}
GRAZE_INLINE Float8 load8(const float* from) {
    return {wasm_v128_load(from), wasm_v128_load(from + 4)};
}
GRAZE_INLINE void store8(float* to, Float8 a) {
    wasm_v128_store(to, a.low);
    wasm_v128_store(to + 4, a.high);
}

GRAZE_INLINE Float8 operator+(Float8 a, Float8 b) {
    return {wasm_f32x4_add(a.low, b.low), wasm_f32x4_add(a.high, b.high)};
}
GRAZE_INLINE Float8 operator-(Float8 a, Float8 b) {
    return {wasm_f32x4_sub(a.low, b.low), wasm_f32x4_sub(a.high, b.high)};
}
GRAZE_INLINE Float8 operator*(Float8 a, Float8 b) {
    return {wasm_f32x4_mul(a.low, b.low), wasm_f32x4_mul(a.high, b.high)};
}
GRAZE_INLINE Float8 operator/(Float8 a, Float8 b) {
    return {wasm_f32x4_div(a.low, b.low), wasm_f32x4_div(a.high, b.high)};
}
GRAZE_INLINE Float8 operator-(Float8 a) {
    return {wasm_f32x4_neg(a.low), wasm_f32x4_neg(a.high)};
}
GRAZE_INLINE Float8 abs8(Float8 a) {
    return {wasm_f32x4_abs(a.low), wasm_f32x4_abs(a.high)};
}
GRAZE_INLINE Float8 sqrt8(Float8 a) {
    return {wasm_f32x4_sqrt(a.low), wasm_f32x4_sqrt(a.high)};
}
// With their operands swapped, the pseudo-minimum and pseudo-maximum are those of x86.
GRAZE_INLINE Float8 min8(Float8 a, Float8 b) {
    return {wasm_f32x4_pmin(b.low, a.low), wasm_f32x4_pmin(b.high, a.high)};
}
GRAZE_INLINE Float8 max8(Float8 a, Float8 b) {
    return {wasm_f32x4_pmax(b.low, a.low), wasm_f32x4_pmax(b.high, a.high)};
}

GRAZE_INLINE Mask8 operator<(Float8 a, Float8 b) {
    return {wasm_f32x4_lt(a.low, b.low), wasm_f32x4_lt(a.high, b.high)};
}
GRAZE_INLINE Mask8 operator<=(Float8 a, Float8 b) {
    return {wasm_f32x4_le(a.low, b.low), wasm_f32x4_le(a.high, b.high)};
}
GRAZE_INLINE Mask8 operator==(Float8 a, Float8 b) {
    return {wasm_f32x4_eq(a.low, b.low), wasm_f32x4_eq(a.high, b.high)};
}
GRAZE_INLINE Mask8 operator&(Mask8 a, Mask8 b) {
    return {wasm_v128_and(a.low, b.low), wasm_v128_and(a.high, b.high)};
}
GRAZE_INLINE Mask8 operator|(Mask8 a, Mask8 b) {
    return {wasm_v128_or(a.low, b.low), wasm_v128_or(a.high, b.high)};
}
GRAZE_INLINE Mask8 operator~(Mask8 a) {
    return {wasm_v128_not(a.low), wasm_v128_not(a.high)};
}
GRAZE_INLINE unsigned bits(Mask8 mask) {
    return wasm_i32x4_bitmask(mask.low) | wasm_i32x4_bitmask(mask.high) << 4;
}
GRAZE_INLINE Float8 select(Mask8 mask, Float8 yes, Float8 no) {
    return {wasm_v128_bitselect(yes.low, no.low, mask.low), wasm_v128_bitselect(yes.high, no.high, mask.high)};
}

GRAZE_INLINE Float8 swap_halves(Float8 a) {
    return {a.high, a.low};
}
GRAZE_INLINE Float8 gather8(const float* table, std::size_t /*size*/, const std::uint8_t* index) {
    return {wasm_f32x4_make(table[index[0]], table[index[1]], table[index[2]], table[index[3]]),
            wasm_f32x4_make(table[index[4]], table[index[5]], table[index[6]], table[index[7]])};
}

GRAZE_INLINE Float8 twice(float a, float b, float c, float d) {
    return {wasm_f32x4_make(a, b, c, d), wasm_f32x4_make(a, b, c, d)};
}

GRAZE_INLINE Mask8 above_as_ints(Float8 a, Float8 b) {
    return {wasm_i32x4_gt(a.low, b.low), wasm_i32x4_gt(a.high, b.high)};
}
GRAZE_INLINE Float8 min_as_ints(Float8 a, Float8 b) {
    return {wasm_i32x4_min(a.low, b.low), wasm_i32x4_min(a.high, b.high)};
}
GRAZE_INLINE Float8 max_as_ints(Float8 a, Float8 b) {
    return {wasm_i32x4_max(a.low, b.low), wasm_i32x4_max(a.high, b.high)};
}
GRAZE_INLINE Float8 shift_in(Float8 a, Mask8 mask) {
    return {wasm_i32x4_sub(wasm_i32x4_shl(a.low, 1), mask.low), wasm_i32x4_sub(wasm_i32x4_shl(a.high, 1), mask.high)};
}

GRAZE_INLINE Float8 load_halves(const float* low, const float* high) {
    return {wasm_v128_load(low), wasm_v128_load(high)};
}
GRAZE_INLINE void store_halves(float* low, float* high, Float8 a) {
    wasm_v128_store(low, a.low);
    wasm_v128_store(high, a.high);
}
GRAZE_INLINE void transpose4(v128_t& a, v128_t& b, v128_t& c, v128_t& d) {
    const v128_t ac_low = wasm_i32x4_shuffle(a, c, 0, 4, 1, 5), ac_high = wasm_i32x4_shuffle(a, c, 2, 6, 3, 7);
    const v128_t bd_low = wasm_i32x4_shuffle(b, d, 0, 4, 1, 5), bd_high = wasm_i32x4_shuffle(b, d, 2, 6, 3, 7);
    a = wasm_i32x4_shuffle(ac_low, bd_low, 0, 4, 1, 5);
    b = wasm_i32x4_shuffle(ac_low, bd_low, 2, 6, 3, 7);
    c = wasm_i32x4_shuffle(ac_high, bd_high, 0, 4, 1, 5);
    d = wasm_i32x4_shuffle(ac_high, bd_high, 2, 6, 3, 7);
}
GRAZE_INLINE void transpose_halves(Float8& a, Float8& b, Float8& c, Float8& d) {
    transpose4(a.low, b.low, c.low, d.low);
    transpose4(a.high, b.high, c.high, d.high);
}

GRAZE_KERNEL_END
