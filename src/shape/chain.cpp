#include "shape/chain.hpp"

#include "base/float_mode.hpp"
#include "base/hash.hpp"
#include "shape/refusal.hpp"

namespace graze {

using namespace detail;

double ChainGeometry::search(const Search<2>& search, double limit) const {
    return search_boxes(tree, search.local, limit, [&](std::uint32_t segment) {
        const DVec2 from = search.frame.to_world(widen(points[segment]));
        const DVec2 to = search.frame.to_world(widen(points[segment + 1]));
        return search.offer(Convex<2>::segment(from, to), segment, material_at(materials, segment));
    });
}

Shape2 chain(List<Vec2> points, const ChainOptions& options) {
    const StandardFloatMode mode;
    if (const Refusal refusal = check_points<2>("chain", "point", points, 2)) return refusal;
    const std::size_t segments = options.loop ? points.size() : points.size() - 1;
    if (const Refusal refusal = check_materials("chain", options.materials.size(), segments, "segments"))
        return refusal;

    auto& made = *Counted::make<ChainGeometry>();
    made.points.assign(points.begin(), points.end());
    if (options.loop) made.points.push_back(points[0]);
    made.materials.assign(options.materials.begin(), options.materials.end());
    made.piece_count = segments;
    Hasher hasher;
    for (const Vec2 point : made.points) {
        made.enclose(widen(point));
        hasher.add_float(point);
    }
    for (const std::uint32_t material : made.materials) hasher.add(material);
    made.hash = hasher.value();
    fill_tree(made.tree, segments, [&](std::uint32_t segment) {
        return Bounds<2>::empty().joined(widen(made.points[segment])).joined(widen(made.points[segment + 1]));
    });
    return shape_of<2>(ShapeKind::chain, &made);
}

}  // namespace graze
