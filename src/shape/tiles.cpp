#include "shape/tiles.hpp"

#include "base/assert.hpp"
#include "base/float_mode.hpp"
#include "base/hash.hpp"
#include "base/min_max.hpp"
#include "shape/pieces.hpp"
#include "shape/refusal.hpp"

namespace graze {

using namespace detail;

double TilesGeometry::search(const Search<2>& search, double limit) const {
    const DVec2 cell_size = widen(grid.cell_size());
    return grid.search(search.local, limit, [&](const TileChunk& chunk, int column, int row) {
        GRAZE_ASSERT(chunk.cells[TileChunk::slot_of(column, row)] != 0);
        const TileKind& kind = kinds->list[chunk.cells[TileChunk::slot_of(column, row)] - 1];
        const double inset = kind.full ? 0.5 : 0;
        const Frame<2> frame{search.frame.to_world(multiply({column + inset, row + inset}, cell_size)),
                             search.frame.basis};
        Convex<2> piece = kind.full ? Convex<2>::of(Core::box, frame, cell_size * 0.5, 0)
                                    : hull_piece(kind.outline, frame, cell_size, 0);
        piece.one_way = kind.one_way;
        return search.offer(piece, row * grid.columns() + column, kind.material);
    });
}

Bounds<2> detail::bounds_of_tile(const Shape2& tiles, const Frame<2>& frame, int column, int row) {
    GRAZE_ASSERT(tiles.kind() == ShapeKind::tiles);
    const DVec2 cell_size = widen(geometry_of<TilesGeometry>(tiles).grid.cell_size());
    const DVec2 corner = multiply({1.0 * column, 1.0 * row}, cell_size);
    return bounds_in_world<2>({corner, corner + cell_size}, frame);
}

namespace {

// Points within rounding of an edge count as on it.
bool is_convex(List<Vec2> outline, const Hull<2>& hull) {
    return std::all_of(outline.begin(), outline.end(), [&](Vec2 point) {
        return hull.rank < 2 || std::any_of(hull.faces.begin(), hull.faces.end(), [&](const Hull<2>::Face& face) {
                   return dot(face.normal, widen(point)) > face.offset - 1e-5;
               });
    });
}

Refusal add_kind(const Tile& tile, Array<TileKind>& kinds) {
    const std::size_t number = kinds.size() + 1;
    for (std::size_t i = 0; i < tile.outline.size(); ++i) {
        const Vec2 point = tile.outline[i];
        if (!is_finite(point)) return Refusal("tiles: kind ", number, ": point ", i, " is not finite");
        if (min_of(point.x, point.y) < 0 || max_of(point.x, point.y) > 1)
            return Refusal("tiles: kind ", number, ": point ", i, " is outside the cell, (0, 0) to (1, 1)");
    }
    const Vec2 whole_cell[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    Hull<2> outline = build_hull<2>(tile.outline.empty() ? List<Vec2>(whole_cell) : List<Vec2>(tile.outline));
    if (!is_convex(tile.outline, outline)) return Refusal("tiles: kind ", number, ": the outline is not convex");
    const bool full = std::all_of(std::begin(whole_cell), std::end(whole_cell), [&](Vec2 corner) {
        return std::find(outline.vertices.begin(), outline.vertices.end(), widen(corner)) != outline.vertices.end();
    });
    kinds.push_back({std::move(outline), full, tile.one_way, tile.material});
    return {};
}

std::uint64_t hash_of_layout(const TilesGeometry& tiles) {
    Hasher hasher;
    hasher.add(tiles.grid.columns());
    hasher.add_float(tiles.grid.cell_size());
    for (const TileKind& kind : tiles.kinds->list) {
        for (const DVec2& vertex : kind.outline.vertices) hasher.add_float(narrow(vertex));
        hasher.add(kind.one_way);
        hasher.add(kind.material);
    }
    return hasher.value();
}

const char* fault_of_cell(const Shape2& tiles, int column, int row) {
    if (!tiles) return tiles.error();
    if (tiles.kind() != ShapeKind::tiles) return "the shape is not a tile map";
    const auto& grid = geometry_of<TilesGeometry>(tiles).grid;
    if (column < 0 || column >= grid.columns()) return "the column is outside the tile map";
    if (row < 0 || row >= grid.rows()) return "the row is outside the tile map";
    return nullptr;
}

}  // namespace

Shape2 tiles(int columns, List<std::uint16_t> cells, Vec2 cell_size, List<Tile> kinds) {
    const StandardFloatMode mode;
    if (const Refusal refusal = check_grid("tiles", columns, cells.size(), 1, cell_size)) return refusal;
    Shared<TileKinds> shared_kinds(Counted::make<TileKinds>());
    for (const Tile& tile : kinds)
        if (const Refusal refusal = add_kind(tile, shared_kinds.unshare<TileKinds>().list)) return refusal;
    for (std::size_t i = 0; i < cells.size(); ++i)
        if (cells[i] > kinds.size())
            return Refusal("tiles: column ", i % columns, " of row ", i / columns, " is of kind ", cells[i],
                           ", but the last kind is ", kinds.size());

    const int rows = static_cast<int>(cells.size() / columns);
    const auto fill = [&](TileChunk& chunk, int first_column, int first_row) {
        for (int row = first_row; row < min_of(first_row + chunk_side, rows); ++row)
            for (int column = first_column; column < min_of(first_column + chunk_side, columns); ++column)
                chunk.cells[TileChunk::slot_of(column, row)] = cells[row * columns + column];
    };
    auto& made = *Counted::make<TilesGeometry>(ChunkTree<2, TileChunk>(columns, rows, cell_size, fill));
    made.kinds = shared_kinds;
    made.set_bounds({{}, multiply({1.0 * columns, 1.0 * rows}, widen(cell_size))});
    made.piece_count = cells.size();
    made.inner_radius = 0.5;
    for (const TileKind& kind : made.kinds->list)
        made.inner_radius = min_of(made.inner_radius, kind.outline.inner_radius);
    made.inner_radius *= smallest_component(widen(cell_size));
    made.hash = hash_of_layout(made);
    for (std::size_t i = 0; i < cells.size(); ++i) made.hash += hash_of_cell(i, cells[i]);
    return shape_of<2>(ShapeKind::tiles, &made);
}

Shape2 tiles(List<std::string_view> rows, Vec2 cell_size, const TileTextOptions& options) {
    constexpr std::string_view symbols = ".#/\\-";
    const std::size_t columns = rows.empty() ? 1 : rows[0].size();
    if (std::uint64_t{columns} * rows.size() > most_elements)
        return Refusal("tiles: more than ", most_elements, " cells");
    Array<std::uint16_t> cells(columns * rows.size());
    for (std::size_t line = 0; line < rows.size(); ++line) {
        if (rows[line].size() != columns)
            return Refusal("tiles: ragged rows: row ", line, " has ", rows[line].size(), " cells and row 0 has ",
                           columns);
        for (std::size_t column = 0; column < columns; ++column) {
            const std::size_t kind = rows[line][column] == ' ' ? 0 : symbols.find(rows[line][column]);
            if (kind == std::string_view::npos)
                return Refusal("tiles: column ", column, " of row ", line, " is none of '#', '/', '\\', '-', '.', ' '");
            cells[(options.y_down ? line : rows.size() - 1 - line) * columns + column] =
                static_cast<std::uint16_t>(kind);
        }
    }
    const float top = options.y_down ? 0 : 1, foot = 1 - top;
    const std::vector<Vec2> rising{{0, foot}, {1, foot}, {1, top}}, falling{{0, foot}, {1, foot}, {0, top}};
    return tiles(static_cast<int>(columns), cells, cell_size,
                 {Tile{}, Tile{.outline = rising}, Tile{.outline = falling}, Tile{.one_way = true}});
}

Result<> set_tile(Shape2& tiles, int column, int row, std::uint16_t kind) {
    const StandardFloatMode mode;
    if (const char* fault = fault_of_cell(tiles, column, row)) return Error{fault};
    const auto& before = geometry_of<TilesGeometry>(tiles);
    if (kind > before.kinds->list.size()) return Error{"the tile map has no tile of this kind"};
    const std::uint16_t old_kind = before.cell(column, row);
    if (kind == old_kind) return {};

    auto& geometry = own_geometry<TilesGeometry>(tiles);
    geometry.grid.edit(column, row, [&](TileChunk& chunk) { chunk.cells[TileChunk::slot_of(column, row)] = kind; });
    const std::size_t index = row * geometry.grid.columns() + column;
    geometry.hash += hash_of_cell(index, kind) - hash_of_cell(index, old_kind);
    return {};
}

Result<std::uint16_t> tile_at(const Shape2& tiles, int column, int row) {
    if (const char* fault = fault_of_cell(tiles, column, row)) return Error{fault};
    return geometry_of<TilesGeometry>(tiles).cell(column, row);
}

}  // namespace graze
