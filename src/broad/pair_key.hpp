// A pair of ids as one number. Sorted lists of these merge into enters and exits with no hash table.
#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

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

// How many more pairs a search may find before it gives up, on all its threads.
class PairQuota {
public:
    explicit PairQuota(std::int64_t pairs = INT64_MAX) : left_(pairs) {}

    void spend(std::size_t pairs) { left_.fetch_sub(static_cast<std::int64_t>(pairs), std::memory_order_relaxed); }
    bool is_spent() const { return left_.load(std::memory_order_relaxed) < 0; }

private:
    std::atomic<std::int64_t> left_;
};

class KeySorter {
public:
    // Sorts in about linear time and drops repeats. Every id is below `id_limit`.
    void sort(std::vector<PairKey>& keys, std::size_t id_limit);

private:
    std::vector<PairKey> spare_;
    std::vector<std::uint32_t> starts_;
};

}  // namespace graze::detail
