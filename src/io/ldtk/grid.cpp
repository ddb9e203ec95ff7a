#include "io/ldtk/grid.hpp"

#include <fmt/core.h>

#include "io/text/values.hpp"

namespace graze::io::ldtk {
namespace {

class GridReader {
public:
    GridReader(const Json& json, const Definitions& definitions, Plan& plan, TileLayer& layer)
        : json_(json),
          definitions_(definitions),
          plan_(plan),
          layer_(layer),
          layer_uid_(integer_of(json, "layerDefUid")),
          tileset_uid_(integer_of(json, "__tilesetDefUid", -1)),
          columns_(json.at("__cWid").count(1, max_cells_across)),
          rows_(json.at("__cHei").count(1, max_cells_across)) {}

    void read() {
        plan_.draft.budget.spend(std::uint64_t{1} * columns_ * rows_, Budget::per_cell);
        const std::size_t count = static_cast<std::size_t>(columns_) * rows_;
        layer_.blocks.push_back(
            {0, 0, columns_, layer_.layer.kind == LayerClues::Kind::int_grid ? read_values(count) : read_tiles(count)});
    }

private:
    using Tags = std::set<std::string_view>;

    /// Calls `visit(cell, tile id)` from the lowest tile up. One that is off the grid takes the nearest cell.
    template <class Visit>
    void for_each_tile(const Visit& visit) const {
        for (const std::string_view key : {"autoLayerTiles", "gridTiles"}) {
            for (const Json& tile : optional_list(json_, key)) {
                const DVec2 place = read_pair(tile.at("px")) / layer_.cell_size[0] + detail::splat<2>(0.5);
                if (place[0] < 0 || place[0] >= columns_ || place[1] < 0 || place[1] >= rows_) continue;
                visit(static_cast<std::size_t>(place[1]) * columns_ + static_cast<std::size_t>(place[0]),
                      integer_of(tile, "t", -1));
            }
        }
    }

    /// A cell also answers to the tags of the tiles that its layer's rules put on it.
    std::vector<std::uint32_t> read_values(std::size_t count) {
        const auto values = json_.at("intGridCsv").array(count, fmt::format("{} values, one for each cell", count));
        std::map<std::size_t, Tags> tags_by_cell;
        for_each_tile([&](std::size_t cell, int id) {
            for (const std::string_view tag : definitions_.tile(tileset_uid_, id).tags) {
                plan_.draft.budget.spend(Budget::per_point);
                tags_by_cell[cell].insert(tag);
            }
        });
        std::map<std::pair<int, Tags>, std::uint32_t> numbers;
        std::vector<std::uint32_t> cells(count);
        for (std::size_t cell = 0; cell < count; ++cell) {
            const auto tags = tags_by_cell.find(cell);
            const auto [entry, is_new] =
                numbers.try_emplace({values[cell].count<int>(), tags == tags_by_cell.end() ? Tags{} : tags->second});
            if (is_new) entry->second = add_value(entry->first.first, entry->first.second);
            cells[cell] = entry->second;
        }
        return cells;
    }

    std::uint32_t add_value(int value, const Tags& tags) {
        Definitions::Words words = definitions_.value(layer_uid_, value);
        const std::string digits = std::to_string(value);
        words.tags.insert(words.tags.end(), tags.begin(), tags.end());
        if (value == 0 && (tags.empty() || plan_.draft.rules.judge({.tags = words.tags}).role() == Role::none))
            return 0;
        if (words.name.empty()) words.name = value == 0 ? *tags.begin() : digits;
        if (value != 0) words.tags.push_back(digits);
        return add_tile(words, {.size = layer_.cell_size}, false);
    }

    /// Of several tiles in one cell, the topmost that has a tag counts.
    std::vector<std::uint32_t> read_tiles(std::size_t count) {
        const Definitions::Tileset& set = definitions_.tileset(tileset_uid_);
        const DVec2 size = set.tile_size > 0 ? detail::splat<2>(set.tile_size) : layer_.cell_size;
        const Figure figure{
            .size = size,
            .frame = moved_by(multiply(definitions_.layer(layer_uid_).tile_pivot, layer_.cell_size - size)),
            .source = &json_};
        plan_.draft.budget.spend(set.tiles.size(), Budget::per_cell);
        const auto marks = std::count_if(set.tiles.begin(), set.tiles.end(), [&](const auto& tile) {
            return plan_.draft.rules.marks_solidity({.tags = tile.second.tags});
        });

        std::map<int, std::uint32_t> numbers;
        std::vector<std::uint32_t> cells(count);
        for_each_tile([&](std::size_t cell, int id) {
            const int kind = set.tiles.contains(id) ? id : -1;  // tiles with no tag are all alike
            const auto [entry, is_new] = numbers.try_emplace(kind);
            if (is_new)
                entry->second = add_tile(definitions_.tile(tileset_uid_, kind), figure, marks >= marks_of_a_scheme);
            if (cells[cell] == 0 || kind >= 0) cells[cell] = entry->second;
        });
        return cells;
    }

    std::uint32_t add_tile(const Definitions::Words& words, const Figure& figure, bool has_marked_set) {
        Rules& rules = plan_.draft.rules;
        for (const std::string_view tag : words.tags) plan_.draft.budget.spend(Budget::per_cell + tag.size());
        plan_.draft.budget.spend(words.name.size());
        const Traits traits = layer_.traits.around(rules.judge({.type = words.name, .tags = words.tags}));
        layer_.tiles.push_back({plan_.part(figure, Affine<2>::identity(), traits,
                                           {.word = rules.kept(words.name), .has_marked_set = has_marked_set})});
        return static_cast<std::uint32_t>(layer_.tiles.size());
    }

    const Json& json_;
    const Definitions& definitions_;
    Plan& plan_;
    TileLayer& layer_;
    int layer_uid_, tileset_uid_, columns_, rows_;
};

}  // namespace

void read_grid(const Json& json, const Definitions& definitions, Plan& plan, TileLayer& layer) {
    GridReader(json, definitions, plan, layer).read();
}

}  // namespace graze::io::ldtk
