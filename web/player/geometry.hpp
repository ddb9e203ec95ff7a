// A shape as JSON that can be drawn: `Geometry2` and `Geometry3` of src/scene/protocol.ts.
#pragma once

#include "graze/shape.hpp"
#include "io/text/json_writer.hpp"

namespace graze::player {

void write_geometry(io::JsonWriter& json, const Shape2& shape);
void write_geometry(io::JsonWriter& json, const Shape3& shape);

/// What has a plane counts as its position.
template <int D>
Aabb<D> finite_bounds(const Placed<D>& placed);

}  // namespace graze::player
