// Which graze this is, and which instructions it runs on.
#pragma once

namespace graze {

/// The library's version, as "major.minor.patch".
const char* version();

/// The SIMD instructions in use: "avx2", "sse2", "neon", "simd128" or "scalar". All of them give the same bits. The
/// best that the processor has is picked, unless the environment variable GRAZE_SIMD names another that it has.
const char* instruction_set();

}  // namespace graze
