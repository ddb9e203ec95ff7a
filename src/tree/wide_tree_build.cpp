#include <algorithm>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "tree/split.hpp"
#include "tree/wide_tree.hpp"

namespace graze::detail {
namespace {

// The size of the full subtrees in the tightest tree over `count` items.
std::uint32_t packing_unit(std::uint32_t count) {
    std::uint32_t unit = 1;
    while (unit < (count + 7) / 8) unit *= 8;
    return unit;
}

// How many nodes that tree has.
int packed_nodes(std::uint32_t count) {
    std::uint32_t nodes = 0;
    while (count > 1) {
        const std::uint32_t unit = packing_unit(count);
        nodes += 1 + count / unit * ((unit - 1) / 7);
        count &= unit - 1;
    }
    return static_cast<int>(nodes);
}

// The most that a build uses. It seldom comes near.
std::size_t node_budget(std::size_t item_count) {
    return item_count <= 8 ? 1 : item_count * 3 / 10 + 2;
}

}  // namespace

// Builds top down. Where that would go too deep or use more nodes than are reserved, it packs a subtree tightly
// instead.
template <int D>
class WideTree<D>::Builder {
public:
    Builder(WideTree& tree, std::span<Item> items, std::uint32_t* places, std::uint64_t* sort_room)
        : tree_(tree),
          items_(items.data()),
          count_(static_cast<std::uint32_t>(items.size())),
          places_(places),
          keys_(sort_room),
          spare_nodes_(static_cast<int>(node_budget(count_)) - packed_nodes(count_)) {}

    void build() { tree_.bounds_ = add_node(run_of(0, count_), nowhere, 1, false); }

private:
    static constexpr int deepest_free_node = max_tree_depth / 2;
    static constexpr std::uint32_t worth_sorting = 64;

    struct Runs {
        Survey run[8];
        int count = 0;
    };

    // The curve needs no survey.
    Survey run_of(std::uint32_t begin, std::uint32_t end) const {
        return keys_ != nullptr ? Survey{{}, {}, {}, 0, begin, end} : GRAZE_DISPATCH(survey(items_, begin, end));
    }

    double urgency(const Survey& run) const { return keys_ != nullptr ? run.count() : exposure(run.bounds.box<D>()); }

    std::uint32_t split(const Survey& run) {
        if (keys_ == nullptr) return GRAZE_DISPATCH(split_by_area<D>(items_, run));
        if (keys_[run.begin] == keys_[run.end - 1]) {
            // All in one cell, as at the start or when a runaway has stretched the curve: lay a finer one.
            const Survey cell = GRAZE_DISPATCH(survey(items_, run.begin, run.end));
            if (run.count() >= worth_sorting && cell.middle_spread[cell.longest_axis()] > 0)
                sort_along_curve(items_, cell, keys_, keys_ + count_);
            if (keys_[run.begin] == keys_[run.end - 1]) return GRAZE_DISPATCH(split_by_area<D>(items_, cell));
        }
        return split_by_key(keys_, run.begin, run.end);
    }

    // Returns false if there are too few nodes left for the result.
    bool divide_freely(const Survey& whole, Runs& parts) {
        parts.run[0] = whole;
        for (parts.count = 1; parts.count < 8; ++parts.count) {
            Survey* next = nullptr;
            for (Survey& run : std::span(parts.run, parts.count))
                if (run.count() > 8 && (next == nullptr || urgency(run) > urgency(*next))) next = &run;
            if (next == nullptr) break;
            const std::uint32_t second = split(*next);
            GRAZE_ASSERT(second > next->begin && second < next->end);
            parts.run[parts.count] = run_of(second, next->end);
            *next = run_of(next->begin, second);
        }
        int extra_nodes = 1 - packed_nodes(whole.count());
        for (int i = 0; i < parts.count; ++i) extra_nodes += packed_nodes(parts.run[i].count());
        if (extra_nodes > spare_nodes_) return false;
        spare_nodes_ -= extra_nodes;
        return true;
    }

