// The edges of a mesh or a heightfield.
#pragma once

#include <array>

#include "base/memory.hpp"
#include "graze/shape.hpp"
#include "math/bounds.hpp"

namespace graze::detail {

// An edge as one triangle has it.
struct SurfaceEdge {
    std::array<std::array<float, 3>, 2> ends;  // the lower one first
    Vec3 inward;                               // unit, towards the rest of the triangle; zero if that has no area
    std::uint32_t element, material;

    DVec3 from() const { return widen(Vec3{ends[0][0], ends[0][1], ends[0][2]}); }
    DVec3 to() const { return widen(Vec3{ends[1][0], ends[1][1], ends[1][2]}); }
};

// Of at least the triangles that meet `region`, in order of their ends, so that a shared edge's entries are together.
Array<SurfaceEdge> edges_of(const Shape3& shape, const Frame<3>& frame, const Bounds<3>& region);

}  // namespace graze::detail
