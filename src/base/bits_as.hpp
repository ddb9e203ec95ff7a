#pragma once

#include "graze/math.hpp"

namespace graze::detail {

// std::bit_cast, which the libc++ 13 of Debian's Emscripten lacks. GCC, Clang and MSVC all have the built-in.
template <class To, class From>
GRAZE_INLINE constexpr To bits_as(const From& from) {
    return __builtin_bit_cast(To, from);
}

}  // namespace graze::detail
