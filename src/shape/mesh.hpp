#pragma once

#include "shape/geometry.hpp"
#include "shape/search.hpp"
#include "tree/triangle_tree.hpp"

namespace graze::detail {

// Defined by the triangles in `tree`, which are exact and know their index, `materials` and `has_solid_mesh`.
struct MeshGeometry : Outline<3> {
    TriangleTree tree;
    std::vector<std::uint32_t> materials;

    MeshGeometry(List<Vec3> vertices, List<Triangle> triangles) : tree(vertices, triangles) {}

    // `search.frame` is rigid and `search.local` is before the scale.
    double search(const Search<3>& search, const DVec3& scale, double limit) const;

    // Whether a line from the point crosses the surface an odd number of times.
    bool encloses(Vec3 point) const;
};

GRAZE_INLINE Convex<3> triangle_piece(const TreeTriangle& triangle, const Frame<3>& frame, const DVec3& scale) {
    const auto corner = [&](int i) { return frame.to_world(multiply(widen(triangle.corner[i]), scale)); };
    return triangle_piece(corner(0), corner(1), corner(2));
}

}  // namespace graze::detail
