#include "io/map/welding.hpp"
#include "base/disjoint_sets.hpp"

#include <array>
#include <map>
#include <set>

namespace graze::io {
namespace {

/// A welded corner takes along every corner of its tile that has the same coordinate, so that a level top stays level.
struct Line {
    std::uint32_t tile;
    int axis;
    double place;

    friend auto operator<=>(const Line&, const Line&) = default;
};

/// Sets of lines that are to become one.
class Welds {
public:
    void join(const Line& a, const Line& b, double reach) {
        const std::size_t first = leader(a), second = leader(b);
        const double low = std::min(sets_[first].low, sets_[second].low);
        const double high = std::max(sets_[first].high, sets_[second].high);
        if (high - low >= 2 * reach) return;  // or a chain of small misses would add up
        sets_[first] = sets_[second] = {first, low, high};
    }

    /// The middle of the set, or the whole pixel that was most likely meant.
    double place_of(const Line& line, double reach) {
        if (!members_.contains(line)) return line.place;
        const Set& set = sets_[leader(line)];
        const double middle = (set.low + set.high) / 2, whole = std::round(middle);
        return set.high - whole < reach && whole - set.low < reach && set.low != set.high ? whole : middle;
    }

private:
    struct Set {
        std::size_t leader;
        double low, high;
    };

    std::size_t leader(const Line& line) {
        const auto [member, is_new] = members_.try_emplace(line, sets_.size());
        if (is_new) sets_.push_back({sets_.size(), line.place, line.place});
        return detail::root_in(
            [&](std::size_t i) -> auto& { return sets_[i].leader; }, member->second);
    }

    std::map<Line, std::size_t> members_;
    std::vector<Set> sets_;
};

/// Where a tile's corners lie along the edges of its cell: [axis that the edge cuts][near or far]. The corners of the
/// cell itself are left out, as they must not move.
using Rim = std::array<std::array<std::set<double>, 2>, 2>;

Rim rim_of(const std::vector<Part>& tile, const DVec2& cell_size) {
    Rim rim;
    for (const Part& part : tile) {
        if (part.figure.is_round()) continue;
        for (const DVec2& corner : part.figure.outline()) {
            for (int axis = 0; axis < 2; ++axis) {
                const double along = corner[1 - axis];
                if (along > 0 && along < cell_size[1 - axis] && (corner[axis] == 0 || corner[axis] == cell_size[axis]))
                    rim[axis][corner[axis] != 0].insert(along);
            }
        }
    }
    return rim;
}

struct Neighbours {
    std::uint32_t first, second;
    int axis;

    friend auto operator<=>(const Neighbours&, const Neighbours&) = default;
};

std::set<Neighbours> find_neighbours(const TileLayer& layer, const std::vector<Rim>& rims, Budget& budget) {
    std::vector<std::pair<std::array<int, 2>, std::uint32_t>> cells;
    layer.for_each_cell([&](int column, int row, std::uint32_t tile) {
        if (rims[tile] == Rim{}) return;
        budget.spend(2, Budget::per_cell);
        cells.push_back({{column, row}, tile});
    });
    std::sort(cells.begin(), cells.end());
    std::set<Neighbours> neighbours;
    for (const auto& [place, tile] : cells) {
        for (int axis = 0; axis < 2; ++axis) {
            if (rims[tile][axis][1].empty()) continue;
            std::array<int, 2> beside = place;
            ++beside[axis];
            const auto next = std::lower_bound(cells.begin(), cells.end(), std::pair(beside, std::uint32_t{0}));
            if (next != cells.end() && next->first == beside && neighbours.insert({tile, next->second, axis}).second)
                budget.spend(rims[tile][axis][1].size(), Budget::per_point);
        }
    }
    return neighbours;
}

}  // namespace

void weld_to_edges(Figure& figure, const DVec2& tile_size, double reach) {
    if (figure.is_round()) return;
    std::vector<DVec2> outline = figure.outline();
    for (DVec2& corner : outline) {
        for (int axis = 0; axis < 2; ++axis) {
            const double edge = corner[axis] < tile_size[axis] / 2 ? 0 : tile_size[axis];
            if (std::abs(corner[axis] - edge) < reach) corner[axis] = edge;
        }
    }
    move_corners(figure, outline);
}

void weld_neighbours(TileLayer& layer, double reach, Budget& budget) {
    std::vector<Rim> rims;
    rims.reserve(layer.tiles.size());
    for (const std::vector<Part>& tile : layer.tiles) rims.push_back(rim_of(tile, layer.cell_size));
    if (reach == 0 || std::all_of(rims.begin(), rims.end(), [](const Rim& rim) { return rim == Rim{}; })) return;

    Welds welds;
    for (const auto& [first, second, axis] : find_neighbours(layer, rims, budget)) {
        const std::set<double>& facing = rims[second][axis][0];
        for (const double place : rims[first][axis][1]) {
            auto nearest = facing.lower_bound(place);
            if (nearest != facing.begin() &&
                (nearest == facing.end() || place - *std::prev(nearest) < *nearest - place))
                --nearest;
            if (nearest != facing.end() && std::abs(*nearest - place) < reach)
                welds.join({first, 1 - axis, place}, {second, 1 - axis, *nearest}, reach);
        }
    }
    for (std::uint32_t tile = 0; tile < layer.tiles.size(); ++tile) {
        for (Part& part : layer.tiles[tile]) {
            if (part.figure.is_round()) continue;
            std::vector<DVec2> outline = part.figure.outline();
            for (DVec2& corner : outline)
                for (int axis = 0; axis < 2; ++axis) corner[axis] = welds.place_of({tile, axis, corner[axis]}, reach);
            move_corners(part.figure, outline);
        }
    }
}

}  // namespace graze::io
