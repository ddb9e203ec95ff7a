// A 2D map as its editor drew it, whichever editor that was: in pixels, with y down.
#pragma once

#include <string>
#include <vector>

#include "io/map/figure.hpp"

namespace graze::io {

struct Part {
    Figure figure;
    Traits traits;  ///< With those of all that holds it.
};

/// What a layer and an object have in common.
struct Drawing {
    std::uint32_t object = no_object;
    std::string name;  ///< For its bodies.
    Traits traits;
    bool solid_by_default = false, enabled = true;
};

struct TileLayer : Drawing {
    struct Block {
        int column, row, columns;
        std::vector<std::uint32_t> cells;  ///< Row by row: 0 for none, and k for `tiles[k - 1]`.
    };

    DVec2 offset{}, cell_size{};
    bool is_infinite = false;  ///< If not, it has one block.
    std::vector<Block> blocks;
    std::vector<std::vector<Part>> tiles;  ///< Measured from the top left of the cell.

    /// Calls `visit(column, row, index in tiles)` for each cell that is not empty.
    template <class Visit>
    void for_each_cell(const Visit& visit) const {
        for (const Block& block : blocks) {
            int column = 0, row = 0;
            for (const std::uint32_t cell : block.cells) {
                if (cell != 0) visit(block.column + column, block.row + row, cell - 1);
                if (++column == block.columns) column = 0, ++row;
            }
        }
    }
};

/// An object that has a shape.
struct Thing : Drawing {
    DVec2 position{};
    double degrees = 0;
    std::vector<Part> parts;  ///< Measured from the position, before the turn.
};

class Plan {
public:
    Plan(std::string_view file, const LevelOptions& options);

    /// Adds an object whose position, bounds and points are these, in pixels.
    std::uint32_t add(LevelObject<2> object, const DVec2& position, const Bounds<2>& bounds,
                      const std::vector<DVec2>& points = {});
    /// A copy for which the budget has paid.
    Part part(const Figure& figure, const Affine<2>& outer, const Traits& traits);
    Vec2 in_level(const DVec2& pixels) const { return narrow(pixels * scale()); }
    double scale() const { return detail::widen(draft.options.scale); }

    /// Makes the bodies.
    Level2 finish();
    /// One shape of the tile layers of this name or path, with every tile solid. No name stands for the only layer.
    Shape2 layer_shape(const std::string& name);

    Draft<2> draft;
    std::vector<TileLayer> layers;
    std::vector<Thing> things;
};

/// The largest coordinate or size in pixels, and the most cells along one side.
inline constexpr int max_pixels = 1'000'000'000, max_cells_across = 1 << 28;

}  // namespace graze::io
