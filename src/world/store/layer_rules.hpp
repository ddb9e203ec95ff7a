// The layers of a world, and which of them meet.
#pragma once

#include <array>
#include <string_view>

#include "base/assert.hpp"
#include "base/memory.hpp"
#include "broad/box_set.hpp"

namespace graze::detail {

// The matrix is symmetric, and the names differ.
class LayerRules {
public:
    LayerRules() { matrix_.fill(all_layers.bits); }

    int count() const { return count_; }
    bool has(Layer layer) const { return layer.index < count_; }
    std::string_view name(Layer layer) const { return names_[layer.index]; }
    // One that it does not have, if there is none of this name.
    Layer find(std::string_view name) const {
        Layer layer{};
        while (has(layer) && names_[layer.index] != name) ++layer.index;
        return layer;
    }
    Layer add(std::string_view name) {
        GRAZE_ASSERT(count_ < max_layers && !has(find(name)));
        names_[count_] = name;
        return {static_cast<std::uint8_t>(count_++)};
    }

    const LayerMatrix& matrix() const { return matrix_; }
    GRAZE_INLINE bool meet(std::uint8_t a, std::uint8_t b) const { return (matrix_[a] >> b & 1) != 0; }
    void let_meet(Layer a, Layer b, bool meeting) {
        if (meet(a.index, b.index) == meeting) return;
        matrix_[a.index] ^= Layers(b).bits;
        if (a != b) matrix_[b.index] ^= Layers(a).bits;
    }

private:
    std::array<String, max_layers> names_{"default"};
    int count_ = 1;
    LayerMatrix matrix_;
};

}  // namespace graze::detail
