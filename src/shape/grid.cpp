// What tiles and heightfields tell of their cells.
#include "shape/heightfield.hpp"
#include "shape/tiles.hpp"

namespace graze {

using namespace detail;

namespace {

template <class GridGeometry, int D>
Result<Grid> measure_grid(const Shape<D>& shape, ShapeKind kind, const char* otherwise) {
    if (shape.kind() != kind) return Error{otherwise};
    const auto& grid = geometry_of<GridGeometry>(shape).grid;
    return Grid{grid.columns(), grid.rows(), grid.cell_size()};
}

Result<Cell> cell_in(const Result<Grid>& grid, std::uint32_t element) {
    if (!grid) return Error{grid.error()};
    const auto columns = static_cast<std::uint32_t>(grid->columns);
    if (element / columns >= static_cast<std::uint32_t>(grid->rows)) return Error{"the grid has no such cell"};
    return Cell{static_cast<int>(element % columns), static_cast<int>(element / columns)};
}

}  // namespace

Result<Grid> grid_of(const Shape2& tiles) {
    return measure_grid<TilesGeometry>(tiles, ShapeKind::tiles, "the shape is not a tile map");
}
Result<Grid> grid_of(const Shape3& heightfield) {
    return measure_grid<HeightfieldGeometry>(heightfield, ShapeKind::heightfield, "the shape is not a heightfield");
}

Result<Cell> cell_of(const Shape2& tiles, std::uint32_t element) {
    return cell_in(grid_of(tiles), element);
}
Result<Cell> cell_of(const Shape3& heightfield, std::uint32_t element) {
    return cell_in(grid_of(heightfield), element);
}

}  // namespace graze
