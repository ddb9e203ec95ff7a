// A mesh's triangles, packed with their 8-wide tree. Vertices stay exact.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/memory.hpp"
#include "tree/box_tree.hpp"
#include "tree/rounded_box.hpp"

namespace graze::detail {

struct TreeTriangle {
    Vec3 corner[3];
    std::uint32_t index;  // in the list that the tree was built from
};

struct TriangleHit {
    double t;  // in multiples of the direction
    TreeTriangle triangle;
};

struct alignas(64) CacheLine {
    std::byte bytes[64];
};

// For kernels.
struct TriangleTreeView {
    const CacheLine* lines;
    const TreeBounds<3>& bounds;
};

class TriangleTree {
public:
    // The vertices are finite and the indices in range. Triangles of no area are kept.
    TriangleTree(std::span<const Vec3> vertices, std::span<const std::array<std::uint32_t, 3>> triangles);

    Aabb3 bounds() const { return bounds_.box; }  // a point at the origin if there are no triangles
    std::size_t size() const { return size_; }
    std::size_t bytes() const;
    TriangleTreeView view() const { return {lines_.data(), bounds_}; }

    // As in BoxTree, with each triangle's own box tested first.
    bool overlap(const Aabb3& box, FunctionRef<bool(const TreeTriangle&)> visit) const;
    double cast(const BoxCast<3>& cast, FunctionRef<double(const TreeTriangle&)> visit) const;
    double nearest(const Aabb3& box, double limit, FunctionRef<double(const TreeTriangle&)> visit) const;

    // A cast that also leaves out most of the triangles that `body`, moving with the box, does not touch.
    double sweep(const BoxCast<3>& cast, const RoundedBox& body, FunctionRef<double(const TreeTriangle&)> visit) const;

    // The closest triangle, from either side, with `0 < t <= limit`; ties go to the lowest index. It is watertight:
    // a ray through a shared edge or vertex hits. With `any`, it stops at the first that it finds.
    bool raycast(const DVec3& origin, const DVec3& direction, double limit, bool any, TriangleHit& hit) const;

private:
    friend class StoredTree;

    PagedArray<CacheLine> lines_;  // nodes and leaves (see triangle_leaf.hpp), depth first, named by their first line
    TreeBounds<3> bounds_;
    std::size_t size_;
};

}  // namespace graze::detail
