// The side, edge or corner that a core turns towards a direction.
#pragma once

#include "convex/convex.hpp"

namespace graze::detail {

template <int D>
struct Feature {
    static constexpr int capacity = D == 2 ? 2 : 16;

    DVec<D> points[capacity];       // in order round the rim, either way
    std::uint32_t names[capacity];  // each fixed to a place on the piece
    int count = 0;
    DVec<D> normal{};  // of a side: unit, outward

    void add(const DVec<D>& point, std::uint32_t name) {
        points[count] = point;
        names[count++] = name;
    }
};

// The feature that holds the core's furthest point along the unit `direction` and faces it best. A round or crowded rim
// is replaced with a polygon inside it. Not for half-spaces.
template <int D>
Feature<D> feature_of(const Convex<D>& piece, const DVec<D>& direction);

}  // namespace graze::detail
