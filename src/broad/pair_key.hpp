// A pair of ids as one number. Sorted lists of these merge into enters and exits with no hash table.
#pragma once

#include <cstdint>
#include <vector>

namespace graze::detail {

using PairKey = std::uint64_t;

inline PairKey pair_key(std::uint32_t a, std::uint32_t b) {
    return a < b ? PairKey{a} << 32 | b : PairKey{b} << 32 | a;
}
inline std::uint32_t first_of(PairKey key) {
    return static_cast<std::uint32_t>(key >> 32);
}
inline std::uint32_t second_of(PairKey key) {
    return static_cast<std::uint32_t>(key);
}

class KeySorter {
public:
    // Sorts in about linear time and drops repeats. Every id is below `id_limit`.
    void sort(std::vector<PairKey>& keys, std::size_t id_limit);

private:
    std::vector<PairKey> spare_;
    std::vector<std::uint32_t> ends_;
};

}  // namespace graze::detail
