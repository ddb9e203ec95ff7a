// Which family of processors this file is being compiled for.
#pragma once

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define GRAZE_X64 1
#else
#define GRAZE_X64 0
#endif

#if defined(__aarch64__) || defined(_M_ARM64)
#define GRAZE_ARM64 1
#else
#define GRAZE_ARM64 0
#endif

#if defined(__wasm_simd128__)
#define GRAZE_SIMD128 1
#else
#define GRAZE_SIMD128 0
#endif
