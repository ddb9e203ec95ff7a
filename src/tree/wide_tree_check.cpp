#include "tree/wide_tree.hpp"

namespace graze::detail {

// Checks each link before it follows it. A node names one parent, so none is entered twice and the walk ends.
template <int D>
class WideTree<D>::Checker {
public:
    Checker(const WideTree& tree, CheckLeaf check_leaf) : tree_(tree), check_leaf_(check_leaf) {}

    const char* find_fault() {
        if (tree_.depth_ > max_tree_depth) return "a tree is deeper than a walk's stack allows";
        if (!tree_.is_empty())
            if (const char* fault = check_node(tree_.root_, nowhere, tree_.bounds_.box, ~std::uint64_t{0}, 1))
                return fault;
        if (!free_list_is_whole()) return "the list of free nodes is broken";
        return nodes_reached_ + tree_.free_count_ == tree_.nodes_.size() ? nullptr : "a node is neither used nor free";
    }

private:
    static bool holds(const Aabb<D>& outer, const Aabb<D>& inner) {
        for (int i = 0; i < D; ++i)
            if (!(outer.min[i] <= inner.min[i] && inner.max[i] <= outer.max[i])) return false;
        return true;
    }

    // `box` and `layers` are what the parent says of the node.
    const char* check_node(std::uint32_t index, std::uint32_t parent, const Aabb<D>& box, std::uint64_t layers,
                           int depth) {
        if (index >= tree_.nodes_.size()) return "a link leads to no node";
        const Node<D>& node = tree_.nodes_[index];
        if (node.parent != parent) return "a node and its parent disagree";
        if (depth > tree_.depth_) return "a node lies below the tree's depth";
        if (node.used == 0) return "a node is empty";
        if ((node.layers & ~layers) != 0) return "a node lacks a layer of its child";
        ++nodes_reached_;
        for (int lane = 0; lane < 8; ++lane)
            if (const char* fault = check_lane(index, lane, box, depth)) return fault;
        return nullptr;
    }

    const char* check_lane(std::uint32_t index, int lane, const Aabb<D>& node_box, int depth) {
        const Node<D>& node = tree_.nodes_[index];
        const Aabb<D> box = node.boxes.get(lane);
        // A node's box is the union of all its lanes, used or not.
        if ((node.used >> lane & 1) == 0) return holds(Node<D>::no_box(), box) ? nullptr : "an unused lane has a box";
        if (!holds(node_box, box)) return "a node's box does not hold its child's";

        const std::uint32_t child = node.child[lane], place = index * 8 + lane;
        if ((child & leaf_flag) == 0) return check_node(child, place, box, node.layers, depth + 1);
        const std::uint8_t layer = node.leaf_layer[lane];
        if (layer >= 64 || (node.layers >> layer & 1) == 0) return "a node lacks the layer of its leaf";
        return check_leaf_(Item::of(box, child ^ leaf_flag, layer), place);
    }

    bool free_list_is_whole() const {
        std::uint32_t index = tree_.first_free_;
        for (std::uint32_t left = tree_.free_count_; left > 0; --left) {
            if (index >= tree_.nodes_.size() || tree_.nodes_[index].used != 0) return false;
            index = tree_.nodes_[index].parent;
        }
        return index == nowhere;
    }

    const WideTree& tree_;
    CheckLeaf check_leaf_;
    std::size_t nodes_reached_ = 0;
};

template <int D>
const char* WideTree<D>::find_fault(CheckLeaf check_leaf) const {
    return Checker(*this, check_leaf).find_fault();
}

template const char* WideTree<2>::find_fault(CheckLeaf) const;
template const char* WideTree<3>::find_fault(CheckLeaf) const;

}  // namespace graze::detail
