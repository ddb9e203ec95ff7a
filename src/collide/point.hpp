// Where a point is, to within the rounding of the inputs.
#pragma once

#include "collide/collide.hpp"
#include "convex/ray.hpp"

namespace graze::detail {

struct Standing {
    RayStart place;
    double tolerance;  // within which the point was found to be on the surface
    Piece piece;       // that it is in or on
};

template <int D>
Standing standing_of(const ShapeAt<D>& at, const DVec<D>& point);

}  // namespace graze::detail
