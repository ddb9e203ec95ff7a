#pragma once

#include <algorithm>
#include <cstddef>

#include "base/min_max.hpp"
#include "math/bounds.hpp"

namespace graze::detail {

// An array with an entry for each leaf, which the visitor will read.
struct LeafRecords {
    const void* first = nullptr;
    std::size_t size = 0;  // of one
};

// A box of half size `half` whose centre runs from `origin` to `origin + limit * direction`. A ray has no size.
template <int D>
struct BoxCast {
    DVec<D> origin;
    DVec<D> direction;  // any length, zero too
    DVec<D> half;
    double limit;
    LeafRecords records{};  // a BoxTree fetches these from memory as soon as it sees their leaves
};

// Further than any float lies at any sane speed, and finite when multiplied by a direction.
inline constexpr double longest_cast = 1e200;

// A tree's box, and what every cast would otherwise work out from it.
template <int D>
struct TreeBounds {
    TreeBounds(const Aabb<D>& around = {})
        : box(around),
          magnitude(max_of(largest_component(widen(around.min)), largest_component(widen(around.max)))),
          nearby(min_of(16 * magnitude, 1e37)) {}

    Aabb<D> box;
    double magnitude;  // of the largest coordinate
    double nearby;     // within this, floats hold an origin about as well as they hold the tree
};

// A time before which the cast, grown by `slack`, cannot meet `box`.
template <int D>
double start_of_cast(const BoxCast<D>& cast, const Aabb<D>& box, double slack) {
    double start = 0;
    for (int axis = 0; axis < D; ++axis) {
        const double step = cast.direction[axis], half = cast.half[axis] + slack;
        if (step == 0) continue;
        const double face = step > 0 ? widen(box.min[axis]) - half : widen(box.max[axis]) + half;
        const double entry = (face - cast.origin[axis]) / step;
        start = max_of(start, entry * (1 - 0x1p-48));
    }
    return min_of(start, longest_cast);
}

}  // namespace graze::detail
