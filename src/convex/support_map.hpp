// Finds the vertex that is furthest along a direction in about constant time. Directions are binned on the two halves
// of an octahedron, each flattened to a square. A cell lists every vertex that can win in it, so the answer is that of
// a full scan.
#pragma once

#include <array>
#include <cstdint>

#include "base/assert.hpp"
#include "base/memory.hpp"
#include "base/min_max.hpp"
#include "math/vector.hpp"

namespace graze::detail {

template <int D>
class SupportMap {
public:
    SupportMap() = default;
    explicit SupportMap(const Array<DVec<D>>& vertices);

    // `vertices` are those that the map was built from.
    GRAZE_INLINE std::uint32_t find(const Array<DVec<D>>& vertices, const DVec<D>& direction) const {
        GRAZE_ASSERT(static_cast<std::size_t>(cell_of(direction)) < cells_.size());
        const Cell& cell = cells_[cell_of(direction)];
        if (cell[0] == crowded) [[unlikely]]
            return find_in_list(vertices, cell, direction);
        const auto height = [&](int i) { return dot(vertices[cell[i]], direction); };
        const double heights[4] = {height(0), height(1), height(2), height(3)};
        // Sign bits, as compilers turn comparisons into branches, and these would be mispredicted half the time.
        const int first = std::signbit(heights[0] - heights[1]), second = 2 + std::signbit(heights[2] - heights[3]);
        const int later = std::signbit(max_of(heights[0], heights[1]) - max_of(heights[2], heights[3]));
        return cell[first + (second - first) * later];
    }

private:
    // Up to four vertices, the last repeated; or `crowded` and the two halves of a place in `lists_`.
    using Cell = std::array<std::uint16_t, 4>;
    static constexpr std::uint16_t crowded = 0xffff;
    struct Builder;

    std::uint32_t find_in_list(const Array<DVec<D>>& vertices, const Cell& cell, const DVec<D>& direction) const;

    GRAZE_INLINE int cell_of(const DVec<D>& direction) const {
        const double half = 0.5 * side_;
        const double scale = half * (1 - 0x1p-50) / (dot(absolute(direction), splat<D>(1)) + 1e-300);
        const auto bin = [&](double place) { return static_cast<int>(place * scale + half); };
        const int sheet = std::signbit(direction[D - 1]) * side_;
        if constexpr (D == 2)
            return sheet + bin(direction[0]);
        else
            return (sheet + bin(direction[0] + direction[1])) * side_ + bin(direction[0] - direction[1]);
    }

    int side_ = 2;  // cells along the edge of a square
    Array<Cell> cells_;
    Array<std::uint32_t> lists_;  // each a count and that many vertices
};

}  // namespace graze::detail
