#include "tree/probes.hpp"
#include "tree/query_kernel.hpp"
#include "tree/walk_in_turns.hpp"

GRAZE_KERNEL_BEGIN
namespace {

template <int D>
struct LayeredTree {
    struct Kind {
        const char* first;
        std::size_t size, stride;
    };

    const Node<D>* nodes;
    std::uint32_t root;
    std::uint64_t layers;
    Kind kinds[2];

    GRAZE_INLINE LayeredTree(const WideTree<D>& tree, std::uint64_t wanted, LeafRecords records = {})
        : nodes(tree.nodes()),
          root(tree.root()),
          layers(wanted),
          kinds{{reinterpret_cast<const char*>(nodes), sizeof(Node<D>), 64},
                {static_cast<const char*>(records.size != 0 ? records.first : nodes), records.size,
                 records.size != 0 ? (records.size - 1) / D : 0}} {}

    GRAZE_INLINE const Node<D>& node(std::uint32_t index) const { return nodes[index]; }
    GRAZE_INLINE bool wants(const Node<D>& node) const { return (node.layers & layers) != 0; }
    // A node, or a leaf's record. Which it is, is a coin toss, so a table tells them apart.
    GRAZE_INLINE void prefetch_child(std::uint32_t child) const {
        const Kind& kind = kinds[child / leaf_flag];
        const char* bytes = kind.first + (child & ~leaf_flag) * kind.size;
        prefetch(bytes), prefetch(bytes + kind.stride), prefetch(bytes + 2 * kind.stride);
        if constexpr (D == 3) prefetch(bytes + 3 * kind.stride);
    }
};

template <int D, class Probe>
GRAZE_INLINE double offer_in_order(const LayeredTree<D>& tree, const Probe& probe, double limit,
                                   FunctionRef<double(std::uint32_t)> visit) {
    walk_in_order(tree, probe, limit, [&](std::uint32_t id, float) {
        limit = visit(id);
        return limit >= 0;
    });
    return limit;
}

}  // namespace

template <int D>
bool overlap_boxes(const WideTree<D>& tree, const Aabb<D>& box, std::uint64_t layers,
                   FunctionRef<bool(std::uint32_t)> visit) {
    return walk(LayeredTree<D>{tree, layers}, OverlapProbe<D>(box), visit);
}

template <int D>
double cast_at_boxes(const WideTree<D>& tree, const BoxCast<D>& cast, std::uint64_t layers,
                     FunctionRef<double(std::uint32_t)> visit) {
    if (cast.limit < 0) return cast.limit;
    return offer_in_order<D>({tree, layers, cast.records}, CastProbe<D>(cast, tree.bounds()), cast.limit, visit);
}

template <int D>
GRAZE_FLATTEN void cast_many_at_boxes(const WideTree<D>& tree, std::span<const BoxCast<D>> casts, std::uint64_t layers,
                                      FunctionRef<double(std::size_t, std::uint32_t)> visit) {
    walk_in_turns<D>(LayeredTree<D>{tree, layers, casts[0].records}, tree.bounds(), casts, visit);
}

template <int D>
double nearest_boxes(const WideTree<D>& tree, const Aabb<D>& box, double limit, std::uint64_t layers,
                     FunctionRef<double(std::uint32_t)> visit) {
    return limit < 0 ? limit : offer_in_order<D>({tree, layers}, NearnessProbe<D>(box), limit, visit);
}

template bool overlap_boxes(const WideTree<2>&, const Aabb2&, std::uint64_t, FunctionRef<bool(std::uint32_t)>);
template bool overlap_boxes(const WideTree<3>&, const Aabb3&, std::uint64_t, FunctionRef<bool(std::uint32_t)>);
template double cast_at_boxes(const WideTree<2>&, const BoxCast<2>&, std::uint64_t, FunctionRef<double(std::uint32_t)>);
template double cast_at_boxes(const WideTree<3>&, const BoxCast<3>&, std::uint64_t, FunctionRef<double(std::uint32_t)>);
template void cast_many_at_boxes(const WideTree<2>&, std::span<const BoxCast<2>>, std::uint64_t,
                                 FunctionRef<double(std::size_t, std::uint32_t)>);
template void cast_many_at_boxes(const WideTree<3>&, std::span<const BoxCast<3>>, std::uint64_t,
                                 FunctionRef<double(std::size_t, std::uint32_t)>);
template double nearest_boxes(const WideTree<2>&, const Aabb2&, double, std::uint64_t,
                              FunctionRef<double(std::uint32_t)>);
template double nearest_boxes(const WideTree<3>&, const Aabb3&, double, std::uint64_t,
                              FunctionRef<double(std::uint32_t)>);

GRAZE_KERNEL_END
