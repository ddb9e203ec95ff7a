#include <algorithm>
#include <array>

#include "draw/lines.hpp"
#include "shape/pieces.hpp"

namespace graze::detail {
namespace {

// The cosine of half a degree: a shallower crease is a seam.
constexpr double flush = 0.99996;

struct Edge {
    std::array<float, 6> ends;  // the lower one first
    Vec3 inward;                // towards the rest of its triangle; zero if that has no area
    std::uint32_t material;
};

Edge edge_of(const Convex<3>& triangle, int side) {
    const DVec3 &from = triangle.corner(side), &to = triangle.corner((side + 1) % 3);
    const DVec3 inward = flatten(triangle.corner((side + 2) % 3) - from, normalize_or(to - from, {}));
    const auto place = [](const DVec3& point) {
        const Vec3 p = narrow(point) + Vec3{};  // without negative zeros, so that equal ends have equal bits
        return std::array{p.x, p.y, p.z};
    };
    const auto first = place(from), second = place(to);
    const auto [low, high] = std::minmax(first, second);
    return {
        {low[0], low[1], low[2], high[0], high[1], high[2]}, narrow(normalize_or(inward, {})), triangle.piece.material};
}

}  // namespace

// Both triangles of an edge that is in the region meet the region, so what is a seam does not depend on it.
void draw_surface(const Pen<3>& pen, const Shape3& shape, const Frame<3>& frame) {
    std::vector<Edge> edges;
    for_each_piece(shape, frame, pen.region, [&](const Convex<3>& triangle) {
        for (int side = 0; side < 3; ++side) edges.push_back(edge_of(triangle, side));
        return true;
    });
    std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) { return a.ends < b.ends; });

    for (std::size_t first = 0, last = 0; first < edges.size(); first = ++last) {
        const Edge& edge = edges[first];
        while (last + 1 < edges.size() && edges[last + 1].ends == edge.ends) ++last;
        const DVec3 from = widen(Vec3{edge.ends[0], edge.ends[1], edge.ends[2]});
        const DVec3 to = widen(Vec3{edge.ends[3], edge.ends[4], edge.ends[5]});
        if (last == first + 1 && edge.material == edges[last].material &&
            dot(widen(edge.inward), widen(edges[last].inward)) < -flush)
            pen.seam(from, to);
        else
            pen.line(from, to);
    }
}

}  // namespace graze::detail
