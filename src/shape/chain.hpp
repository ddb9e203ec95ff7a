#pragma once

#include "shape/geometry.hpp"
#include "shape/search.hpp"

namespace graze::detail {

// Defined by `points` and `materials`. Segment i runs from point i to the next; a loop repeats its first point.
struct ChainGeometry : GeometryFacts<2> {
    Array<Vec2> points;
    Array<std::uint32_t> materials;
    BoxTree<2> tree;

    double search(const Search<2>& search, double limit) const;
};

}  // namespace graze::detail
