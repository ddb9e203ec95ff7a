// A leaf of a TriangleTree: up to eight triangles and the vertices that they share, as a run of 4-byte words.
//
//     the header, then every vertex's x, every y, every z, then each triangle's index
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/assert.hpp"
#include "tree/triangle_tree.hpp"

namespace graze::detail {

struct LeafHeader {
    std::uint8_t vertex_of[3][8];  // for each corner of each triangle
    std::uint8_t vertex_count;
    std::uint8_t used;  // a bit for each triangle
    std::uint8_t padding[2];
};

inline constexpr int most_leaf_vertices = 24;

class TriangleLeaf {
public:
    GRAZE_INLINE explicit TriangleLeaf(const CacheLine* line) : words_(reinterpret_cast<const float*>(line)) {}

    GRAZE_INLINE std::size_t vertex_count() const { return bytes()[offsetof(LeafHeader, vertex_count)]; }
    GRAZE_INLINE unsigned used() const { return bytes()[offsetof(LeafHeader, used)]; }
    GRAZE_INLINE const std::uint8_t* vertex_of(int corner) const { return bytes() + 8 * corner; }
    GRAZE_INLINE const float* row(std::size_t axis) const { return words_ + header_words + axis * vertex_count(); }

    GRAZE_INLINE TreeTriangle triangle(int lane) const {
        GRAZE_ASSERT((used() >> lane & 1) != 0);
        return {{vertex(0, lane), vertex(1, lane), vertex(2, lane)}, index(lane)};
    }
    GRAZE_INLINE std::uint32_t index(int lane) const {
        std::uint32_t found = 0;
        std::memcpy(&found, row(3) + lane, sizeof found);
        return found;
    }

private:
    static constexpr std::size_t header_words = sizeof(LeafHeader) / sizeof(float);

    GRAZE_INLINE const std::uint8_t* bytes() const { return reinterpret_cast<const std::uint8_t*>(words_); }
    GRAZE_INLINE Vec3 vertex(int corner, int lane) const {
        const std::size_t i = vertex_of(corner)[lane];
        GRAZE_ASSERT(i < vertex_count());
        return {row(0)[i], row(1)[i], row(2)[i]};
    }

    const float* words_;
};

}  // namespace graze::detail
