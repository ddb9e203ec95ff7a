// Counts what a world holds, and looks for the usual faults of a level.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "graze/level.hpp"

namespace graze::io {

/// The faults that `inspect` looks for.
enum class Flaw : std::uint8_t {
    scale,       ///< The level or a character is an unlikely size for the world's `unit`.
    far_out,     ///< The level reaches so far from the origin that floats are coarse there.
    hole,        ///< In a static mesh, or between the ends of a chain that nearly closes.
    crack,       ///< A narrow gap at the edge of a static mesh.
    degenerate,  ///< Triangles of no area, or segments of no length.
};

/// One fault, and where it is.
template <int D>
struct Warning {
    Flaw flaw;
    std::string message;
    Body body{};  ///< No body, if it is about the whole world.
    Vec<D> place{};
};

/// What `inspect` found.
template <int D>
struct Inspection {
    /// The size of one body.
    struct Item {
        Body body;
        std::uint64_t triangles = 0, segments = 0, tiles = 0;  ///< With those of a compound's parts.
    };
    std::vector<Item> bodies;          ///< In order of index.
    std::optional<Aabb<D>> bounds;     ///< Around all that has an end.
    std::vector<Warning<D>> warnings;  ///< In order of flaw, and the widest holes and cracks first.
};

/// Looks over every body of a world.
template <int D>
Inspection<D> inspect(const World<D>& world);

}  // namespace graze::io
