// The signed distance between two convex pieces.
#pragma once

#include "convex/convex.hpp"

namespace graze::detail {

template <int D>
struct Gap {
    double distance;  // negative in an overlap: the shortest move that parts the two
    DVec<D> normal;   // unit, from a towards b; reliable at distance 0 too
    DVec<D> point_a;  // on a's surface

    DVec<D> point_b() const { return point_a + normal * distance; }
};

// False, as early as can be told, if the distance exceeds `within` (which may be negative or infinite). A true answer
// does not depend on `within`. Two half-spaces that do not face each other are at distance -beyond.
template <int D>
bool find_gap(const Convex<D>& a, const Convex<D>& b, double within, Gap<D>& gap);

// Whether the distance is at most `margin` (0 or more), without the cost of finding a depth.
template <int D>
bool are_within(const Convex<D>& a, const Convex<D>& b, double margin);

}  // namespace graze::detail
