#include "broad/pair_key.hpp"

#include <algorithm>

#include "base/buffer.hpp"

namespace graze::detail {

void KeySorter::sort(std::vector<PairKey>& keys, std::size_t id_limit) {
    constexpr std::uint32_t long_run = 24;
    const std::size_t count = keys.size();
    if (count < 2) return;

    // Counting by the first id leaves each key within a few places of its own.
    int shift = 32;
    while (id_limit >> (shift - 32) > 4 * count) ++shift;
    refill(ends_, (id_limit >> (shift - 32)) + 2, 0u);
    for (const PairKey key : keys) ++ends_[(key >> shift) + 1];
    std::uint32_t longest = 0;
    for (std::size_t i = 1; i < ends_.size(); ++i) {
        longest = std::max(longest, ends_[i]);
        ends_[i] += ends_[i - 1];
    }
    PairKey* sorted = at_least(spare_, count);
    for (const PairKey key : keys) sorted[ends_[key >> shift]++] = key;

    if (longest > long_run) {  // a floor, say, with thousands of partners
        std::uint32_t begin = 0;
        for (const std::uint32_t end : ends_) {
            if (end - begin > long_run && !std::is_sorted(sorted + begin, sorted + end))
                std::sort(sorted + begin, sorted + end);
            begin = end;
        }
    }
    for (std::size_t i = 1; i < count; ++i) {
        const PairKey key = sorted[i];
        std::size_t place = i;
        for (; place > 0 && sorted[place - 1] > key; --place) sorted[place] = sorted[place - 1];
        sorted[place] = key;
    }
    keys.erase(std::unique_copy(sorted, sorted + count, keys.begin()), keys.end());
}

}  // namespace graze::detail
