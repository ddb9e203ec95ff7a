#include <algorithm>

#include "draw/lines.hpp"
#include "shape/pieces.hpp"
#include "shape/tiles.hpp"

namespace graze::detail {
namespace {

enum class Stroke : std::uint8_t { solid, one_way, seam };

// A line along one of the grid's axes, in cells.
struct Run {
    Stroke stroke;
    int axis;
    double across, from, to;

    auto operator<=>(const Run&) const = default;
};

// The stretch that a tile covers of the cell's border along `axis` at `across`, which is 0 or 1.
std::pair<double, double> cover_of(const TileKind& kind, int axis, double across) {
    double from = 1, to = 0;
    for (const DVec2& vertex : kind.outline.vertices)
        if (vertex[1 - axis] == across) from = std::min(from, vertex[axis]), to = std::max(to, vertex[axis]);
    return {from, to};
}

class TileLines {
public:
    TileLines(const Pen<2>& pen, const TilesGeometry& tiles, const Frame<2>& frame)
        : pen_(pen), one_way_pen_(pen.for_one_way()), tiles_(tiles), frame_(frame) {}

    void add_cell(int column, int row) {
        const TileKind& kind = *kind_at(column, row);
        const Stroke stroke = kind.one_way ? Stroke::one_way : Stroke::solid;
        const DVec2 cell{1.0 * column, 1.0 * row};
        const Array<DVec2>& corners = kind.outline.vertices;
        for (std::size_t i = 0; i < (corners.size() == 2 ? 1 : corners.size()); ++i) {
            const DVec2 &from = corners[i], &to = corners[(i + 1) % corners.size()];
            if (from == to || (from[0] != to[0] && from[1] != to[1])) {
                draw(stroke, cell + from, cell + to);
                continue;
            }
            const int axis = from[1] == to[1] ? 0 : 1;
            const double across = from[1 - axis];
            const double low = std::min(from[axis], to[axis]), high = std::max(from[axis], to[axis]);
            const auto add = [&](Stroke as, double begin, double end) {
                if (begin < end)
                    runs_.push_back({as, axis, cell[1 - axis] + across, cell[axis] + begin, cell[axis] + end});
            };

            const int outward = int{across == 1} - int{across == 0};
            const TileKind* neighbour = kind_at(column + outward * axis, row + outward * (1 - axis));
            if (outward == 0 || !neighbour || neighbour->one_way != kind.one_way || neighbour->outline.rank < 2) {
                add(stroke, low, high);
                continue;
            }
            const auto [cover_from, cover_to] = cover_of(*neighbour, axis, 1 - across);
            add(stroke, low, std::min(high, cover_from));
            add(stroke, std::max(low, cover_to), high);
            if (pen_.seams) add(Stroke::seam, std::max(low, cover_from), std::min(high, cover_to));
        }
    }

    void draw_runs() {
        std::sort(runs_.begin(), runs_.end());
        for (std::size_t next = 0; next < runs_.size();) {
            Run run = runs_[next++];
            const auto continues = [&](const Run& other) {
                return other.stroke == run.stroke && other.axis == run.axis && other.across == run.across &&
                       other.from <= run.to;
            };
            while (next < runs_.size() && continues(runs_[next])) run.to = std::max(run.to, runs_[next++].to);
            const auto at = [&](double along) {
                return run.axis == 0 ? DVec2{along, run.across} : DVec2{run.across, along};
            };
            draw(run.stroke, at(run.from), at(run.to));
        }
    }

private:
    const TileKind* kind_at(int column, int row) const {
        if (column < 0 || row < 0 || column >= tiles_.grid.columns() || row >= tiles_.grid.rows()) return nullptr;
        const std::uint16_t kind = tiles_.cell(column, row);
        return kind == 0 ? nullptr : &tiles_.kinds->list[kind - 1];
    }

    void draw(Stroke stroke, const DVec2& from, const DVec2& to) const {
        const auto place = [&](const DVec2& p) { return frame_.to_world(multiply(p, widen(tiles_.grid.cell_size()))); };
        if (stroke == Stroke::seam)
            pen_.seam(place(from), place(to));
        else
            (stroke == Stroke::one_way ? one_way_pen_ : pen_).line(place(from), place(to));
    }

    const Pen<2>& pen_;
    Pen<2> one_way_pen_;
    const TilesGeometry& tiles_;
    Frame<2> frame_;
    Array<Run> runs_;
};

}  // namespace

void draw_tiles(const Pen<2>& pen, const Shape2& tiles, const Frame<2>& frame) {
    const auto& geometry = geometry_of<TilesGeometry>(tiles);
    const int columns = geometry.grid.columns();
    TileLines lines(pen, geometry, frame);
    for_each_piece(tiles, frame, pen.region, [&](const Convex<2>& tile) {
        const int cell = static_cast<int>(tile.piece.element);
        lines.add_cell(cell % columns, cell / columns);
        return true;
    });
    lines.draw_runs();
}

}  // namespace graze::detail
