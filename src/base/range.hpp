// Indices in a row, for a loop to run over.
#pragma once

#include <cstdint>

#include "graze/math.hpp"

namespace graze::detail {

struct Range {
    std::uint32_t first, last;  // the last is not in it

    struct Iterator {
        std::uint32_t index;

        GRAZE_INLINE std::uint32_t operator*() const { return index; }
        GRAZE_INLINE void operator++() { ++index; }
        bool operator==(const Iterator&) const = default;
    };
    std::uint32_t size() const { return last - first; }
    Iterator begin() const { return {first}; }
    Iterator end() const { return {last}; }
};

}  // namespace graze::detail
