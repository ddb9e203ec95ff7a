// Many casts through one tree, for kernels. They take turns, a node each, and ask for their next node as their turn
// ends. So memory has a whole round to answer, and as no turn waits on another, none need guess at a branch.
#pragma once

#include <array>
#include <new>
#include <span>

#include "base/function_ref.hpp"
#include "tree/probes.hpp"
#include "tree/walk.hpp"

GRAZE_KERNEL_BEGIN

// One cast's place in the tree: for each node above it, the ranks of the children that are still to come.
template <int D>
class Walker {
public:
    GRAZE_INLINE void start(const BoxCast<D>& cast, const TreeBounds<D>& bounds) {
        ::new (&probe_) CastProbe<D>(cast, bounds);
        depth_ = 0;
        limit_to(cast.limit);
    }
    GRAZE_INLINE void limit_to(double limit) {
        const float rank = probe_.rank_of(limit);
        last_ = rank >= 0 ? bits_as<std::int32_t>(rank) & passed : -1;
        last_rank_ = rank;
    }

    GRAZE_INLINE void enter(const Node<D>& node, bool is_wanted) {
        GRAZE_ASSERT(depth_ < deepest_in_turns);
        Float8 rank;
        const unsigned lanes = probe_.test(node.boxes, last_rank_, rank) & node.used & (0 - unsigned{is_wanted});
        Level& level = levels_[depth_];
        store8(level.ranks, max_as_ints(rank, load_halves(row_for(lanes & 15), row_for(lanes >> 4))));
        level.children = node.child;
        level.lanes = lanes;
        depth_ += lanes != 0;
    }

    // Takes the nearest child that is left. False if none is within the limit.
    GRAZE_INLINE bool advance(std::uint32_t& next) {
        for (; depth_ != 0; --depth_) {
            Level& level = levels_[depth_ - 1];
            const Float8 ranks = load8(level.ranks);
            std::int32_t words[8];
            const Float8 halves = min_as_ints(ranks, swap_halves(ranks));
            std::memcpy(words, &halves, sizeof words);
            const std::int32_t least = min_of(min_of(words[0], words[1]), min_of(words[2], words[3]));
            if (least > last_) continue;
            const int lane = std::countr_zero(~bits(above_as_ints(ranks, splat8(bits_as<float>(least)))));
            next = level.children[lane];
            std::memcpy(level.ranks + lane, &passed, sizeof passed);
            level.lanes &= ~(1U << lane);
            depth_ -= level.lanes == 0;
            return true;
        }
        return false;
    }

private:
    static constexpr std::int32_t passed = 0x7fffffff;  // as a rank, it comes after infinity

    // Zero in these of four lanes, and `passed` in the others.
    GRAZE_INLINE static const float* row_for(unsigned lanes) {
        alignas(64) static constexpr auto rows = [] {
            std::array<std::int32_t, 64> all{};
            for (int i = 0; i < 64; ++i) all[i] = (i / 4 >> i % 4 & 1) != 0 ? 0 : passed;
            return all;
        }();
        return reinterpret_cast<const float*>(rows.data()) + 4 * lanes;
    }

    struct Level {
        float ranks[8];
        const std::uint32_t* children;
        unsigned lanes;
    };

    union {  // so that it is not initialised
        CastProbe<D> probe_;
    };
    float last_rank_;
    std::int32_t last_;
    std::size_t depth_;
    Level levels_[deepest_in_turns];

public:
    GRAZE_INLINE Walker() {}  // NOLINT(modernize-use-equals-default): the union would delete it
};

// The tree has at most `deepest_in_turns` levels. `visit` takes the place of a cast and a leaf, and returns that cast's
// limit from now on.
template <int D, class Tree>
GRAZE_INLINE void walk_in_turns(const Tree& tree, const TreeBounds<D>& bounds, std::span<const BoxCast<D>> casts,
                                FunctionRef<double(std::size_t, std::uint32_t)> visit) {
    constexpr std::uint32_t most_walkers = 16;
    struct Turn {
        std::uint32_t walker, next;
    };
    struct Round {
        Turn at_node[most_walkers + 1], at_leaf[most_walkers + 1];
    };
    Walker<D> walkers[most_walkers];
    std::size_t cast_of[most_walkers], started = 0;
    Round rounds[2];
    Turn *node_end = rounds[0].at_node, *leaf_end = rounds[0].at_leaf;

    const auto start_next = [&](std::uint32_t walker) {
        while (started != casts.size() && casts[started].limit < 0) ++started;
        if (started == casts.size()) return;
        walkers[walker].start(casts[started], bounds);
        cast_of[walker] = started++;
        *node_end++ = {walker, tree.root};
    };
    const auto end_turn = [&](std::uint32_t walker) {
        std::uint32_t next = 0;
        if (!walkers[walker].advance(next)) return start_next(walker);
        tree.prefetch_child(next);
        *node_end = *leaf_end = {walker, next & ~leaf_flag};
        node_end += 1 - next / leaf_flag, leaf_end += next / leaf_flag;
    };
    for (std::uint32_t walker = 0; walker < most_walkers; ++walker) start_next(walker);
    for (int now = 0; node_end != rounds[now].at_node || leaf_end != rounds[now].at_leaf; now ^= 1) {
        const std::span<const Turn> at_node(rounds[now].at_node, std::exchange(node_end, rounds[now ^ 1].at_node));
        const std::span<const Turn> at_leaf(rounds[now].at_leaf, std::exchange(leaf_end, rounds[now ^ 1].at_leaf));
        for (const Turn turn : at_node)
            walkers[turn.walker].enter(tree.node(turn.next), tree.wants(tree.node(turn.next)));
        for (const Turn turn : at_node) end_turn(turn.walker);
        for (const Turn turn : at_leaf) {
            walkers[turn.walker].limit_to(visit(cast_of[turn.walker], turn.next));
            end_turn(turn.walker);
        }
    }
}

GRAZE_KERNEL_END
