#pragma once

#include <span>
#include <vector>

#include "graze/shape.hpp"

namespace graze::io {

/// Adds the triangles of a face, concave or not, in the face's own winding. One that crosses itself becomes a fan.
void add_face(std::span<const unsigned> corners, List<Vec3> vertices, std::vector<Triangle>& triangles);

}  // namespace graze::io
