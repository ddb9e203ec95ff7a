// The queries of BoxTree and TriangleTree, on trees that are not empty.
#pragma once

#include "simd/dispatch.hpp"
#include "tree/box_tree.hpp"
#include "tree/triangle_tree.hpp"

namespace graze::detail {

// clang-format off
GRAZE_DECLARE_KERNELS(
    template <int D>
    bool overlap_boxes(const WideTree<D>& tree, const Aabb<D>& box, std::uint64_t layers,
                       FunctionRef<bool(std::uint32_t)> visit);
    template <int D>
    double cast_at_boxes(const WideTree<D>& tree, const BoxCast<D>& cast, std::uint64_t layers,
                         FunctionRef<double(std::uint32_t)> visit);
    template <int D>
    void cast_many_at_boxes(const WideTree<D>& tree, std::span<const BoxCast<D>> casts, std::uint64_t layers,
                            FunctionRef<double(std::size_t, std::uint32_t)> visit);
    template <int D>
    double nearest_boxes(const WideTree<D>& tree, const Aabb<D>& box, double limit, std::uint64_t layers,
                         FunctionRef<double(std::uint32_t)> visit);

    bool overlap_triangles(const TriangleTreeView& tree, const Aabb3& box,
                           FunctionRef<bool(const TreeTriangle&)> visit);
    double cast_at_triangles(const TriangleTreeView& tree, const BoxCast<3>& cast,
                             FunctionRef<double(const TreeTriangle&)> visit);
    double sweep_at_triangles(const TriangleTreeView& tree, const BoxCast<3>& cast, const RoundedBox& body,
                              FunctionRef<double(const TreeTriangle&)> visit);
    double nearest_triangles(const TriangleTreeView& tree, const Aabb3& box, double limit,
                             FunctionRef<double(const TreeTriangle&)> visit);
    bool raycast_triangles(const TriangleTreeView& tree, const DVec3& origin, const DVec3& direction, double limit,
                           bool any, TriangleHit& hit);
)
// clang-format on

}  // namespace graze::detail
