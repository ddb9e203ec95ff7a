// Finds the vertex that is furthest along a direction in about constant time. Directions are binned on the sides of a
// cube, and each cell lists every vertex that can win in it, so the answer is that of a full scan.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "math/vector.hpp"

namespace graze::detail {

template <int D>
class SupportMap {
public:
    SupportMap() = default;
    explicit SupportMap(const std::vector<DVec<D>>& vertices);

    // `vertices` are those that the map was built from.
    GRAZE_INLINE std::uint32_t find(const std::vector<DVec<D>>& vertices, const DVec<D>& direction) const {
        const auto height = [&](std::uint32_t vertex) { return dot(vertices[vertex], direction); };
        const Cell& cell = cells_[cell_of(direction)];
        if (cell[0] == crowded) [[unlikely]] {
            const std::uint32_t* list = &lists_[std::uint32_t{cell[1]} << 16 | cell[2]];
            return highest_of(list + 1, list[0], height);
        }
        return highest_of(cell.data(), cell.size(), height);
    }

private:
    // Up to four vertices, the last repeated; or `crowded` and the two halves of a place in `lists_`.
    using Cell = std::array<std::uint16_t, 4>;
    static constexpr std::uint16_t crowded = 0xffff;
    struct Builder;

    template <class Index, class Height>
    GRAZE_INLINE static std::uint32_t highest_of(const Index* list, std::size_t count, Height height) {
        std::uint32_t best = list[0];
        double top = height(best);
        for (std::size_t i = 1; i < count; ++i) {
            const double next = height(list[i]);
            best ^= (best ^ list[i]) & (0U - (next > top));  // a branch here would be mispredicted half the time
            top = std::max(top, next);
        }
        return best;
    }

    GRAZE_INLINE int cell_of(const DVec<D>& direction) const {
        const DVec<D> size = absolute(direction);
        int major = size[1] > size[0];
        if constexpr (D == 3) major += (2 - major) * (size[2] > std::max(size[0], size[1]));
        const double half = 0.5 * side_;
        const double scale = half * (1 - 0x1p-50) / (largest_component(direction) + 1e-300);
        int cell = 2 * major + (direction[major] < 0);
        for (int i = 1; i < D; ++i)
            cell = cell * side_ + static_cast<int>(direction[wrapped[major + i]] * scale + half);
        return cell;
    }

    static constexpr int wrapped[5] = {0, 1, 2 % D, 3 % D, 4 % D};

    int side_ = 1;  // cells along an edge of the cube
    std::vector<Cell> cells_;
    std::vector<std::uint32_t> lists_;  // each a count and that many vertices
};

}  // namespace graze::detail
