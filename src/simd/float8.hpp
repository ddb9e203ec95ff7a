// Eight floats at once, for kernels only: simd/dispatch.hpp shows how to write and call one. Every back end gives the
// bits of simd/scalar.hpp, which lists the operations.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "base/assert.hpp"
#include "base/bits_as.hpp"
#include "base/min_max.hpp"
#include "base/prefetch.hpp"
#include "simd/dispatch.hpp"

// clang-format off
#if defined(GRAZE_KERNEL_AVX2) && defined(__clang__)
#define GRAZE_TARGET_BEGIN \
    _Pragma("clang attribute push(__attribute__((target(\"avx2,bmi,bmi2,popcnt\"))), apply_to = function)")
#define GRAZE_TARGET_END _Pragma("clang attribute pop")
#elif defined(GRAZE_KERNEL_AVX2) && defined(__GNUC__)
#define GRAZE_TARGET_BEGIN _Pragma("GCC push_options") _Pragma("GCC target(\"avx2,bmi,bmi2,popcnt\")")
#define GRAZE_TARGET_END _Pragma("GCC pop_options")
#else  // MSVC takes any intrinsic anywhere
#define GRAZE_TARGET_BEGIN
#define GRAZE_TARGET_END
#endif

// For a kernel that uses much inline code from outside. What is left as a call runs as baseline code, which is slow next
// to AVX.
#if defined(__GNUC__) || defined(__clang__)
#define GRAZE_FLATTEN [[gnu::flatten]]
#elif __has_cpp_attribute(msvc::flatten)
#define GRAZE_FLATTEN [[msvc::flatten]]
#else
#define GRAZE_FLATTEN
#endif

#define GRAZE_KERNEL_BEGIN GRAZE_TARGET_BEGIN namespace graze::detail::GRAZE_ISA {
#define GRAZE_KERNEL_END } GRAZE_TARGET_END
// clang-format on

#if defined(GRAZE_KERNEL_AVX2)
#define GRAZE_ISA avx2
#include "simd/avx2.hpp"
#elif GRAZE_X64 && !defined(GRAZE_KERNEL_SCALAR)
#define GRAZE_ISA sse2
#include "simd/sse2.hpp"
#elif GRAZE_ARM64 && !defined(GRAZE_KERNEL_SCALAR)
#define GRAZE_ISA neon
#include "simd/neon.hpp"
#elif GRAZE_SIMD128
#define GRAZE_ISA simd128
#include "simd/simd128.hpp"
#else
#define GRAZE_ISA scalar
#include "simd/scalar.hpp"
#endif

GRAZE_KERNEL_BEGIN

GRAZE_INLINE Mask8 operator>(Float8 a, Float8 b) {
    return b < a;
}
GRAZE_INLINE Mask8 operator>=(Float8 a, Float8 b) {
    return b <= a;
}

GRAZE_INLINE float least_of(Float8 a) {
    float lanes[8];
    store8(lanes, min8(a, swap_halves(a)));
    return min_of(min_of(lanes[0], lanes[1]), min_of(lanes[2], lanes[3]));
}

// Clears the lowest set bit of `lanes`, which has one, and returns its place.
template <class Word>
GRAZE_INLINE int take_lane(Word& lanes) {
    GRAZE_ASSERT(lanes != 0);
    const int lane = std::countr_zero(lanes);
    lanes &= lanes - 1;
    return lane;
}

GRAZE_KERNEL_END
