// The stretch of a ray that lies in a convex piece.
#pragma once

#include "convex/convex.hpp"

namespace graze::detail {

enum class RayStart : std::uint8_t { outside, on_surface, inside };

template <int D>
struct RaySpan {
    double entry, exit;  // 0 <= entry <= exit <= beyond; entry is 0 unless the ray starts outside
    DVec<D> normal;      // unit, out of the piece at the entry; against the ray if it starts inside
    RayStart start;      // on_surface: within the tolerance of it
    // Whether the ray gets deeper than the tolerance, or crosses a piece of no thickness (a triangle, a flat hull, a 2D
    // segment; the rim counts) from one side to the other. If not, it runs along a face, grazes, or leaves the surface.
    bool enters;
};

// False if the ray, with a unit direction and no limit, misses the piece. `tolerance` (0 or more) is the rounding error
// of the caller's inputs: a ray that runs along a face within it does not miss. It does not move the entry or the exit.
template <int D>
bool find_ray_span(const DVec<D>& origin, const DVec<D>& direction, const Convex<D>& piece, double tolerance,
                   RaySpan<D>& span);

}  // namespace graze::detail
