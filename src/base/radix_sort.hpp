// A stable sort by the upper halves of 64-bit words. No branch depends on them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "base/buffer.hpp"

namespace graze::detail {

// The lower halves must rise already.
inline void sort_by_upper_half(Array<std::uint64_t>& words, Array<std::uint64_t>& spare) {
    constexpr std::size_t short_list = 256;
    constexpr int digit_bits = 11;
    make_room(spare, words.size());
    if (words.size() <= short_list) return std::sort(words.begin(), words.end());
    std::uint64_t varying = 0;
    for (const std::uint64_t word : words) varying |= word ^ words[0];
    spare.resize(words.size());
    for (int shift = 32; shift < 64 && varying >> shift != 0; shift += digit_bits) {
        std::array<std::uint32_t, 1 << digit_bits> starts{};
        for (const std::uint64_t word : words) ++starts[(word >> shift) % starts.size()];
        std::uint32_t total = 0;
        for (std::uint32_t& start : starts) start = std::exchange(total, total + start);
        for (const std::uint64_t word : words) spare[starts[(word >> shift) % starts.size()]++] = word;
        words.swap(spare);
    }
}

}  // namespace graze::detail
