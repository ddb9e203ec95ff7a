#include "io/map/tile_shapes.hpp"

#include <array>
#include <map>

#include "io/map/even_odd.hpp"

namespace graze::io {
namespace {

using namespace detail;

/// The outline with the cell running from 0 to 1, if a grid can hold the figure.
std::optional<std::vector<Vec2>> outline_in_cell(const Figure& figure, const DVec2& cell_size) {
    if (figure.is_round() || (figure.kind == Figure::Kind::polyline && figure.points.size() > 2)) return std::nullopt;
    const std::vector<DVec2> corners = [&] {
        std::vector<DVec2> all = figure.outline();
        all.erase(std::unique(all.begin(), all.end()), all.end());
        while (all.size() > 1 && all.back() == all.front()) all.pop_back();
        return all;
    }();
    std::vector<Vec2> outline;
    bool turns_left = false, turns_right = false;
    int peaks = 0;  // a star turns only one way too, but has several
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const DVec2 &a = corners[i], &b = corners[(i + 1) % corners.size()], &c = corners[(i + 2) % corners.size()];
        const double turn = cross(b - a, c - b);
        if (turn == 0 && dot(b - a, c - b) < 0 && corners.size() > 2) return std::nullopt;  // a spike may hide a dent
        if (!Bounds<2>{{}, cell_size}.contains({a, a})) return std::nullopt;
        peaks += std::pair(b[1], b[0]) < std::min(std::pair(a[1], a[0]), std::pair(c[1], c[0]));
        turns_left |= turn > 0;
        turns_right |= turn < 0;
        outline.push_back(narrow(DVec2{a[0] / cell_size[0], a[1] / cell_size[1]}));
    }
    if ((turns_left && turns_right) || peaks > 1) return std::nullopt;
    if (figure.kind == Figure::Kind::box && figure.bounds().contains({{}, cell_size})) outline.clear();
    return outline;
}

/// Cells from `low` to `high`, both included.
struct Range {
    std::array<int, 2> low{max_cells_across * 2, max_cells_across * 2},
        high{-max_cells_across * 2, -max_cells_across * 2};

    void join(const Range& other) {
        for (int axis = 0; axis < 2; ++axis) {
            low[axis] = std::min(low[axis], other.low[axis]);
            high[axis] = std::max(high[axis], other.high[axis]);
        }
    }
    int columns() const { return high[0] - low[0] + 1; }
    std::uint64_t area() const { return std::uint64_t{1} * columns() * (high[1] - low[1] + 1); }
};

struct Usage {
    Range range;
    std::uint64_t count = 0;
};

/// The grids and loose parts of one shape.
class Collector {
public:
    Collector(const TileLayer& layer, Plan& plan) : layer_(layer), plan_(plan) { kind_of({}, false, 0); }

    /// 0 if the grid has run out of kinds.
    std::uint16_t kind_of(const std::vector<Vec2>& outline, bool one_way, std::uint32_t material) {
        std::vector<float> key;
        for (const Vec2 point : outline) key.insert(key.end(), {point.x, point.y});
        if (kinds_.size() == 0xFFFF) return 0;
        const auto [entry, is_new] = kind_numbers_.try_emplace({key, one_way, material}, kinds_.size() + 1);
        if (is_new) kinds_.push_back({outline, one_way, material});
        return entry->second;
    }

    void expect(const Usage& usage) {
        usage_.range.join(usage.range);
        usage_.count += usage.count;
    }

    /// Makes one grid of the whole layer, so that its columns and rows are the editor's.
    void cover(const TileLayer::Block& block) {
        const int rows = static_cast<int>(block.cells.size() / block.columns);
        usage_ = {{{block.column, block.row}, {block.column + block.columns - 1, block.row + rows - 1}},
                  block.cells.size()};
        grid_at(block.column, block.row);
    }

    void set(int column, int row, std::uint16_t kind) {
        Grid& grid = grid_at(column, row);
        const auto& low = grid.range.low;
        grid.cells[static_cast<std::size_t>(row - low[1]) * grid.range.columns() + (column - low[0])] = kind;
    }

    void add_loose(int column, int row, const Placed2& part) {
        const DVec2 corner = multiply({1.0 * column, 1.0 * row}, layer_.cell_size) * plan_.scale();
        loose_.push_back({part.shape, narrow(corner + widen(part.position)), part.rotation});
    }

    Placed2 finish() {
        if (grids_.empty() && loose_.empty()) {
            usage_ = {{{0, 0}, {0, 0}}, 1};
            grid_at(0, 0);
        }
        std::vector<Tile> kinds;
        std::size_t points = 0;
        for (const Kind& kind : kinds_) {
            kinds.push_back({kind.outline, kind.one_way, kind.material});
            points += std::max<std::size_t>(kind.outline.size(), 4);
        }
        plan_.draft.budget.spend(std::uint64_t{1} * points * grids_.size(), Budget::per_point);

        std::vector<Placed2> parts;
        for (const auto& entry : grids_) {
            const auto& [range, cells] = entry.second;
            const Shape2 grid = tiles(range.columns(), cells, plan_.in_level(layer_.cell_size), kinds);
            const DVec2 corner = multiply({1.0 * range.low[0], 1.0 * range.low[1]}, layer_.cell_size);
            if (grids_.size() == 1 && loose_.empty()) return {grid, plan_.in_level(layer_.offset + corner)};
            parts.push_back({grid, plan_.in_level(corner)});
        }
        parts.insert(parts.end(), loose_.begin(), loose_.end());
        return {compound(parts), plan_.in_level(layer_.offset)};
    }

private:
    struct Kind {
        std::vector<Vec2> outline;
        bool one_way;
        std::uint32_t material;
    };
    struct Grid {
        Range range;
        std::vector<std::uint16_t> cells;
    };

