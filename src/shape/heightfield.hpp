#pragma once

#include "base/min_max.hpp"
#include "shape/chunk_tree.hpp"
#include "shape/geometry.hpp"
#include "shape/search.hpp"

namespace graze::detail {

// Holds all four corners of each of its cells, so a point on a border is in two chunks, or four.
struct HeightChunk : Counted {
    float heights[chunk_side + 1][chunk_side + 1]{};  // [y][x]

    HeightRange range(int x, int y) const {
        const float a = heights[y][x], b = heights[y][x + 1], c = heights[y + 1][x], d = heights[y + 1][x + 1];
        return {min_of(min_of(a, b), min_of(c, d)), max_of(max_of(a, b), max_of(c, d))};
    }
};

struct CellMaterials : Counted {
    Array<std::uint32_t> list;
};

// Defined by its heights and `materials`. The grid counts cells: one fewer each way than points.
struct HeightfieldGeometry : GeometryFacts<3> {
    ChunkTree<3, HeightChunk> grid;
    Shared<CellMaterials> materials;

    explicit HeightfieldGeometry(const ChunkTree<3, HeightChunk>& cells) : grid(cells) {}
    float height(int column, int row) const;
    double search(const Search<3>& search, double limit) const;
};

}  // namespace graze::detail
