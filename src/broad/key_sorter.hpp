#pragma once

#include <vector>

#include "broad/pair_key.hpp"

namespace graze::detail {

class KeySorter {
public:
    // Sorts in about linear time and drops repeats. Every id is below `id_limit`.
    void sort(std::vector<PairKey>& keys, std::size_t id_limit);

private:
    std::vector<PairKey> spare_;
    std::vector<std::uint32_t> starts_;
};

}  // namespace graze::detail
