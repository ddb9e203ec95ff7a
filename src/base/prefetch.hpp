#pragma once

#include <cstddef>

#include "graze/math.hpp"

#if defined(_M_X64) && !defined(__GNUC__)
#include <xmmintrin.h>
#endif

namespace graze::detail {

GRAZE_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    asm volatile("");  // or GCC drops the calls of a function that only prefetches, as having no effect
#elif defined(_M_X64)
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

GRAZE_INLINE void prefetch_bytes(const void* first, std::size_t bytes) {
    for (std::size_t offset = 0; offset < bytes; offset += 64) prefetch(static_cast<const char*>(first) + offset);
}

template <class Record>
GRAZE_INLINE void prefetch_record(const Record& record) {
    prefetch_bytes(&record, sizeof record);
    prefetch(reinterpret_cast<const char*>(&record + 1) - 1);
}

}  // namespace graze::detail
