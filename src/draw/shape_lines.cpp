// Picks the way to draw each kind of shape.
#include <algorithm>
#include <array>

#include "draw/lines.hpp"
#include "shape/chain.hpp"
#include "shape/compound.hpp"
#include "shape/pieces.hpp"
#include "shape/polygon.hpp"

namespace graze::detail {
namespace {

void draw_chain(const Pen<2>& pen, const Shape2& chain, const Frame<2>& frame) {
    Array<std::uint32_t> segments;  // sorted, so that the order of the lines does not depend on the tree
    for_each_piece(chain, frame, pen.region, [&](const Convex<2>& segment) {
        segments.push_back(segment.piece.element);
        return true;
    });
    std::sort(segments.begin(), segments.end());
    const Array<Vec2>& points = geometry_of<ChainGeometry>(chain).points;
    for (const std::uint32_t i : segments)
        pen.line(frame.to_world(widen(points[i])), frame.to_world(widen(points[i + 1])));
}

void draw_polygon(const Pen<2>& pen, const PolygonGeometry& polygon, const Frame<2>& frame) {
    const Array<Vec2>& points = polygon.points;
    for (std::size_t i = 0; i < points.size(); ++i)
        pen.line(frame.to_world(widen(points[i])), frame.to_world(widen(points[(i + 1) % points.size()])));
    if (!pen.seams) return;

    // A seam is an edge that two parts have.
    Array<std::array<double, 4>> edges;
    for (const Hull<2>& part : polygon.parts)
        for (std::size_t i = 0; i < part.vertices.size(); ++i) {
            const DVec2 &a = part.vertices[i], &b = part.vertices[(i + 1) % part.vertices.size()];
            edges.push_back(std::min(std::array{a[0], a[1], b[0], b[1]}, std::array{b[0], b[1], a[0], a[1]}));
        }
    std::sort(edges.begin(), edges.end());
    for (std::size_t i = 1; i < edges.size() && polygon.parts.size() > 1; ++i)
        if (const auto& edge = edges[i]; edge == edges[i - 1])
            pen.seam(frame.to_world(DVec2{edge[0], edge[1]}), frame.to_world(DVec2{edge[2], edge[3]}));
}

}  // namespace

template <int D>
void draw_shape(const Pen<D>& pen, const Shape<D>& shape, const Frame<D>& frame) {
    if (!bounds_of(shape, frame).overlaps(pen.region)) return;
    if (is_one_piece(shape)) return draw_piece(pen, only_piece(shape, frame));
    if (shape.kind() == ShapeKind::compound) {
        const auto& compound = geometry_of<CompoundGeometry<D>>(shape);
        for (std::uint32_t i = 0; i < compound.parts.size(); ++i)
            if (compound.shows(ShapeAccess::data(shape), i))
                draw_shape(pen, compound.parts[i].shape, frame.to_world(compound.parts[i].frame));
    } else if constexpr (D == 3) {
        draw_surface(pen, shape, frame);
    } else if (shape.kind() == ShapeKind::tiles) {
        draw_tiles(pen, shape, frame);
    } else if (shape.kind() == ShapeKind::chain) {
        draw_chain(pen, shape, frame);
    } else {
        draw_polygon(pen, geometry_of<PolygonGeometry>(shape), frame);
    }
}
template void draw_shape(const Pen<2>&, const Shape<2>&, const Frame<2>&);
template void draw_shape(const Pen<3>&, const Shape<3>&, const Frame<3>&);

}  // namespace graze::detail
