// Which bodies may meet: the layer matrix, and single pairs that ignore each other.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "broad/box_set.hpp"
#include "broad/pair_key.hpp"

namespace graze::detail {

struct Rules {
    std::array<std::string, max_layers> layer_names{"default"};
    int layer_count = 1;
    LayerMatrix matrix;
    std::vector<PairKey> ignored_pairs;  // sorted

    Rules() { matrix.fill(all_layers.bits); }

    bool has(Layer layer) const { return layer.index < layer_count; }
    bool layers_meet(std::uint8_t a, std::uint8_t b) const { return (matrix[a] >> b & 1) != 0; }
    bool ignores(PairKey key) const { return std::binary_search(ignored_pairs.begin(), ignored_pairs.end(), key); }
};

}  // namespace graze::detail
