#include "tree/probes.hpp"
#include "tree/query_kernel.hpp"
#include "tree/walk.hpp"

GRAZE_KERNEL_BEGIN
namespace {

template <int D>
struct LayeredTree {
    const Node<D>* nodes;
    std::uint32_t root;
    std::uint64_t layers;

    GRAZE_INLINE const Node<D>& node(std::uint32_t index) const { return nodes[index]; }
    GRAZE_INLINE bool wants(const Node<D>& node) const { return (node.layers & layers) != 0; }
    GRAZE_INLINE void prefetch_child(std::uint32_t child) const {
        prefetch_node(nodes[child & ((child >> 31) - 1)]);  // for a leaf node 0, which spares a branch
    }
};

template <int D, class Probe>
GRAZE_INLINE double offer_in_order(const WideTree<D>& tree, const Probe& probe, double limit, std::uint64_t layers,
                                   FunctionRef<double(std::uint32_t)> visit) {
    walk_in_order(LayeredTree<D>{tree.nodes(), tree.root(), layers}, probe, limit, [&](std::uint32_t id, float) {
        limit = visit(id);
        return limit >= 0;
    });
    return limit;
}

}  // namespace

template <int D>
bool overlap_boxes(const WideTree<D>& tree, const Aabb<D>& box, std::uint64_t layers,
                   FunctionRef<bool(std::uint32_t)> visit) {
    return walk(LayeredTree<D>{tree.nodes(), tree.root(), layers}, OverlapProbe<D>(box), visit);
}

template <int D>
double cast_at_boxes(const WideTree<D>& tree, const BoxCast<D>& cast, std::uint64_t layers,
                     FunctionRef<double(std::uint32_t)> visit) {
    if (cast.limit < 0) return cast.limit;
    return offer_in_order(tree, CastProbe<D>(cast, 0, tree.bounds()), cast.limit, layers, visit);
}

template <int D>
double nearest_boxes(const WideTree<D>& tree, const Aabb<D>& box, double limit, std::uint64_t layers,
                     FunctionRef<double(std::uint32_t)> visit) {
    return limit < 0 ? limit : offer_in_order(tree, NearnessProbe<D>(box), limit, layers, visit);
}

template bool overlap_boxes(const WideTree<2>&, const Aabb2&, std::uint64_t, FunctionRef<bool(std::uint32_t)>);
template bool overlap_boxes(const WideTree<3>&, const Aabb3&, std::uint64_t, FunctionRef<bool(std::uint32_t)>);
template double cast_at_boxes(const WideTree<2>&, const BoxCast<2>&, std::uint64_t, FunctionRef<double(std::uint32_t)>);
template double cast_at_boxes(const WideTree<3>&, const BoxCast<3>&, std::uint64_t, FunctionRef<double(std::uint32_t)>);
template double nearest_boxes(const WideTree<2>&, const Aabb2&, double, std::uint64_t,
                              FunctionRef<double(std::uint32_t)>);
template double nearest_boxes(const WideTree<3>&, const Aabb3&, double, std::uint64_t,
                              FunctionRef<double(std::uint32_t)>);

GRAZE_KERNEL_END
