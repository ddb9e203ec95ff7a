// The node that both kinds of tree are made of.
#pragma once

#include <cstdint>

#include "graze/math.hpp"

namespace graze::detail {

inline constexpr std::uint32_t nowhere = ~0U;
inline constexpr std::uint32_t leaf_flag = 1U << 31;

// No tree has more levels than this, so a traversal's stack has a fixed size.
inline constexpr int max_tree_depth = 64;

// Casts take turns in trees up to this deep, which are all but the most lopsided.
inline constexpr int deepest_in_turns = 12;

// Eight boxes: rows 0 to D - 1 are their lower corners, and the rest their upper ones.
template <int D>
struct Boxes8 {
    float row[2 * D][8];

    GRAZE_INLINE void set(int lane, const Aabb<D>& box) {
        row[0][lane] = box.min.x, row[D][lane] = box.max.x;
        row[1][lane] = box.min.y, row[D + 1][lane] = box.max.y;
        if constexpr (D == 3) row[2][lane] = box.min.z, row[5][lane] = box.max.z;
    }
    GRAZE_INLINE Aabb<D> get(int lane) const {
        if constexpr (D == 2)
            return {{row[0][lane], row[1][lane]}, {row[2][lane], row[3][lane]}};
        else
            return {{row[0][lane], row[1][lane], row[2][lane]}, {row[3][lane], row[4][lane], row[5][lane]}};
    }
};

template <int D>
struct alignas(64) Node {
    // Inside out, so that it leaves a union as it was.
    static constexpr Aabb<D> no_box() {
        if constexpr (D == 2)
            return {{unlimited, unlimited}, {-unlimited, -unlimited}};
        else
            return {{unlimited, unlimited, unlimited}, {-unlimited, -unlimited, -unlimited}};
    }

    Node() {
        for (int i = 0; i < D; ++i)
            for (int lane = 0; lane < 8; ++lane) boxes.row[i][lane] = unlimited, boxes.row[D + i][lane] = -unlimited;
    }

    Boxes8<D> boxes;
    std::uint32_t child[8]{};        // a node's index, or leaf_flag and whatever names a leaf
    std::uint64_t layers = 0;        // of all the leaves below
    std::uint32_t parent = nowhere;  // a place: eight times a node's index, plus a lane
    float built_size = 0;            // to tell how far refits have stretched it
    std::uint8_t leaf_layer[8]{};
    std::uint8_t used = 0;  // a bit for each lane
    std::uint8_t padding[7]{};
};
static_assert(sizeof(Node<2>) == 192 && sizeof(Node<3>) == 256);

}  // namespace graze::detail
