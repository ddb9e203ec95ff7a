// The two traversals, for kernels. A `Tree` has `root`, `node(index)`, `wants(node)` and `prefetch_child(child)`.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>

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

// The children that a walk in order has put off, with the nearest of each node on top.
class Waiting {
public:
    // The bits of a rank above a child. Such words sort as their ranks do.
    using Word = std::uint64_t;

    GRAZE_INLINE static void sort(Word& larger, Word& smaller) {
        const Word most = larger < smaller ? smaller : larger;
        smaller ^= larger ^ most;
        larger = most;
    }

    GRAZE_INLINE Waiting(Word* words, std::uint32_t* least) : words_(words), least_(least) { least_[0] = ~0U; }

    GRAZE_INLINE std::size_t size() const { return size_; }
    GRAZE_INLINE void push(Word word) {
        GRAZE_ASSERT(size_ + 1 < stack_size);
        words_[size_] = word;
        least_[size_ + 1] = min_of(least_[size_], rank_in(word));
        ++size_;
    }
    // Sorts `word` into those from `first` on, with no branch on the ranks, and leaves the smallest in it.
    GRAZE_INLINE void sort_in(std::size_t first, Word& word) {
        for (std::size_t i = first; i != size_; ++i) {
            sort(words_[i], word);
            least_[i + 1] = min_of(least_[first], rank_in(words_[i]));
        }
    }
    // After a hit most walks are over. One branch tells so, where a loop of unknown length would be mispredicted.
    GRAZE_INLINE bool pop_within(float last_rank, std::uint32_t& child) {
        const auto last = bits_as<std::uint32_t>(last_rank) & ~0U >> 1;  // it may be -0
        if (least_[size_] > last) return false;
        while (rank_in(words_[--size_]) > last) {
        }
        child = static_cast<std::uint32_t>(words_[size_]);
        return true;
    }

private:
    GRAZE_INLINE static std::uint32_t rank_in(Word word) { return static_cast<std::uint32_t>(word >> 32); }

    Word* words_;
    std::uint32_t* least_;  // of the ranks below each place
    std::size_t size_ = 0;
};

// Offers the leaves within `limit`, the lowest rank first in each node. `visit` takes a leaf and the last rank that is
// within the limit, may change the limit, and returns false to stop.
template <class Tree, class Probe, class Visit>
GRAZE_INLINE void walk_in_order(const Tree& tree, const Probe& probe, const double& limit, Visit visit) {
    Waiting::Word words[stack_size];
    std::uint32_t least[stack_size];
    Waiting waiting(words, least);
    float last_rank = probe.rank_of(limit);
    if (last_rank < 0) return;
    for (std::uint32_t next = tree.root;;) {
        if ((next & leaf_flag) != 0) {
            if (!visit(next ^ leaf_flag, last_rank)) return;
            last_rank = probe.rank_of(limit);
            if (last_rank < 0) return;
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
                    return Waiting::Word{bits_as<std::uint32_t>(rank[lane])} << 32 | node.child[lane];
                };
                const auto take = [&] {
                    const Waiting::Word taken = word(take_lane(lanes));
                    tree.prefetch_child(static_cast<std::uint32_t>(taken));
                    return taken;
                };
                const std::size_t bottom = waiting.size();
                Waiting::Word second = word(first), nearest = take();
                Waiting::sort(second, nearest);
                if (lanes != 0) {
                    Waiting::Word third = std::exchange(second, std::exchange(nearest, take()));
                    Waiting::sort(second, nearest), Waiting::sort(third, second);
                    waiting.push(third);
                    while (lanes != 0) {  // NOLINT(bugprone-infinite-loop): `take` clears a lane
                        Waiting::Word other = take();
                        waiting.sort_in(bottom, other);
                        Waiting::sort(second, other), Waiting::sort(nearest, other);
                        waiting.push(std::exchange(second, std::exchange(nearest, other)));
                    }
                }
                waiting.push(second);
                next = static_cast<std::uint32_t>(nearest);
                continue;
            }
        }
        if (!waiting.pop_within(last_rank, next)) return;
    }
}

GRAZE_KERNEL_END
