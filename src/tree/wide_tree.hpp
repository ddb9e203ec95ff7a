// The nodes of a BoxTree, and the operations that keep them in shape. None of them but `reserve` allocates.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/function_ref.hpp"
#include "tree/box_cast.hpp"
#include "tree/item.hpp"
#include "tree/node.hpp"
#include "tree/reserved_vector.hpp"

namespace graze::detail {

// A place is eight times a node's index, plus a lane.
template <int D>
class WideTree {
public:
    using Placed = FunctionRef<void(std::uint32_t id, std::uint32_t place)>;

    void reserve(std::size_t item_count);
    std::size_t bytes() const { return nodes_.bytes(); }

    // Reorders the items, and writes the place of each. With `sort_room` (two words an item) it follows a Morton curve,
    // which is several times faster than the surface area heuristic.
    void build(std::span<Item> items, std::uint32_t* places, std::uint64_t* sort_room);

    // Splits full nodes upwards, as an R-tree does, so that no order of insertion makes the tree deep. Tells `placed`
    // of each leaf that it puts somewhere.
    bool can_insert() const;
    void insert(const Item& item, Placed placed);
    void erase(std::uint32_t place);
    // Copies another tree in as one subtree. Its leaf `id` becomes `ids[id]`.
    bool can_graft(const WideTree& other) const;
    void graft(const WideTree& other, std::span<const std::uint32_t> ids, Placed placed);
    std::size_t node_count() const { return nodes_.size() - free_count_; }

    // Changes a leaf and the nodes above it, unless the leaf has strayed so far that it should be inserted afresh.
    bool nudge(std::uint32_t place, const Item& item);

    // Changes a leaf alone. `refit` then mends every node, and says whether the tree is still worth keeping.
    GRAZE_INLINE void overwrite(std::uint32_t place, const Item& item) {
        Node<D>& node = nodes_[place / 8];
        node.boxes.set(place % 8, item.box<D>());
        node.leaf_layer[place % 8] = static_cast<std::uint8_t>(item.layer);
    }
    bool refit();

    bool is_empty() const { return root_ == nowhere; }
    int depth() const { return depth_; }
    const Node<D>* nodes() const { return nodes_.data(); }
    std::uint32_t root() const { return root_; }
    const TreeBounds<D>& bounds() const { return bounds_; }

    // The first broken invariant of the nodes, or the first fault that `check_leaf` names, or null.
    using CheckLeaf = FunctionRef<const char*(const Item& leaf, std::uint32_t place)>;
    const char* find_fault(CheckLeaf check_leaf) const;

private:
    friend struct Saboteur;
    class Builder;
    class Checker;

    // The content of a lane.
    struct Entry {
        Aabb<D> box;
        std::uint32_t child;
        std::uint8_t layer;
    };

    std::uint32_t new_node();
    std::uint32_t node_to_hold(const Aabb<D>& box) const;
    void add_to(std::uint32_t index, Entry entry, Placed placed);
    Entry copy_node(const WideTree& other, std::uint32_t index, std::span<const std::uint32_t> ids, Placed placed);
    void put(std::uint32_t place, const Entry& entry, Placed placed);
    Entry split(std::uint32_t index, const Entry& extra, Placed placed);
    Aabb<D> summarize(std::uint32_t index);
    Aabb<D> summarize_as_built(std::uint32_t index);
    void refit_above(std::uint32_t index);
    Aabb<D> refit_below(std::uint32_t index, double& stretch);

    ReservedVector<Node<D>> nodes_;
    TreeBounds<D> bounds_;
    std::uint32_t root_ = nowhere;
    std::uint32_t first_free_ = nowhere;  // free nodes are linked through `parent`
    std::uint32_t free_count_ = 0;
    int depth_ = 0;  // no leaf is under more nodes than this
};

}  // namespace graze::detail
