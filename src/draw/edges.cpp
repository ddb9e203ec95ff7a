#include "draw/edges.hpp"

#include <algorithm>

#include "shape/pieces.hpp"

namespace graze::detail {
namespace {

SurfaceEdge edge_of(const Convex<3>& triangle, int side) {
    const DVec3 &from = triangle.corner(side), &to = triangle.corner((side + 1) % 3);
    const DVec3 arm = triangle.corner((side + 2) % 3) - from, inward = flatten(arm, normalize_or(to - from, {}));
    const bool has_area = from != to && length_squared(inward) > 1e-20 * length_squared(arm);
    const auto place = [](const DVec3& point) {
        const Vec3 p = narrow(point) + Vec3{};  // without negative zeros, so that equal ends have equal bits
        return std::array{p.x, p.y, p.z};
    };
    const auto first = place(from), second = place(to);
    return {{std::min(first, second), std::max(first, second)},
            has_area ? narrow(normalize_or(inward, {})) : Vec3{},
            triangle.piece.element,
            triangle.piece.material};
}

}  // namespace

Array<SurfaceEdge> edges_of(const Shape3& shape, const Frame<3>& frame, const Bounds<3>& region) {
    Array<SurfaceEdge> edges;
    for_each_piece(shape, frame, region, [&](const Convex<3>& triangle) {
        for (int side = 0; side < 3; ++side) edges.push_back(edge_of(triangle, side));
        return true;
    });
    std::sort(edges.begin(), edges.end(), [](const SurfaceEdge& a, const SurfaceEdge& b) { return a.ends < b.ends; });
    return edges;
}

}  // namespace graze::detail
