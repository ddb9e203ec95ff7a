// The faces of the convex hull of points that do not lie in one plane.
#pragma once

#include <array>
#include <cstdint>

#include "base/memory.hpp"
#include "math/vector.hpp"

namespace graze::detail {

// Indices of points, anticlockwise as seen from outside.
using CornerList = Array<std::uint32_t>;

// `points` are widened floats, and `seed` names four of them with a positive signed_volume. Each face is a whole
// polygon, and lists only its true corners.
Array<CornerList> quickhull(const Array<DVec3>& points, const std::array<std::uint32_t, 4>& seed);

}  // namespace graze::detail
