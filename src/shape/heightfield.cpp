#include "shape/heightfield.hpp"

#include <bit>

#include "base/assert.hpp"
#include "base/bits_as.hpp"
#include "base/float_mode.hpp"
#include "base/hash.hpp"
#include "base/min_max.hpp"
#include "shape/envelope.hpp"
#include "shape/pieces.hpp"
#include "shape/refusal.hpp"
#include "tree/sweep_kernel.hpp"

namespace graze {

using namespace detail;

float HeightfieldGeometry::height(int column, int row) const {
    GRAZE_ASSERT(column <= grid.columns() && row <= grid.rows());
    const int cell_column = min_of(column, grid.columns() - 1), cell_row = min_of(row, grid.rows() - 1);
    return grid.leaf_at(cell_column, cell_row)
        .heights[row - cell_row + cell_row % chunk_side][column - cell_column + cell_column % chunk_side];
}

Array<std::uint32_t> HeightfieldGeometry::holes() const {
    Array<std::uint32_t> cells;
    for (int row = 0; row < grid.rows() && has_holes(); ++row)
        for (int column = 0; column < grid.columns(); ++column)
            if (grid.leaf_at(column, row).is_hole(column, row)) cells.push_back(row * grid.columns() + column);
    return cells;
}

namespace {

struct MetCell {
    const HeightChunk* chunk;
    int column, row;

