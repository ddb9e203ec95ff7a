#include "convex/support_map.hpp"

#include <numeric>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "convex/best.hpp"

namespace graze::detail {

// Halves each square again and again. A patch keeps those of its parent's vertices that are not beaten all
// over it, which, as heights are linear in the direction, means at all of its corners.
template <int D>
struct SupportMap<D>::Builder {
    static constexpr int corner_count = 1 << (D - 1);
    using Heights = std::array<double, corner_count>;
    using Place = std::array<int, D - 1>;

    SupportMap& map;
    const Array<DVec<D>>& vertices;
    Array<std::uint32_t> stack;  // the candidates of each patch on the way down
    Array<Heights> heights;

    static Place corner_of(Place place, int corner, int width) {
        for (int i = 0; i < D - 1; ++i) place[i] += (corner >> i & 1) * width;
        return place;
    }

    DVec<D> direction_at(int sheet, const Place& place) const {
        const double u = 2.0 * place[0] / map.side_ - 1, v = 2.0 * place[D - 2] / map.side_ - 1;
        const double height = (1 - max_of(std::abs(u), std::abs(v))) * (sheet == 0 ? 1 : -1);
        if constexpr (D == 2)
            return {u, height};
        else
            return {(u + v) / 2, (u - v) / 2, height};
    }

    // Pushes the survivors of the candidates from `first` to the top of the stack.
    void push_survivors(int sheet, const Place& place, int width, std::size_t first) {
        heights.resize(stack.size() - first);
        std::array<std::size_t, corner_count> winners{};
        for (int corner = 0; corner < corner_count; ++corner) {
            const DVec<D> direction = direction_at(sheet, corner_of(place, corner, width));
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
        GRAZE_ASSERT(count != 0);
        Cell cell{};
        if (count <= cell.size() && stack.back() < crowded) {
            for (std::size_t i = 0; i < cell.size(); ++i)
                cell[i] = static_cast<std::uint16_t>(stack[first + min_of(i, count - 1)]);
            return cell;
        }
        const std::size_t place = map.lists_.size();
        map.lists_.push_back(static_cast<std::uint32_t>(count));
        map.lists_.insert(map.lists_.end(), stack.begin() + static_cast<std::ptrdiff_t>(first), stack.end());
        return {crowded, static_cast<std::uint16_t>(place >> 16), static_cast<std::uint16_t>(place), 0};
    }

    void fill(int sheet, const Place& place, int width, std::size_t parent_first) {
        const std::size_t first = stack.size();
        push_survivors(sheet, place, width, parent_first);
        if (width > 1 && stack.size() - first > Cell{}.size()) {
            for (int corner = 0; corner < corner_count; ++corner)
                fill(sheet, corner_of(place, corner, width / 2), width / 2, first);
        } else {
            const Cell cell = cell_from(first);
            const int row = sheet * map.side_ + place[0];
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
SupportMap<D>::SupportMap(const Array<DVec<D>>& vertices) {
    GRAZE_ASSERT(!vertices.empty());
    // This many cells to a vertex leave few of them crowded.
    const std::size_t wanted = vertices.size() <= Cell{}.size() ? 0 : vertices.size() * (D == 2 ? 1 : 12);
    const auto cell_count = [&] { return static_cast<std::size_t>(D == 2 ? 2 * side_ : 2 * side_ * side_); };
    while (cell_count() < min_of<std::size_t>(wanted, 1 << 17)) side_ *= 2;
    cells_.resize(cell_count());

    Builder builder{*this, vertices, Array<std::uint32_t>(vertices.size()), {}};
    std::iota(builder.stack.begin(), builder.stack.end(), 0U);
    // A whole square has a peak in the middle, but each quarter lies between the directions at its corners.
    for (int sheet = 0; sheet < 2; ++sheet)
        for (int corner = 0; corner < Builder::corner_count; ++corner)
            builder.fill(sheet, Builder::corner_of({}, corner, side_ / 2), side_ / 2, 0);
}

template <int D>
std::uint32_t SupportMap<D>::find_in_list(const Array<DVec<D>>& vertices, const Cell& cell,
                                          const DVec<D>& direction) const {
    const std::uint32_t* list = &lists_[std::uint32_t{cell[1]} << 16 | cell[2]];
    Best best;
    for (std::uint32_t i = 1; i <= list[0]; ++i)
        best.offer(static_cast<int>(list[i]), dot(vertices[list[i]], direction));
    return best.index;
}

template class SupportMap<2>;
template class SupportMap<3>;

}  // namespace graze::detail
