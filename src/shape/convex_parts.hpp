#pragma once

#include <vector>

#include "graze/shape.hpp"

namespace graze::detail {

// Joins a polygon's anticlockwise triangles into few, plump convex parts.
std::vector<std::vector<Vec2>> join_triangles(List<Vec2> points, List<Triangle> triangles);

}  // namespace graze::detail
