#pragma once

#include "shape/geometry.hpp"
#include "shape/placement.hpp"
#include "shape/search.hpp"
#include "tree/triangle_tree.hpp"

namespace graze::detail {

// Defined by the triangles in `tree`, which are exact and know their index, `materials` and `has_solid_mesh`.
struct MeshGeometry : GeometryFacts<3> {
    TriangleTree tree;
    Array<std::uint32_t> materials;

    MeshGeometry(List<Vec3> vertices, List<Triangle> triangles) : tree(vertices, triangles) {}

    // `search.frame` is rigid and `search.local` is before the scale.
    double search(const Search<3>& search, const ShapeData& data, double limit) const;
    // The same for a cast that names a piece other than a half-space.
    double sweep(const Probe<3>& probe, const Placement& place, double limit, PieceVisit<3> visit, Piece owner) const;

    // Whether a line from the point crosses the surface an odd number of times.
    bool encloses(Vec3 point) const;
};

}  // namespace graze::detail
