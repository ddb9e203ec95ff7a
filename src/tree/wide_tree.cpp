#include "tree/wide_tree.hpp"

#include <algorithm>
#include <bit>

#include "base/assert.hpp"
#include "base/min_max.hpp"

namespace graze::detail {
namespace {

template <int D>
Aabb<D> union_of(const Boxes8<D>& boxes) {
    const auto fold = [](const float* row, auto pick) {
        float four[4];
        for (int i = 0; i < 4; ++i) four[i] = pick(row[i], row[i + 4]);
        return pick(pick(four[0], four[2]), pick(four[1], four[3]));
    };
    const auto low = [&](int i) { return fold(boxes.row[i], [](float a, float b) { return a < b ? a : b; }); };
    const auto high = [&](int i) { return fold(boxes.row[D + i], [](float a, float b) { return a > b ? a : b; }); };
    if constexpr (D == 2)
        return {{low(0), low(1)}, {high(0), high(1)}};
    else
        return {{low(0), low(1), low(2)}, {high(0), high(1), high(2)}};
}

// Never zero or infinite.
template <int D>
float size_of(const Aabb<D>& box) {
    return narrow(largest_component(widen(box.max) - widen(box.min)) + 1e-30);
}

bool is_leaf(std::uint32_t child) {
    return (child & leaf_flag) != 0;
}

}  // namespace

template <int D>
std::uint32_t WideTree<D>::new_node() {
    if (first_free_ == nowhere) {
        GRAZE_ASSERT(!nodes_.is_full());
        nodes_.emplace_back();
        return static_cast<std::uint32_t>(nodes_.size() - 1);
    }
    const std::uint32_t index = first_free_;
    GRAZE_ASSERT(free_count_ != 0 && nodes_[index].used == 0);
    first_free_ = nodes_[index].parent;
    --free_count_;
    nodes_[index] = {};
    return index;
}

template <int D>
bool WideTree<D>::can_insert() const {
    const std::size_t room = nodes_.capacity() - nodes_.size() + free_count_;
    return !is_empty() && depth_ < max_tree_depth && room > static_cast<std::size_t>(depth_);
}

// Goes down by least growth, and stops where the box is better off beside the children than inside one.
template <int D>
std::uint32_t WideTree<D>::node_to_hold(const Aabb<D>& box) const {
    for (std::uint32_t index = root_;;) {
        const Node<D>& node = nodes_[index];
        std::uint32_t best = leaf_flag;
        double least_cost = infinity;
        for (int lane = 0; lane < 8; ++lane) {
            if ((node.used >> lane & 1) == 0) continue;
            const Aabb<D> child = node.boxes.get(lane);
            const double grown = exposure(joined(child, box));
            // Among children that need not grow, the small share of their size picks the tightest.
            const double cost = is_leaf(node.child[lane]) ? grown : grown - exposure(child) * (1 - 0x1p-6);
            if (cost < least_cost) least_cost = cost, best = node.child[lane];
        }
        if (is_leaf(best)) return index;
        index = best;
    }
}

template <int D>
void WideTree<D>::put(std::uint32_t place, const Entry& entry, Placed placed) {
    Node<D>& node = nodes_[place / 8];
    const int lane = static_cast<int>(place % 8);
    node.boxes.set(lane, entry.box);
    node.child[lane] = entry.child;
    node.leaf_layer[lane] = entry.layer;
    node.used = static_cast<std::uint8_t>(node.used | 1 << lane);
    if (is_leaf(entry.child))
        placed(entry.child ^ leaf_flag, place);
    else
        nodes_[entry.child].parent = place;
}

// Shares a full node's entries and one more with a new node, and returns the entry for that.
template <int D>
typename WideTree<D>::Entry WideTree<D>::split(std::uint32_t index, const Entry& extra, Placed placed) {
    const Node<D> full = nodes_[index];
    GRAZE_ASSERT(full.used == 0xff);
    Entry entries[9], best[9];
    for (int lane = 0; lane < 8; ++lane)
        entries[lane] = {full.boxes.get(lane), full.child[lane], full.leaf_layer[lane]};
    entries[8] = extra;

    int kept = 0;
    double least_cost = infinity;
    for (int axis = 0; axis < D; ++axis) {
        const auto middle = [axis](const Entry& entry) {
            return widen(entry.box.min[axis]) + widen(entry.box.max[axis]);
        };
        std::sort(entries, entries + 9, [&](const Entry& a, const Entry& b) { return middle(a) < middle(b); });
        for (const int count : {4, 5, 3, 6}) {
            Aabb<D> sides[2] = {Node<D>::no_box(), Node<D>::no_box()};
            for (int i = 0; i < 9; ++i) sides[i >= count] = joined(sides[i >= count], entries[i].box);
            const double cost = exposure(sides[0]) + exposure(sides[1]);
            if (cost >= least_cost) continue;
            least_cost = cost, kept = count;
            std::copy_n(entries, 9, best);
        }
    }

    GRAZE_ASSERT(kept != 0);
    const std::uint32_t sibling = new_node();
    nodes_[index] = {};
    nodes_[index].parent = full.parent;
    for (int i = 0; i < 9; ++i) put(i < kept ? index * 8 + i : sibling * 8 + (i - kept), best[i], placed);
    return {summarize_as_built(sibling), sibling, 0};
}

template <int D>
void WideTree<D>::insert(const Item& item, Placed placed) {
    GRAZE_ASSERT(can_insert());
    const Entry entry{item.box<D>(), item.id | leaf_flag, static_cast<std::uint8_t>(item.layer)};
    add_to(node_to_hold(entry.box), entry, placed);
}

template <int D>
bool WideTree<D>::can_graft(const WideTree& other) const {
    const std::size_t room = nodes_.capacity() - node_count();
    return !is_empty() && !other.is_empty() && depth_ + other.depth_ < max_tree_depth &&
           room > other.node_count() + static_cast<std::size_t>(depth_);
}

template <int D>
typename WideTree<D>::Entry WideTree<D>::copy_node(const WideTree& other, std::uint32_t index,
                                                   std::span<const std::uint32_t> ids, Placed placed) {
    const Node<D>& source = other.nodes_[index];
    const std::uint32_t copy = new_node();
    for (unsigned lanes = source.used; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        const std::uint32_t child = source.child[lane];
        put(copy * 8 + lane,
            is_leaf(child) ? Entry{source.boxes.get(lane), ids[child ^ leaf_flag] | leaf_flag, source.leaf_layer[lane]}
                           : copy_node(other, child, ids, placed),
            placed);
    }
    return {summarize_as_built(copy), copy, 0};
}

// It goes beside the nodes of about its own size, on the way that a leaf would take.
template <int D>
void WideTree<D>::graft(const WideTree& other, std::span<const std::uint32_t> ids, Placed placed) {
    GRAZE_ASSERT(can_graft(other));
    const Entry entry = copy_node(other, other.root_, ids, placed);
    std::uint32_t index = node_to_hold(entry.box);
    while (index != root_ && exposure(union_of(nodes_[index].boxes)) < 2 * exposure(entry.box))
        index = nodes_[index].parent / 8;
    int level = 1;
    for (std::uint32_t above = index; above != root_; above = nodes_[above].parent / 8) ++level;
    depth_ = max_of(depth_, level + other.depth_);
    add_to(index, entry, placed);
}

template <int D>
void WideTree<D>::add_to(std::uint32_t index, Entry entry, Placed placed) {
    while (nodes_[index].used == 0xff) {
        entry = split(index, entry, placed);
        if (index == root_) {
            root_ = new_node();
            nodes_[root_].built_size = nodes_[index].built_size;
            nodes_[index].parent = root_ * 8;
            ++depth_;
        }
        const std::uint32_t parent = nodes_[index].parent;
        put(parent, {summarize_as_built(index), index, 0}, placed);
        index = parent / 8;
    }
    put(index * 8 + std::countr_one(nodes_[index].used), entry, placed);
    refit_above(index);
}

template <int D>
void WideTree<D>::erase(std::uint32_t place) {
    for (;;) {
        const std::uint32_t index = place / 8;
        Node<D>& node = nodes_[index];
        GRAZE_ASSERT((node.used >> place % 8 & 1) != 0);
        node.boxes.set(place % 8, Node<D>::no_box());
        node.used = static_cast<std::uint8_t>(node.used & ~(1 << place % 8));
        if (node.used != 0 || index == root_) return refit_above(index);
        place = node.parent;
        node.parent = first_free_;
        first_free_ = index;
        ++free_count_;
    }
}

template <int D>
bool WideTree<D>::nudge(std::uint32_t place, const Item& item) {
    const Node<D>& node = nodes_[place / 8];
    GRAZE_ASSERT(node.child[place % 8] == (item.id | leaf_flag));
    if (size_of(joined(union_of(node.boxes), item.box<D>())) / 1.5f > node.built_size) return false;
    overwrite(place, item);
    refit_above(place / 8);
    return true;
}

// Brings a node's layers up to date, and returns its bounds.
template <int D>
Aabb<D> WideTree<D>::summarize(std::uint32_t index) {
    Node<D>& node = nodes_[index];
    std::uint64_t layers = 0;
    for (unsigned lanes = node.used; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        layers |=
            is_leaf(node.child[lane]) ? std::uint64_t{1} << node.leaf_layer[lane] : nodes_[node.child[lane]].layers;
    }
    node.layers = layers;
    return union_of(node.boxes);
}

template <int D>
Aabb<D> WideTree<D>::summarize_as_built(std::uint32_t index) {
    const Aabb<D> box = summarize(index);
    nodes_[index].built_size = size_of(box);
    return box;
}

template <int D>
void WideTree<D>::refit_above(std::uint32_t index) {
    while (index != root_) {
        const std::uint64_t layers = nodes_[index].layers;
        const Aabb<D> box = summarize(index);
        const std::uint32_t parent = nodes_[index].parent;
        GRAZE_ASSERT(nodes_[parent / 8].child[parent % 8] == index);
        Boxes8<D>& siblings = nodes_[parent / 8].boxes;
        const Aabb<D> before = siblings.get(parent % 8);
        if (before.min == box.min && before.max == box.max && layers == nodes_[index].layers) return;
        siblings.set(parent % 8, box);
        index = parent / 8;
    }
    bounds_ = summarize(root_);
}

template <int D>
Aabb<D> WideTree<D>::refit_below(std::uint32_t index, double& stretch) {
    Node<D>& node = nodes_[index];
    for (unsigned lanes = node.used; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        if (!is_leaf(node.child[lane])) node.boxes.set(lane, refit_below(node.child[lane], stretch));
    }
    const Aabb<D> box = summarize(index);
    // Each node is compared with itself and has a limited say, so that neither a plane nor one runaway decides.
    const double growth = widen(size_of(box)) / widen(node.built_size);
    stretch += min_of(growth * growth, 4 + static_cast<double>(nodes_.size()) / 32);
    return box;
}

template <int D>
bool WideTree<D>::refit() {
    GRAZE_ASSERT(!is_empty());
    constexpr double tolerable_stretch = 1.6;
    double stretch = 0;
    bounds_ = refit_below(root_, stretch);
    return stretch <= tolerable_stretch * static_cast<double>(nodes_.size() - free_count_);
}

template class WideTree<2>;
template class WideTree<3>;

}  // namespace graze::detail
