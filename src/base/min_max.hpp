// std::min, std::max and std::clamp, by value and with the same bits for zeros and NaNs.
//
// WebAssembly has no scalar instruction for `b < a ? b : a`, so V8 makes a branch that it cannot predict. One lane of
// the vector instruction needs none. GCC makes such a branch on x64 whenever it knows one of the two numbers.
#pragma once

#include <type_traits>

#include "base/assert.hpp"
#include "base/opaque.hpp"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace graze::detail {

template <class T>
GRAZE_INLINE constexpr T min_of(T a, T b) {
#ifdef __wasm_simd128__
    if (!std::is_constant_evaluated()) {
        if constexpr (std::is_same_v<T, float>)
            return wasm_f32x4_extract_lane(wasm_f32x4_pmin(wasm_f32x4_splat(a), wasm_f32x4_splat(b)), 0);
        if constexpr (std::is_same_v<T, double>)
            return wasm_f64x2_extract_lane(wasm_f64x2_pmin(wasm_f64x2_splat(a), wasm_f64x2_splat(b)), 0);
    }
#endif
    a = opaque_if_known(a), b = opaque_if_known(b);
    return b < a ? b : a;
}

template <class T>
GRAZE_INLINE constexpr T max_of(T a, T b) {
#ifdef __wasm_simd128__
    if (!std::is_constant_evaluated()) {
        if constexpr (std::is_same_v<T, float>)
            return wasm_f32x4_extract_lane(wasm_f32x4_pmax(wasm_f32x4_splat(a), wasm_f32x4_splat(b)), 0);
        if constexpr (std::is_same_v<T, double>)
            return wasm_f64x2_extract_lane(wasm_f64x2_pmax(wasm_f64x2_splat(a), wasm_f64x2_splat(b)), 0);
    }
#endif
    a = opaque_if_known(a), b = opaque_if_known(b);
    return a < b ? b : a;
}

template <class T>
GRAZE_INLINE constexpr T clamp_between(T value, T low, T high) {
    GRAZE_ASSERT(!(high < low));
    return min_of(max_of(value, low), high);
}

}  // namespace graze::detail