    void divide_tightly(std::uint32_t begin, std::uint32_t end, std::uint32_t unit, Runs& parts) {
        const Survey run = GRAZE_DISPATCH(survey(items_, begin, end));
        if (run.count() <= unit) {
            GRAZE_ASSERT(parts.count < 8);
            parts.run[parts.count++] = run;
            return;
        }
        const std::uint32_t second = split_by_count(items_, run, (run.count() + unit - 1) / unit / 2 * unit);
        divide_tightly(begin, second, unit, parts);
        divide_tightly(second, end, unit, parts);
    }

    void add_leaves(std::uint32_t index, const Survey& run, int& lane) {
        GRAZE_ASSERT(lane + run.count() <= 8);
        for (std::uint32_t i = run.begin; i < run.end; ++i, ++lane) {
            places_[i] = index * 8 + lane;
            tree_.overwrite(places_[i], items_[i]);
            tree_.nodes_[index].child[lane] = items_[i].id | leaf_flag;
        }
    }

    // Returns how many lanes it fills.
    int add_children(std::uint32_t index, const Survey& whole, int depth, bool tight) {
        Runs parts;
        tight = tight || depth > deepest_free_node || !divide_freely(whole, parts);
        if (tight) {
            parts.count = 0;
            divide_tightly(whole.begin, whole.end, packing_unit(whole.count()), parts);
        }
        int lane = 0;
        std::uint32_t spare_lanes = 8 - parts.count;
        for (const Survey& run : std::span(parts.run, parts.count)) {
            if (run.count() - 1 <= spare_lanes) {
                spare_lanes -= run.count() - 1;
                spare_nodes_ += packed_nodes(run.count());
                add_leaves(index, run, lane);
                continue;
            }
            tree_.nodes_[index].child[lane] = static_cast<std::uint32_t>(tree_.nodes_.size());
            const Aabb<D> box = add_node(run, index * 8 + lane, depth + 1, tight);
            tree_.nodes_[index].boxes.set(lane++, box);
        }
        return lane;
    }

    Aabb<D> add_node(const Survey& run, std::uint32_t parent, int depth, bool tight) {
        GRAZE_ASSERT(depth <= max_tree_depth && run.count() != 0);
        const std::uint32_t index = tree_.new_node();
        tree_.depth_ = max_of(tree_.depth_, depth);
        int lanes = 0;
        if (run.count() <= 8)
            add_leaves(index, run, lanes);
        else
            lanes = add_children(index, run, depth, tight);
        tree_.nodes_[index].parent = parent;
        tree_.nodes_[index].used = static_cast<std::uint8_t>((1 << lanes) - 1);
        return tree_.summarize_as_built(index);
    }

    WideTree& tree_;
    Item* items_;
    std::uint32_t count_;
    std::uint32_t* places_;
    std::uint64_t* keys_;
    int spare_nodes_;  // beyond those that packing all that is left would take
};

template <int D>
void WideTree<D>::reserve(std::size_t item_count) {
    nodes_.reserve(node_budget(item_count) + item_count / 10);  // the rest is for insertions
}

template <int D>
void WideTree<D>::build(std::span<Item> items, std::uint32_t* places, std::uint64_t* sort_room) {
    nodes_.clear();
    first_free_ = nowhere;
    free_count_ = 0;
    depth_ = 0;
    root_ = items.empty() ? nowhere : 0;
    if (sort_room != nullptr) std::fill_n(sort_room, items.size(), 0);
    if (!items.empty()) Builder(*this, items, places, sort_room).build();
    GRAZE_ASSERT(nodes_.size() <= node_budget(items.size()));
}

template void WideTree<2>::reserve(std::size_t);
template void WideTree<3>::reserve(std::size_t);
template void WideTree<2>::build(std::span<Item>, std::uint32_t*, std::uint64_t*);
template void WideTree<3>::build(std::span<Item>, std::uint32_t*, std::uint64_t*);

}  // namespace graze::detail
