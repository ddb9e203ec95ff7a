// What each kind of geometry is handed when its pieces are looked for.
#pragma once

#include "base/assert.hpp"
#include "base/memory.hpp"
#include "shape/probe.hpp"
#include "tree/box_tree.hpp"

namespace graze::detail {

template <int D>
struct Search {
    const Probe<D>& world;
    Probe<D> local;  // in the geometry's own coordinates, grown to cover the rounding on the way
    const Frame<D>& frame;
    Piece owner;  // the part, and the material of elements that have none
    PieceVisit<D> visit;

    template <class Made>  // a Convex<D>, named in place
    GRAZE_INLINE double offer(Made&& convex, std::uint32_t element, std::uint32_t material,
                              std::uint32_t serial = 0) const {
        convex.piece = {owner.part, element, material != 0 ? material : owner.material};
        convex.serial = serial;
        return visit(convex);
    }
};

GRAZE_INLINE std::uint32_t material_at(const Array<std::uint32_t>& materials, std::uint32_t element) {
    GRAZE_ASSERT(materials.empty() || element < materials.size());
    return materials.empty() ? 0 : materials[element];
}

// Runs a probe on a BoxTree, with `layers`, or on a TriangleTree, without.
template <int D, class Tree, class Visit, class... Layers>
double search_tree(const Tree& tree, const Probe<D>& probe, double limit, const Visit& visit, Layers... layers) {
    if (probe.reach == Reach::cast)
        return tree.cast({probe.box.center(), probe.direction, probe.box.half(), limit}, layers..., visit);
    if (probe.reach == Reach::nearest) return tree.nearest(round_outward(probe.box), limit, layers..., visit);
    tree.overlap(round_outward(probe.box), layers..., [&](const auto& item) { return (limit = visit(item)) >= 0; });
    return limit;
}

template <int D>
double search_boxes(const BoxTree<D>& tree, const Probe<D>& probe, double limit,
                    FunctionRef<double(std::uint32_t)> visit) {
    return search_tree(tree, probe, limit, visit, ~std::uint64_t{0});
}

// Fills an empty tree with the ids below `count`.
template <int D, class BoundsOf>
void fill_tree(BoxTree<D>& tree, std::size_t count, const BoundsOf& bounds_of_id) {
    GRAZE_ASSERT(tree.size() == 0);
    tree.reserve(count, count);
    for (std::uint32_t id = 0; id < count; ++id) tree.set(id, round_outward(bounds_of_id(id)));
    tree.commit();
}

}  // namespace graze::detail
