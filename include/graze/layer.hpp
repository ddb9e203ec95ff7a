// Layers say what may meet what.
#pragma once

#include <cstdint>

namespace graze {

/// How many layers a world can have.
inline constexpr int max_layers = 64;

/// One of a world's layers, from World::layer. A default one is the layer named "default".
struct Layer {
    std::uint8_t index = 0;

    /// False for what World::layer returns when it refuses a name or a body.
    explicit constexpr operator bool() const { return index < max_layers; }
    friend constexpr bool operator==(Layer, Layer) = default;
};

/// A set of layers: `enemies | walls`, or `~bullets`.
struct Layers {
    std::uint64_t bits = 0;

    constexpr Layers() = default;
    constexpr Layers(Layer layer) : bits(layer ? std::uint64_t{1} << layer.index : 0) {}
    explicit constexpr Layers(std::uint64_t mask) : bits(mask) {}
    /// Whether the layer is in the set.
    constexpr bool contains(Layer layer) const { return (bits & Layers(layer).bits) != 0; }
    friend constexpr bool operator==(Layers, Layers) = default;
};

constexpr Layers operator|(Layers a, Layers b) {
    return Layers(a.bits | b.bits);
}
constexpr Layers operator&(Layers a, Layers b) {
    return Layers(a.bits & b.bits);
}
constexpr Layers operator~(Layers a) {
    return Layers(~a.bits);
}

/// Every layer, those made later too.
inline constexpr Layers all_layers = ~Layers{};

}  // namespace graze