    // Neighbours work out a shared corner from the same numbers, so no gap opens between them.
    GRAZE_INLINE DVec3 corner(const DVec2& size, int x, int y) const {
        const float height = chunk->heights[row % chunk_side + y][column % chunk_side + x];
        return {(column + x) * size[0], widen(height), (row + y) * size[1]};
    }
    // Of the first or the second of its triangles.
    GRAZE_INLINE std::array<DVec3, 3> corners(const DVec2& size, int half) const {
        return {corner(size, 0, 0), corner(size, half, 1), corner(size, 1, 1 - half)};
    }
};

GRAZE_INLINE double offer_half(const HeightfieldGeometry& field, const Search<3>& search, const MetCell& cell,
                               int half) {
    const auto [a, b, c] = cell.corners(widen(field.grid.cell_size()), half);
    const std::uint32_t element = cell.row * field.grid.columns() + cell.column;
    return search.offer(triangle_piece(search.frame.to_world(a), search.frame.to_world(b), search.frame.to_world(c)),
                        element, material_at(field.materials->list, element), half);
}

// Cells wait in fours, and their triangles go through the sieve that a mesh has.
double sweep_field(const HeightfieldGeometry& field, const Search<3>& search, double limit) {
    static constexpr float unscaled[] = {1, 1, 1};
    const RoundedBox body = envelope_of(search.world, Placement(search.frame, unscaled));
    const double speed = largest_component(search.local.direction);
    const double slack = 0x1p-40 * (field.outer_radius + largest_component(body.center));
    const DVec2 size = widen(field.grid.cell_size());
    MetCell cells[4];
    LooseTriangles triangles{};
    int count = 0;
    const auto offer_waiting = [&] {
        const unsigned all = (1U << 2 * std::exchange(count, 0)) - 1;
        unsigned lanes = GRAZE_DISPATCH(sift_triangles(body, search.local.direction, limit, slack, all, triangles));
        while (lanes != 0 && limit >= 0) {
            int first = std::countr_zero(lanes);
            for (unsigned others = lanes & (lanes - 1); others != 0; others &= others - 1)
                if (const int other = std::countr_zero(others); triangles.entry[other] < triangles.entry[first])
                    first = other;
            if (widen(triangles.entry[first]) > limit * speed * (1 + 0x1p-20) && triangles.entry[first] <= unlimited)
                return;
            lanes &= ~(1U << first);
            limit = offer_half(field, search, cells[first / 2], first % 2);
        }
    };
    field.grid.search(search.local, limit, [&](const HeightChunk& chunk, int column, int row) {
        if (chunk.is_hole(column, row)) return limit;
        cells[count] = {&chunk, column, row};
        for (int half = 0; half < 2; ++half) {
            const std::array<DVec3, 3> corners = cells[count].corners(size, half);
            for (int i = 0; i < 3; ++i)
                for (int axis = 0; axis < 3; ++axis)
                    triangles.corners[i][axis][2 * count + half] = narrow(corners[i][axis] - body.center[axis]);
        }
        if (++count == 4) offer_waiting();
        return limit;
    });
    if (count != 0) offer_waiting();
    return limit;
}

}  // namespace

double HeightfieldGeometry::search(const Search<3>& search, double limit) const {
    const Probe<3>& probe = search.world;
    if (probe.reach == Reach::cast && probe.piece && probe.piece->core != Core::half_space &&
        !is_zero(search.local.direction))
        return sweep_field(*this, search, limit);
    return grid.search(search.local, limit, [&](const HeightChunk& chunk, int column, int row) {
        if (chunk.is_hole(column, row)) return limit;  // a probe with no bounds meets even an empty range
        if (offer_half(*this, search, {&chunk, column, row}, 0) < 0) return stop_search;
        return limit = offer_half(*this, search, {&chunk, column, row}, 1);
    });
}

Bounds<3> detail::bounds_of_height(const Shape3& heightfield, const Frame<3>& frame, int column, int row) {
    GRAZE_ASSERT(heightfield.kind() == ShapeKind::heightfield);
    const auto& field = geometry_of<HeightfieldGeometry>(heightfield);
    const DVec2 cell = widen(field.grid.cell_size());
    Bounds<3> local = Bounds<3>::empty();
    for (int y = max_of(row - 1, 0); y <= min_of(row + 1, field.grid.rows()); ++y)
        for (int x = max_of(column - 1, 0); x <= min_of(column + 1, field.grid.columns()); ++x)
            local = local.joined(DVec3{x * cell[0], widen(field.height(x, y)), y * cell[1]});
    return bounds_in_world(local, frame);
}

namespace {

void update_bounds(HeightfieldGeometry& field) {
    const DVec2 cell = widen(field.grid.cell_size());
    const HeightRange range = field.grid.range().empty() ? HeightRange{0, 0} : field.grid.range();
    field.set_bounds(
        {{0, widen(range.low), 0}, {field.grid.columns() * cell[0], widen(range.high), field.grid.rows() * cell[1]}});
}

std::uint64_t hash_of_height(std::size_t index, float height) {
    return hash_of_cell(index, bits_as<std::uint32_t>(height));
}

void make_hole(HeightfieldGeometry& field, int column, int row, bool hole) {
    if (field.grid.leaf_at(column, row).is_hole(column, row) == hole) return;
    field.grid.edit(column, row, [&](HeightChunk& chunk) { chunk.holes ^= HeightChunk::bit_of(column, row); });
    constexpr std::uint32_t no_height = 0x7fc00000;
    const std::uint64_t hash = hash_of_cell(row * field.grid.columns() + column, no_height);
    field.hash = hole ? field.hash + hash : field.hash - hash;
    field.piece_count = hole ? field.piece_count - 2 : field.piece_count + 2;
}

const char* fault_of_point(const Shape3& heightfield, int column, int row) {
    if (!heightfield) return heightfield.error();
    if (heightfield.kind() != ShapeKind::heightfield) return "the shape is not a heightfield";
    const auto& grid = geometry_of<HeightfieldGeometry>(heightfield).grid;
    if (column < 0 || column > grid.columns()) return "the column is outside the heightfield";
    if (row < 0 || row > grid.rows()) return "the row is outside the heightfield";
    return nullptr;
}

const char* fault_of_cell(const Shape3& heightfield, int column, int row) {
    const char* fault = fault_of_point(heightfield, column, row);
    return fault ? fault : fault_of_point(heightfield, column + 1, row + 1);
}

}  // namespace

Shape3 heightfield(int points_per_row, List<float> heights, Vec2 cell_size, const HeightfieldOptions& options) {
    const int columns = points_per_row;
    const List<std::uint32_t> materials = options.materials;
    const StandardFloatMode mode;
    if (const Refusal refusal = check_grid("heightfield", columns, heights.size(), 2, cell_size)) return refusal;
    const int rows = static_cast<int>(heights.size() / columns);
    const std::size_t cells = (columns - 1) * (rows - 1);
    if (const Refusal refusal = check_materials("heightfield", materials.size(), cells, "cells")) return refusal;
    for (std::size_t i = 0; i < heights.size(); ++i)
        if (!is_finite(heights[i]))
            return Refusal("heightfield: the height at column ", i % columns, " of row ", i / columns,
                           " is not finite");

    for (const std::uint32_t hole : options.holes)
        if (hole >= cells)
            return Refusal("heightfield: the hole ", hole, " is out of range: there are ", cells, " cells");
    const auto fill = [&](HeightChunk& chunk, int column, int row) {
        for (int y = 0; y <= min_of(chunk_side, rows - 1 - row); ++y)
            for (int x = 0; x <= min_of(chunk_side, columns - 1 - column); ++x)
                chunk.heights[y][x] = heights[(row + y) * columns + column + x];
    };
    auto& made = *Counted::make<HeightfieldGeometry>(ChunkTree<3, HeightChunk>(columns - 1, rows - 1, cell_size, fill));
    made.materials = Shared<CellMaterials>(Counted::make<CellMaterials>());
    made.materials.unshare<CellMaterials>().list.assign(materials.begin(), materials.end());
    made.piece_count = 2 * cells;

    Hasher hasher;
    hasher.add(columns);
    hasher.add_float(cell_size);
    for (const std::uint32_t material : materials) hasher.add(material);
    made.hash = hasher.value();
    for (std::size_t i = 0; i < heights.size(); ++i) made.hash += hash_of_height(i, heights[i]);
    for (const std::uint32_t hole : options.holes)
        make_hole(made, static_cast<int>(hole) % (columns - 1), static_cast<int>(hole) / (columns - 1), true);
    update_bounds(made);
    return shape_of<3>(ShapeKind::heightfield, &made);
}

Result<> set_height(Shape3& heightfield, int column, int row, float height) {
    const StandardFloatMode mode;
    if (const char* fault = fault_of_point(heightfield, column, row)) return Error{fault};
    if (!is_finite(height)) return Error{"the height is not finite"};

    auto& field = own_geometry<HeightfieldGeometry>(heightfield);
    const std::size_t index = row * (field.grid.columns() + 1) + column;
    field.hash += hash_of_height(index, height) - hash_of_height(index, field.height(column, row));
    const auto first_chunk = [](int point) { return max_of(point - 1, 0) / chunk_side * chunk_side; };
    for (int y = first_chunk(row); y <= min_of(row, field.grid.rows() - 1); y += chunk_side)
        for (int x = first_chunk(column); x <= min_of(column, field.grid.columns() - 1); x += chunk_side)
            field.grid.edit(x, y, [&](HeightChunk& chunk) { chunk.heights[row - y][column - x] = height; });
    update_bounds(field);
    return {};
}

Result<> set_hole(Shape3& heightfield, int column, int row, bool hole) {
    const StandardFloatMode mode;
    if (const char* fault = fault_of_cell(heightfield, column, row)) return Error{fault};
    auto& field = own_geometry<HeightfieldGeometry>(heightfield);
    make_hole(field, column, row, hole);
    update_bounds(field);
    return {};
}

Result<bool> is_hole(const Shape3& heightfield, int column, int row) {
    if (const char* fault = fault_of_cell(heightfield, column, row)) return Error{fault};
    if (geometry_of<HeightfieldGeometry>(heightfield).grid.leaf_at(column, row).is_hole(column, row)) return true;
    return {};
}

Result<float> height_at(const Shape3& heightfield, int column, int row) {
    if (const char* fault = fault_of_point(heightfield, column, row)) return Error{fault};
    return geometry_of<HeightfieldGeometry>(heightfield).height(column, row);
}

}  // namespace graze
