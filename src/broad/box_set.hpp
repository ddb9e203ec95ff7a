// The boxes that the broad phase works on.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "graze/layer.hpp"
#include "graze/math.hpp"

namespace graze::detail {

// For each layer, the layers that it meets. Symmetric.
using LayerMatrix = std::array<std::uint64_t, max_layers>;

// Some of the boxes of two arrays that are indexed by id. Ids are below 2^28.
template <int D>
struct BoxSet {
    std::span<const std::uint32_t> ids;
    const Aabb<D>* boxes;
    const std::uint8_t* tags;  // the layer, under two bits that are the owner's

    GRAZE_INLINE std::uint8_t layer(std::uint32_t id) const { return tags[id] % max_layers; }
};

}  // namespace graze::detail
