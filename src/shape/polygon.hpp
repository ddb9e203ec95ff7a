#pragma once

#include "convex/hull.hpp"
#include "shape/geometry.hpp"
#include "shape/search.hpp"

namespace graze::detail {

// Defined by `points`. A piece's serial is its place in `parts`.
struct PolygonGeometry : GeometryFacts<2> {
    Array<Vec2> points;
    Array<Hull<2>> parts;
    BoxTree<2> tree;

    double search(const Search<2>& search, double limit) const;
};

}  // namespace graze::detail
