// Shapes as outlines and triangles. Where they are round, the corners lie on the true surface.
#pragma once

#include "base/function_ref.hpp"
#include "base/memory.hpp"
#include "convex/convex.hpp"
#include "graze/geometry.hpp"

namespace graze::detail {

// Offers the points, both ends included, of an arc that starts along `first` and turns towards `second`, which is as
// long and at right angles to it. `segments` is for a full circle.
template <int D>
void for_each_arc_point(const DVec<D>& center, const DVec<D>& first, const DVec<D>& second, double angle, int segments,
                        std::type_identity_t<FunctionRef<void(const DVec<D>&)>> visit);

// Fills `outline` with the corners, anticlockwise, of a piece that is not a half-space.
void outline_of(const Convex<2>& piece, int segments, Array<DVec2>& outline);

// Of a 3D piece that is round about an axis: its outline from the lower pole to the upper, as radii and heights.
struct Profile {
    Frame<3> frame;
    Array<DVec2> points;
};

// For a ball, a capsule, a cylinder or a tapered piece.
Profile profile_of(const Convex<3>& piece, int segments);

// Why these cannot be used, or null.
template <int D>
const char* fault_of(const TriangleOptions<D>& options);

// In order of piece. A shape that has a plane needs a region.
template <int D>
void tessellate(const Shape<D>& shape, const Frame<D>& frame, const TriangleOptions<D>& options,
                std::type_identity_t<FunctionRef<void(const Face<D>&)>> visit);

}  // namespace graze::detail
