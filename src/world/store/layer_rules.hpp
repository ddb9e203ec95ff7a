// The layers of a world, and which of them meet.
#pragma once

#include <array>
#include <bit>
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
    // The layers that any of these meets.
    Layers met_by(Layers layers) const {
        std::uint64_t met = 0;
        for (std::uint64_t left = layers.bits; left != 0; left &= left - 1) met |= matrix_[std::countr_zero(left)];
        return Layers(met);
    }
    bool any_meet(Layers a, Layers b) const { return (met_by(a) & b) != Layers{}; }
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

// Trees and the broad phase know a body by its own layer alone. This says on which of those to look for a part that
// has another. It forgets nothing, so it may name more than there are: what is found is checked again.
class PartLayers {
public:
    bool any() const { return hosts_ != 0; }
    void note(std::uint8_t host, Layers of_parts) {
        guests_[host] |= of_parts.bits;
        if (of_parts != Layers{}) hosts_ |= std::uint64_t{1} << host;
    }

    // The layers of the bodies that may be on one of `wanted`, or have a part there.
    GRAZE_INLINE std::uint64_t hosts_of(Layers wanted) const {
        std::uint64_t found = wanted.bits;
        for (std::uint64_t left = hosts_; left != 0; left &= left - 1)
            if (const int host = std::countr_zero(left); (guests_[host] & wanted.bits) != 0)
                found |= std::uint64_t{1} << host;
        return found;
    }

    // Which layers have bodies that may meet.
    LayerMatrix widen(const LayerRules& rules) const {
        LayerMatrix matrix = rules.matrix();
        for (std::uint8_t layer = 0; any() && layer < max_layers; ++layer)
            matrix[layer] = hosts_of(rules.met_by(Layer{layer} | Layers(guests_[layer])));
        return matrix;
    }

private:
    std::array<std::uint64_t, max_layers> guests_{};
    std::uint64_t hosts_ = 0;
};

}  // namespace graze::detail
