#pragma once

#include "base/memory.hpp"
#include "base/workers.hpp"
#include "broad/pair_key.hpp"

namespace graze::detail {

class KeySorter {
public:
    void reserve(std::size_t keys, const Workers& workers);
    // Sorts in about linear time and drops repeats. Every id is below `id_limit`.
    void sort(Array<PairKey>& keys, std::size_t id_limit, Workers& workers);

private:
    void sort_on_threads(Array<PairKey>& keys, int id_bits, const Split& split, Workers& workers);

    Array<PairKey> spare_;
    Array<std::uint32_t> starts_;
};

}  // namespace graze::detail
