// A shape as JSON that can be drawn: `Geometry2` and `Geometry3` of src/scene/protocol.ts.
#pragma once

#include "graze/shape.hpp"
#include "io/text/output.hpp"

namespace graze::player {

io::Output geometry_of(const Shape2& shape);
io::Output geometry_of(const Shape3& shape);

/// What has a plane counts as its position.
template <int D>
Aabb<D> finite_bounds(const Placed<D>& placed);

}  // namespace graze::player
