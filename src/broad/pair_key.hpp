// A pair of ids as one number. Sorted lists of these merge into enters and exits with no hash table.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>

namespace graze::detail {

using PairKey = std::uint64_t;

inline PairKey pair_key(std::uint32_t a, std::uint32_t b) {
    const PairKey forward = PairKey{a} << 32 | b, backward = PairKey{b} << 32 | a;
    return forward < backward ? forward : backward;
}
inline std::uint32_t first_of(PairKey key) {
    return static_cast<std::uint32_t>(key >> 32);
}
inline std::uint32_t second_of(PairKey key) {
    return static_cast<std::uint32_t>(key);
}

// Sorted, with no repeats.
inline bool is_in_order(std::span<const PairKey> keys) {
    return std::adjacent_find(keys.begin(), keys.end(), std::greater_equal<>()) == keys.end();
}

}  // namespace graze::detail
