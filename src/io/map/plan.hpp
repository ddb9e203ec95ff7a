// A 2D map as its editor drew it, whichever editor that was: in pixels, with y down.
#pragma once

#include <string>
#include <vector>

#include "io/level/name_meaning.hpp"
#include "io/map/figure.hpp"

namespace graze::io {

/// What a tile or an object hints at, beside its marks.
struct PartClues {
    const std::string* word = nullptr;  ///< Its class, or the name of its value.
    bool is_drawn = false;              ///< It is one of the collision shapes of a tile.
    bool has_marked_set = false;        ///< Its tileset marks which tiles are solid.
};

/// A tileset with so many marked tiles has told them from the rest. One mark may be an exception.
inline constexpr int marks_of_a_scheme = 2;

/// What a layer hints at, beside its marks.
struct LayerClues {
    enum class Kind : std::uint8_t { tiles, int_grid, objects };

    const std::string* name = nullptr;  ///< Layers of one name are decided together,
    int map = 0;                        ///< but each map of a Tiled world by itself.
    Kind kind = Kind::tiles;
    NameMeaning meaning{};  ///< With that of its groups.
    bool has_parallax = false, is_marked = false;
};

struct Part {
    Figure figure;
    Traits traits;  ///< With those of all that holds it.
    PartClues clues{};
};

/// What a layer and an object have in common.
struct Drawing {
    std::uint32_t object = no_object;
    std::string name;  ///< For its bodies.
    Traits traits;
    LayerClues layer;  ///< The one that it is, or is in.
    bool enabled = true;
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
    Part part(const Figure& figure, const Affine<2>& outer, const Traits& traits, const PartClues& clues);
    Vec2 in_level(const DVec2& pixels) const { return narrow(pixels * scale()); }
    double scale() const { return detail::widen(draft.options.scale); }

    /// Decides what is solid, and makes the bodies.
    Level2 finish();
    /// One shape of the tile layers of this name or path, with every tile solid. No name stands for the only layer.
    Shape2 layer_shape(const std::string& name);

    Draft<2> draft;
    std::vector<TileLayer> layers;
    std::vector<Thing> things;
    std::vector<const std::string*> layer_names;  ///< Of all but groups, also where nothing in them has a shape.
};

/// The largest coordinate or size in pixels, and the most cells along one side.
inline constexpr int max_pixels = 1'000'000'000, max_cells_across = 1 << 28;

}  // namespace graze::io
