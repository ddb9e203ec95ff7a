#pragma once

#include "base/memory.hpp"
#include "graze/shape.hpp"

namespace graze::detail {

// Joins a polygon's anticlockwise triangles into few, plump convex parts.
Array<Array<Vec2>> join_triangles(List<Vec2> points, List<Triangle> triangles);

}  // namespace graze::detail