    // Islands far apart in an infinite map get a grid each.
    Grid& grid_at(int column, int row) {
        constexpr int side = 64;
        const bool is_dense = usage_.range.area() <= std::max<std::uint64_t>(1 << 16, 256 * usage_.count);
        if (is_dense && !grids_.empty()) return grids_.begin()->second;
        const Range island{{column & -side, row & -side}, {column | (side - 1), row | (side - 1)}};
        const auto [entry, is_new] = grids_.try_emplace(island.low);
        if (is_new) {
            const Range range = is_dense ? usage_.range : island;
            plan_.draft.budget.spend(range.area(), Budget::per_cell / 2);
            entry->second = {range, std::vector<std::uint16_t>(static_cast<std::size_t>(range.area()))};
        }
        return entry->second;
    }

    const TileLayer& layer_;
    Plan& plan_;
    std::vector<Kind> kinds_;
    std::map<std::tuple<std::vector<float>, bool, std::uint32_t>, std::uint16_t> kind_numbers_;
    Usage usage_;
    std::map<std::array<int, 2>, Grid> grids_;
    std::vector<Placed2> loose_;
};

/// What one part of a tile adds to a shape, wherever the tile stands.
struct Stamp {
    std::size_t shape;
    std::uint16_t kind;  ///< 0 if it is loose.
    Placed2 loose;
};

}  // namespace

Placed2 shape_of_part(const Part& part, const DVec2& origin, Plan& plan) {
    Placed2 placed = part.figure.shape(origin, plan.scale());
    if (!placed.shape && part.figure.kind == Figure::Kind::polygon) {
        std::vector<Placed2> pieces;
        for (const std::vector<DVec2>& corners : even_odd_pieces(part.figure.outline(), plan.draft.budget)) {
            std::vector<Vec2> points;
            points.reserve(corners.size());
            for (const DVec2& corner : corners) points.push_back(plan.in_level(corner - origin));
            pieces.push_back({convex(points)});
        }
        if (!pieces.empty()) placed = {compound(pieces)};
    }
    if (!placed.shape && part.figure.source) part.figure.source->fail(placed.shape.error());
    placed.shape = placed.shape.with_material(plan.draft.material_id(part.traits.material));
    return placed;
}

std::vector<Placed2> tile_shapes(const TileLayer& layer, Plan& plan,
                                 const std::function<std::optional<Destination>(const Traits&)>& sort) {
    std::vector<Usage> usages(layer.tiles.size());
    layer.for_each_cell([&](int column, int row, std::uint32_t tile) {
        usages[tile].range.join({{column, row}, {column, row}});
        ++usages[tile].count;
    });

    std::vector<Collector> collectors(1, Collector(layer, plan));
    std::vector<std::vector<Stamp>> stamps(layer.tiles.size());
    for (std::size_t tile = 0; tile < layer.tiles.size(); ++tile) {
        std::set<std::size_t> filled;  // the shapes in whose grid the cell is taken
        for (const Part& part : layer.tiles[tile]) {
            const std::optional<Destination> to = sort(part.traits);
            if (!to) continue;
            while (collectors.size() <= to->shape) collectors.emplace_back(layer, plan);
            Stamp stamp{to->shape, 0, shape_of_part(part, {}, plan)};
            if (const auto outline = outline_in_cell(part.figure, layer.cell_size);
                outline && filled.insert(to->shape).second)
                stamp.kind =
                    collectors[to->shape].kind_of(*outline, to->one_way, plan.draft.material_id(part.traits.material));
            if (stamp.kind == 0 && to->one_way)
                plan.draft.fail(
                    "in \"tiles\", a one-way tile must be one convex shape within its cell: use \"level\" for this "
                    "map");
            if (stamp.kind != 0) collectors[to->shape].expect(usages[tile]);
            plan.draft.budget.spend(usages[tile].count, stamp.kind != 0 ? 1 : 2 * Budget::per_point);
            stamps[tile].push_back(std::move(stamp));
        }
    }

    if (!layer.is_infinite && !layer.blocks[0].cells.empty()) collectors[0].cover(layer.blocks[0]);
    layer.for_each_cell([&](int column, int row, std::uint32_t tile) {
        for (const Stamp& stamp : stamps[tile]) {
            if (stamp.kind != 0)
                collectors[stamp.shape].set(column, row, stamp.kind);
            else
                collectors[stamp.shape].add_loose(column, row, stamp.loose);
        }
    });
    std::vector<Placed2> shapes;
    shapes.reserve(collectors.size());
    for (Collector& collector : collectors) shapes.push_back(collector.finish());
    return shapes;
}

}  // namespace graze::io
