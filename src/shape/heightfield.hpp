#pragma once

#include "base/min_max.hpp"
#include "shape/chunk_tree.hpp"
#include "shape/geometry.hpp"
#include "shape/search.hpp"

namespace graze::detail {

// Holds all four corners of each of its cells, so a point on a border is in two chunks, or four.
struct HeightChunk : Counted {
    float heights[chunk_side + 1][chunk_side + 1]{};  // [y][x]
    std::uint64_t holes = 0;

    // Of a cell, by its place in the chunk or in the grid.
    static std::uint64_t bit_of(int x, int y) {
        return std::uint64_t{1} << (y % chunk_side * chunk_side + x % chunk_side);
    }
    bool is_hole(int x, int y) const { return (holes & bit_of(x, y)) != 0; }

    HeightRange range(int x, int y) const {
        if (is_hole(x, y)) return {};
        const float a = heights[y][x], b = heights[y][x + 1], c = heights[y + 1][x], d = heights[y + 1][x + 1];
        return {min_of(min_of(a, b), min_of(c, d)), max_of(max_of(a, b), max_of(c, d))};
    }
};

struct CellMaterials : Counted {
    Array<std::uint32_t> list;
};

// Defined by its heights, holes and `materials`. The grid counts cells: one fewer each way than points.
struct HeightfieldGeometry : GeometryFacts<3> {
    ChunkTree<3, HeightChunk> grid;
    Shared<CellMaterials> materials;

    explicit HeightfieldGeometry(const ChunkTree<3, HeightChunk>& cells) : grid(cells) {}
    float height(int column, int row) const;
    // In order.
    Array<std::uint32_t> holes() const;
    bool has_holes() const { return piece_count != 2 * static_cast<std::uint64_t>(grid.columns()) * grid.rows(); }
    double search(const Search<3>& search, double limit) const;
};

}  // namespace graze::detail
