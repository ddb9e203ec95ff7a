#pragma once

#include "simd/dispatch.hpp"
#include "tree/triangle_leaf.hpp"

namespace graze::detail {

// The box around a leaf's triangles. False if one of their coordinates is not finite.
GRAZE_DECLARE_KERNELS(bool bound_leaf(const TriangleLeaf& leaf, Aabb3& box);)

}  // namespace graze::detail
