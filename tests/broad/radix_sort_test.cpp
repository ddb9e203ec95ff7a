#include "base/radix_sort.hpp"

#include <gtest/gtest.h>

#include <random>

namespace graze::detail {
namespace {

TEST(RadixSort, AgreesWithAPlainSortForAnyWidthOfKey) {
    std::mt19937 random(1);
    Array<std::uint64_t> spare;
    for (const std::uint32_t count : {0u, 1u, 256u, 257u, 5000u})
        for (const int bits : {0, 1, 11, 12, 23, 32}) {
            Array<std::uint64_t> words(count);
            for (std::uint32_t i = 0; i < count; ++i) words[i] = std::uint64_t{random()} >> (32 - bits) << 32 | i;
            Array<std::uint64_t> expected = words;
            std::sort(expected.begin(), expected.end());
            sort_by_upper_half(words, spare);
            EXPECT_EQ(words, expected) << count << " words of " << bits << " bits";
        }
}

}  // namespace
}  // namespace graze::detail
