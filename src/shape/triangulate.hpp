#pragma once

#include "base/memory.hpp"
#include "shape/refusal.hpp"

namespace graze::detail {

// Cuts a polygon into anticlockwise triangles, as indices into `points`; equal points get one index. The outline may
// touch itself, as at a pinch or along the slit to a hole, but is refused if it crosses. What has no area is left out.
Refusal triangulate(List<Vec2> points, Array<Triangle>& triangles);

}  // namespace graze::detail
