// The two traversals, for kernels. A `Tree` has `root`, `node(index)`, `wants(node)` and `prefetch_child(child)`.
#pragma once

#include <bit>
#include <cstdint>

#include "base/assert.hpp"
#include "base/bits_as.hpp"
#include "simd/float8.hpp"
#include "tree/node.hpp"

GRAZE_KERNEL_BEGIN

inline constexpr int stack_size = 7 * max_tree_depth + 2;

template <int D>
GRAZE_INLINE void prefetch_node(const Node<D>& node) {
    const char* bytes = reinterpret_cast<const char*>(&node);
    prefetch(bytes), prefetch(bytes + 64), prefetch(bytes + 128);
    if constexpr (D == 3) prefetch(bytes + 192);
}

// Offers each leaf that the probe meets, until `visit` returns false.
template <class Tree, class Probe, class Visit>
GRAZE_INLINE bool walk(const Tree& tree, const Probe& probe, Visit visit) {
    std::uint32_t stack[stack_size];
    stack[0] = tree.root;
    for (int top = 1; top > 0;) {
        const std::uint32_t next = stack[--top];
        if ((next & leaf_flag) != 0) {
            if (!visit(next ^ leaf_flag)) return false;
            continue;
        }
        const auto& node = tree.node(next);
        if (!tree.wants(node)) continue;
        for (unsigned lanes = probe.test(node.boxes) & node.used; lanes != 0;) {
            GRAZE_ASSERT(top < stack_size);
            stack[top] = node.child[take_lane(lanes)];
            tree.prefetch_child(stack[top++]);
        }
    }
    return true;
}

// Offers the leaves within `limit`, the lowest rank first in each node. `visit` takes a leaf and the last rank that is
// within the limit, may change the limit, and returns false to stop.
template <class Tree, class Probe, class Visit>
GRAZE_INLINE void walk_in_order(const Tree& tree, const Probe& probe, const double& limit, Visit visit) {
    // The bits of a rank above a child. Such words sort as their ranks do.
    std::uint64_t stack[stack_size];
    std::uint64_t* top = stack;
    float last_rank = probe.rank_of(limit);
    for (std::uint32_t next = tree.root;;) {
        if ((next & leaf_flag) != 0) {
            if (!visit(next ^ leaf_flag, last_rank)) return;
            last_rank = probe.rank_of(limit);
        } else if (const auto& node = tree.node(next); tree.wants(node)) {
            Float8 rank8;
            unsigned lanes = probe.test(node.boxes, last_rank, rank8) & node.used;
            if (lanes != 0) {
                const int first = take_lane(lanes);
                next = node.child[first];
                tree.prefetch_child(next);
                if (lanes == 0) continue;

                float rank[8];
                store8(rank, rank8);
                const auto word = [&](int lane) {
                    return std::uint64_t{bits_as<std::uint32_t>(rank[lane])} << 32 | node.child[lane];
                };
                std::uint64_t nearest = word(first);
                std::uint64_t* const bottom = top;
                do {
                    std::uint64_t other = word(take_lane(lanes));
                    tree.prefetch_child(static_cast<std::uint32_t>(other));
                    // An insertion sort with no branch on the ranks.
                    const auto keep_larger = [&other](std::uint64_t kept) {
                        const std::uint64_t larger = kept < other ? other : kept;
                        other ^= kept ^ larger;
                        return larger;
                    };
                    for (std::uint64_t* at = bottom; at != top; ++at) *at = keep_larger(*at);
                    GRAZE_ASSERT(top < stack + stack_size);
                    *top++ = keep_larger(nearest);
                    nearest = other;
                } while (lanes != 0);
                next = static_cast<std::uint32_t>(nearest);
                continue;
            }
        }
        do {
            if (top == stack) return;
        } while (bits_as<float>(static_cast<std::uint32_t>(*--top >> 32)) > last_rank);
        next = static_cast<std::uint32_t>(*top);
    }
}

GRAZE_KERNEL_END
