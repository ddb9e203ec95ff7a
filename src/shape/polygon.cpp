#include "shape/polygon.hpp"

#include "base/float_mode.hpp"
#include "base/hash.hpp"
#include "base/min_max.hpp"
#include "shape/convex_parts.hpp"
#include "shape/triangulate.hpp"

namespace graze {

using namespace detail;

double PolygonGeometry::search(const Search<2>& search, double limit) const {
    return search_boxes(tree, search.local, limit, [&](std::uint32_t part) {
        return search.offer(hull_piece(parts[part], search.frame, {1, 1}, 0), 0, 0, part);
    });
}

Shape2 polygon(List<Vec2> points) {
    const StandardFloatMode mode;
    if (const Refusal refusal = check_points<2>("polygon", "point", points, 3)) return refusal;
    Array<Triangle> triangles;
    if (const Refusal refusal = triangulate(points, triangles)) return refusal;

    auto& made = *Counted::make<PolygonGeometry>();
    Shape2 shape = shape_of<2>(ShapeKind::polygon, &made);
    for (const Array<Vec2>& part : join_triangles(points, triangles)) made.parts.push_back(build_hull<2>(part));
    if (made.parts.empty()) {
        made.parts.push_back(build_hull<2>(points));
        if (made.parts[0].rank == 2) return Refusal("polygon: the outline runs back along itself and encloses nothing");
    }
    made.points.assign(points.begin(), points.end());
    made.piece_count = made.parts.size();
    made.inner_radius = beyond;
    for (const Hull<2>& part : made.parts) {
        made.inner_radius = min_of(made.inner_radius, part.inner_radius);
        for (const DVec2& vertex : part.vertices) made.enclose(vertex);
    }
    Hasher hasher;
    for (const Vec2 point : points) hasher.add_float(point);
    made.hash = hasher.value();

    fill_tree(made.tree, made.parts.size(), [&](std::uint32_t part) { return made.parts[part].bounds; });
    return shape;
}

}  // namespace graze
