// Hides a number from GCC's optimiser, at no cost. Other compilers need none of this.
#pragma once

#include <type_traits>

#include "graze/math.hpp"

namespace graze::detail {

#if defined(__GNUC__) && !defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))

template <class T>
GRAZE_INLINE T through_register(T number) {
#ifdef __x86_64__
    asm("" : "+x"(number));
#else
    asm("" : "+w"(number));
#endif
    return number;
}
template <class T>
GRAZE_INLINE constexpr T opaque(T number) {
    return std::is_constant_evaluated() ? number : through_register(number);
}
template <class T>
GRAZE_INLINE constexpr T opaque_if_known(T number) {
    if constexpr (std::is_floating_point_v<T>)
        if (__builtin_constant_p(number)) return opaque(number);
    return number;
}

#else

template <class T>
GRAZE_INLINE constexpr T opaque(T number) {
    return number;
}
template <class T>
GRAZE_INLINE constexpr T opaque_if_known(T number) {
    return number;
}

#endif

}  // namespace graze::detail
