#include "convex/support_map.hpp"

#include <numeric>

namespace graze::detail {

// Halves each side of the cube again and again. A patch keeps those of its parent's vertices that are not beaten all
// over it, which, as heights are linear in the direction, means at all of its corners.
template <int D>
struct SupportMap<D>::Builder {
    static constexpr int corner_count = 1 << (D - 1);
    using Heights = std::array<double, corner_count>;
    using Place = std::array<int, D - 1>;

    SupportMap& map;
    const std::vector<DVec<D>>& vertices;
    std::vector<std::uint32_t> stack;  // the candidates of each patch on the way down
    std::vector<Heights> heights;

    static Place corner_of(Place place, int corner, int width) {
        for (int i = 0; i < D - 1; ++i) place[i] += (corner >> i & 1) * width;
        return place;
    }

    DVec<D> direction_at(int side, const Place& place) const {
        DVec<D> direction = unit_axis<D>(side / 2) * (side % 2 ? -1.0 : 1.0);
        for (int i = 1; i < D; ++i) direction[wrapped[side / 2 + i]] = 2.0 * place[i - 1] / map.side_ - 1;
        return direction;
    }

    // Pushes the survivors of the candidates from `first` to the top of the stack.
    void push_survivors(int side, const Place& place, int width, std::size_t first) {
        heights.resize(stack.size() - first);
        std::array<std::size_t, corner_count> winners{};
        for (int corner = 0; corner < corner_count; ++corner) {
            const DVec<D> direction = direction_at(side, corner_of(place, corner, width));
            for (std::size_t i = 0; i < heights.size(); ++i) {
                heights[i][corner] = dot(vertices[stack[first + i]], direction);
                if (heights[i][corner] > heights[winners[corner]][corner]) winners[corner] = i;
            }
        }
        for (std::size_t i = 0; i < heights.size(); ++i) {
            const auto beats = [&](std::size_t winner) {
                bool everywhere = true;
                for (int corner = 0; corner < corner_count; ++corner)
                    everywhere &= heights[winner][corner] >= heights[i][corner];
                return everywhere && (winner < i || heights[winner] != heights[i]);
            };
            if (std::none_of(winners.begin(), winners.end(), beats)) stack.push_back(stack[first + i]);
        }
    }

    Cell cell_from(std::size_t first) {
        const std::size_t count = stack.size() - first;
        Cell cell{};
        if (count <= cell.size() && stack.back() < crowded) {
            for (std::size_t i = 0; i < cell.size(); ++i)
                cell[i] = static_cast<std::uint16_t>(stack[first + std::min(i, count - 1)]);
            return cell;
        }
        const std::size_t place = map.lists_.size();
        map.lists_.push_back(static_cast<std::uint32_t>(count));
        map.lists_.insert(map.lists_.end(), stack.begin() + static_cast<std::ptrdiff_t>(first), stack.end());
        return {crowded, static_cast<std::uint16_t>(place >> 16), static_cast<std::uint16_t>(place), 0};
    }

    void fill(int side, const Place& place, int width, std::size_t parent_first) {
        const std::size_t first = stack.size();
        push_survivors(side, place, width, parent_first);
        if (width > 1 && stack.size() - first > Cell{}.size()) {
            for (int corner = 0; corner < corner_count; ++corner)
                fill(side, corner_of(place, corner, width / 2), width / 2, first);
        } else {
            const Cell cell = cell_from(first);
            const int row = side * map.side_ + place[0];
            for (int i = row; i < row + width; ++i) {
                if constexpr (D == 2)
                    map.cells_[i] = cell;
                else
                    std::fill_n(&map.cells_[i * map.side_ + place[1]], width, cell);
            }
        }
        stack.resize(first);
    }
};

template <int D>
SupportMap<D>::SupportMap(const std::vector<DVec<D>>& vertices) {
    // About twelve cells to a vertex in 3D and one in 2D leave few of them crowded.
    const auto cell_count = [&] { return static_cast<std::size_t>(D == 2 ? 4 * side_ : 6 * side_ * side_); };
    const std::size_t wanted = vertices.size() <= Cell{}.size() ? 0 : vertices.size() * (D == 2 ? 1 : 10);
    while (cell_count() < std::min<std::size_t>(wanted, 1 << 18)) side_ *= 2;
    cells_.resize(cell_count());

    Builder builder{*this, vertices, std::vector<std::uint32_t>(vertices.size()), {}};
    std::iota(builder.stack.begin(), builder.stack.end(), 0U);
    for (int side = 0; side < 2 * D; ++side) builder.fill(side, {}, side_, 0);
}

template class SupportMap<2>;
template class SupportMap<3>;

}  // namespace graze::detail
