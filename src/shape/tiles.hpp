#pragma once

#include "convex/hull.hpp"
#include "shape/chunk_tree.hpp"
#include "shape/geometry.hpp"
#include "shape/search.hpp"

namespace graze::detail {

struct TileKind {
    Hull<2> outline;  // in a cell from (0, 0) to (1, 1)
    bool full, one_way;
    std::uint32_t material;

    Tile tile() const {
        Tile made{{}, one_way, material};
        for (const DVec2& corner : outline.vertices) made.outline.push_back(narrow(corner));
        return made;
    }
};

struct TileKinds : Counted {
    Array<TileKind> list;
};

struct TileChunk : Counted {
    std::array<std::uint16_t, chunk_area> cells{};

    static int slot_of(int column, int row) { return row % chunk_side * chunk_side + column % chunk_side; }
    HeightRange range(int x, int y) const { return cells[slot_of(x, y)] != 0 ? HeightRange{0, 0} : HeightRange{}; }
};

// Defined by `kinds` and the cells of `grid`. Its bounds are the whole grid's, whatever is in it.
struct TilesGeometry : GeometryFacts<2> {
    ChunkTree<2, TileChunk> grid;
    Shared<TileKinds> kinds;

    explicit TilesGeometry(const ChunkTree<2, TileChunk>& cells) : grid(cells) {}
    std::uint16_t cell(int column, int row) const {
        return grid.leaf_at(column, row).cells[TileChunk::slot_of(column, row)];
    }
    // False outside the grid.
    bool is_full(int column, int row) const {
        const bool in_grid = column >= 0 && column < grid.columns() && row >= 0 && row < grid.rows();
        const std::uint16_t kind = in_grid ? cell(column, row) : 0;
        return kind != 0 && kinds->list[kind - 1].full;
    }
    double search(const Search<2>& search, double limit) const;
};

}  // namespace graze::detail
