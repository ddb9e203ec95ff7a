#include "broad/key_sorter.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/assert.hpp"
#include "base/buffer.hpp"
#include "base/min_max.hpp"

namespace graze::detail {

// By digits, from the least. No branch depends on a key, and a body with thousands of partners costs nothing extra.
void KeySorter::sort(Array<PairKey>& keys, std::size_t id_limit) {
    constexpr std::size_t short_list = 48;
    constexpr int most_digit_bits = 12;
    const std::size_t count = keys.size();
    make_room(starts_, std::size_t{2} << most_digit_bits);
    spare_.reserve(keys.capacity());  // so that it grows only when the keys do
    if (count <= short_list) {
        std::sort(keys.begin(), keys.end());
        keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
        return;
    }

    const int id_bits = static_cast<int>(std::bit_width(id_limit));
    const int widest = min_of(static_cast<int>(std::bit_width(count)), most_digit_bits);
    const int passes = (2 * id_bits + widest - 1) / widest, digit_bits = (2 * id_bits + passes - 1) / passes;
    const std::size_t digits = std::size_t{1} << digit_bits, mask = digits - 1;
    const PairKey second_mask = (PairKey{1} << id_bits) - 1;

    // The gap between the two ids is closed meanwhile. Each pass also counts the digits of the next.
    starts_.assign(2 * digits, 0);
    std::uint32_t *starts = starts_.data(), *next_counts = starts + digits;
    PairKey *from = keys.data(), *to = at_least(spare_, count);
    for (PairKey& key : keys) {
        GRAZE_ASSERT(first_of(key) < id_limit && second_of(key) < id_limit);
        key = PairKey{first_of(key)} << id_bits | second_of(key);
        ++next_counts[key & mask];
    }
    for (int pass = 0; pass < passes; ++pass) {
        std::uint32_t total = 0;
        for (std::size_t digit = 0; digit < digits; ++digit) {
            starts[digit] = total;
            total += std::exchange(next_counts[digit], 0);
        }
        const int shift = pass * digit_bits;
        for (std::size_t i = 0; i < count; ++i) {
            const PairKey key = from[i], rest = key >> shift;
            to[starts[rest & mask]++] = key;
            if (pass + 1 < passes) ++next_counts[rest >> digit_bits & mask];
        }
        std::swap(from, to);
    }

    std::size_t kept = 0;
    PairKey last = ~PairKey{0};
    for (std::size_t i = 0; i < count; ++i) {
        const PairKey key = from[i];
        keys[kept] = key >> id_bits << 32 | (key & second_mask);
        kept += std::exchange(last, key) != key;
    }
    keys.resize(kept);
    GRAZE_ASSERT(is_in_order(keys));
}

}  // namespace graze::detail
