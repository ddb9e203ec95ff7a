#include "io/tiled/tiled.hpp"

#include <fmt/core.h>

#include <unordered_map>

#include "io/map/welding.hpp"
#include "io/tiled/cells.hpp"
#include "io/tiled/library.hpp"
#include "io/tiled/world.hpp"

namespace graze::io::tiled {
namespace {

using namespace detail;

/// What a layer hands down to all that is in it.
struct Setting {
    std::uint32_t object = no_object;
    DVec2 offset{};
    Traits traits{};
    LayerClues clues{};
};

class MapReader {
public:
    MapReader(const Sources::Source& source, Project& project, Library& library, Plan& plan)
        : map_{source.root, source.is_xml}, folder_(source.folder), plan_(plan), project_(project), library_(library) {}

    /// `place` is its place in a world, if it is in one.
    void read(const WorldMap* place, int number) {
        if (const Json* orientation = map_.value("orientation"); orientation && orientation->string() != "orthogonal")
            orientation->fail(
                fmt::format("the map is {}, and only orthogonal maps can be read", quote(orientation->text)));
        for (const int axis : {0, 1})
            cell_size_[axis] = static_cast<double>(map_.integer(axis == 0 ? "tilewidth" : "tileheight", 1, max_pixels));
        const Json* infinite = map_.value("infinite");
        is_infinite_ = infinite && (infinite->scalar != 0 || infinite->text == "1" || infinite->text == "true");
        library_.use_tilesets(map_, folder_);
        Properties properties = project_.resolved(project_.own_properties(map_), map_.text("class"), "map");
        if (number == 0) plan_.draft.level.unit = plan_.in_level(cell_size_).y;

        Setting setting{.clues = {.map = number}};
        if (!place || !plan_.draft.options.level.empty()) plan_.draft.level.properties = properties;
        if (place) {
            prefix_ = place->name + '/';
            setting.offset = place->position;
            setting.traits = plan_.draft.rules.judge({.name = place->name, .is_layer = true});
            const DVec2 size = multiply(highest(map_.pair("width", "height"), DVec2{}), cell_size_);
            setting.object = plan_.add({.name = place->name, .is_layer = true, .properties = std::move(properties)},
                                       setting.offset, {setting.offset, setting.offset + size});
        }
        read_layers(map_, setting);
    }

private:
    Budget& budget() { return plan_.draft.budget; }

    void read_layers(const Element& holder, const Setting& outer) {
        for (const Element& layer : holder.list("layers", "")) {
            const std::string_view kind = layer.is_xml ? std::string_view(layer.json.key) : layer.text("type");
            const bool has_tiles = kind == "layer" || kind == "tilelayer";
            if (!has_tiles && kind != "objectgroup" && kind != "group" && kind != "imagelayer") continue;
            const Setting setting = enter(layer, outer);
            if (has_tiles) read_tile_layer(layer, setting);
            if (kind == "objectgroup") read_objects(layer, setting);
            if (kind == "group")
                read_layers(layer, setting);
            else
                plan_.layer_names.push_back(setting.clues.name);
        }
    }

    Setting enter(const Element& layer, const Setting& outer) {
        LevelObject<2> object{.name = std::string(layer.text("name")),
                              .type = std::string(layer.text("class")),
                              .parent = outer.object,
                              .is_layer = true};
        object.properties = project_.resolved(project_.own_properties(layer), object.type, "layer");
        Setting setting;
        setting.offset = outer.offset + layer.pair("offsetx", "offsety");
        setting.traits = outer.traits.around(plan_.draft.rules.judge(
            {.name = object.name, .type = object.type, .properties = &object.properties, .is_layer = true}));
        setting.clues = {
            .name = plan_.draft.rules.kept(object.name.empty() ? "(unnamed)" : object.name),
            .map = outer.clues.map,
            .meaning = outer.clues.meaning.around(meaning_of(object.type)).around(meaning_of(object.name)),
            .has_parallax = outer.clues.has_parallax || !(layer.pair("parallaxx", "parallaxy", 1) == DVec2{1, 1}),
            .is_marked = setting.traits.has(Role::solid)};
        setting.object = plan_.add(std::move(object), setting.offset, {setting.offset, setting.offset});
        return setting;
    }

    void read_tile_layer(const Element& element, const Setting& setting) {
        TileLayer layer;
        layer.object = setting.object;
        layer.name = prefix_ + std::string(element.text("name").empty() ? "tiles" : element.text("name"));
        layer.traits = setting.traits;
        layer.layer = setting.clues;
        layer.offset = setting.offset;
        layer.cell_size = cell_size_;

        const std::optional<Element> data = element.child("data");
        const Element& format = element.is_xml && data ? *data : element;
        const std::vector<Element> chunks = format.list("chunks", "chunk");
        // An infinite layer that is empty has no chunks.
        const bool is_blank = !data || (element.is_xml && data->json.text.empty() && !data->child("tile"));
        layer.is_infinite = !chunks.empty() || (is_infinite_ && is_blank);
        if (!layer.is_infinite && !data) element.json.fail("the layer has no data");

        tile_numbers_.clear();
        if (!layer.is_infinite) read_block(element, format, data->json, layer);
        for (const Element& chunk : chunks)
            read_block(chunk, format, chunk.is_xml ? chunk.json : chunk.json.at("data"), layer);
        weld_neighbours(layer, widen(plan_.draft.options.weld), budget());

        Bounds<2> bounds = Bounds<2>::empty();
        for (const TileLayer::Block& block : layer.blocks) {
            const std::size_t rows = block.cells.size() / block.columns;
            const DVec2 first{1.0 * block.column, 1.0 * block.row},
                extent{1.0 * block.columns, static_cast<double>(rows)};
            bounds = bounds.joined({multiply(first, cell_size_), multiply(first + extent, cell_size_)});
        }
        if (!layer.blocks.empty())
            plan_.draft.level.objects[layer.object].bounds = {plan_.in_level(bounds.min + layer.offset),
                                                              plan_.in_level(bounds.max + layer.offset)};
        plan_.layers.push_back(std::move(layer));
    }

    void read_block(const Element& area, const Element& format, const Json& data, TileLayer& layer) {
        const auto place = [&](std::string_view key) {
            return static_cast<int>(area.integer(key, -max_cells_across, max_cells_across, 0));
        };
        const auto side = [&](std::string_view key) {
            return static_cast<int>((area.value(key) ? area : map_).integer(key, 1, max_cells_across));
        };
        TileLayer::Block block{place("x"), place("y"), side("width"), {}};
        const std::uint64_t count = std::uint64_t{1} * block.columns * side("height");
        budget().spend(count, Budget::per_cell);
        block.cells = read_cells(format, data, static_cast<std::size_t>(count));
        for (std::uint32_t& cell : block.cells) {
            if (cell == 0) continue;
            const auto [known, is_new] = tile_numbers_.try_emplace(cell);
            if (is_new) known->second = add_tile(cell, data, layer);
            cell = known->second;
        }
        layer.blocks.push_back(std::move(block));
    }

    std::uint32_t add_tile(std::uint32_t gid, const Json& source, TileLayer& layer) {
        const std::optional<UsedTile> tile = library_.tile(gid, nullptr, source);
        if (!tile) return 0;
        const Traits traits = outer_traits(*tile, layer.traits, layer.layer.has_parallax)
                                  .around(judged({.type = tile->def.type, .properties = &tile->def.properties}));
        // A tile of another size than the cell stands on the cell's bottom left corner.
        const DVec2 size = tile->tileset.fills_cell ? cell_size_ : tile->def.size;
        const Affine<2> to_cell = moved_by({0, cell_size_[1] - size[1]}).to_world(tile->drawn_in(size));
        layer.tiles.push_back(parts_of(*tile, tile->def.type, to_cell, traits, source));
        return static_cast<std::uint32_t>(layer.tiles.size());
    }

    /// What is known of a tile before its own class and properties. Having shapes says less than its layer does, and
    /// nothing in a background.
    Traits outer_traits(const UsedTile& tile, const Traits& layer, bool has_parallax) {
        const Tileset& set = tile.tileset;
        const Traits of_set = judged({.tags = {set.name, set.type}, .properties = &set.properties});
        const bool is_collider = !tile.def.colliders.empty() && !has_parallax;
        return (is_collider ? plan_.draft.rules.as_collider(layer) : layer).around(of_set);
    }

    /// Its collision shapes, or else all that its image covers.
    std::vector<Part> parts_of(const UsedTile& tile, std::string_view type, const Affine<2>& placement,
                               const Traits& traits, const Json& source) {
        PartClues clues{plan_.draft.rules.kept(type), !tile.def.colliders.empty(), tile.tileset.marks_solids};
        if (!clues.is_drawn) return {plan_.part({.size = tile.def.size, .source = &source}, placement, traits, clues)};
        std::vector<Part> parts;
        for (const auto& [object, figure] : tile.def.colliders) {
            const Traits own = judged({.name = object.name, .type = object.type, .properties = &object.properties});
            clues.word = plan_.draft.rules.kept(object.type.empty() ? type : object.type);
            parts.push_back(plan_.part(figure, placement, traits.around(own), clues));
        }
        return parts;
    }

    /// For what many cells and objects share, each of which is known by where its properties are.
    Traits judged(const Labels& labels) {
        const Properties* key = labels.properties;
        const auto known = judged_.find(key);
        return known != judged_.end() ? known->second : judged_[key] = plan_.draft.rules.judge(labels);
    }

    void read_objects(const Element& layer, const Setting& setting) {
        const std::string_view layer_name = layer.text("name");
        for (const Element& element : layer.list("objects", "object")) {
            Object object = library_.read_object(element, folder_);
            const std::optional<UsedTile> tile = library_.tile(object.gid, object.gid_from, element.json);
            if (tile && object.type.empty()) object.type = tile->def.type;
            if (tile) object.properties = merged(tile->def.own_properties, object.properties);
            object.properties = project_.resolved(object.properties, object.type, "object");

            Thing thing;
            thing.position = object.position + setting.offset;
            thing.degrees = object.degrees;
            thing.layer = setting.clues;
            thing.layer.kind = LayerClues::Kind::objects;
            thing.traits = (tile ? outer_traits(*tile, setting.traits, setting.clues.has_parallax) : setting.traits)
                               .around(plan_.draft.rules.judge(
                                   {.name = object.name, .type = object.type, .properties = &object.properties}));
            const Figure drawn = draw(object, tile, thing);

            const std::int64_t id = element.integer("id", 0, 0xFFFFFFFF, 0);
            LevelObject<2> made{.name = object.name,
                                .type = object.type,
                                .id = id == 0 ? "" : std::to_string(id),
                                .parent = setting.object,
                                .rotation = narrow(std::remainder(object.degrees, 360) * (pi / 180)),
                                .properties = std::move(object.properties)};
            const std::string_view sort = object.type.empty() ? layer_name : std::string_view(object.type);
            budget().spend(sort.size());
            thing.name = prefix_ + (object.name.empty() ? fmt::format("{}#{}", sort, id) : object.name);
            const Figure placed = drawn.within(turned_by(thing.degrees, thing.position));
            thing.object = plan_.add(std::move(made), thing.position, placed.bounds(),
                                     placed.points.empty() ? placed.points : placed.outline());
            if (!thing.parts.empty()) plan_.things.push_back(std::move(thing));
        }
    }

    /// Gives the thing its parts, and returns what the editor shows of it.
    Figure draw(const Object& object, const std::optional<UsedTile>& tile, Thing& thing) {
        const std::string& word = object.type.empty() ? object.name : object.type;
        std::optional<Figure> figure = object.figure();
        if (tile) {
            const DVec2 size =
                per_axis<2>([&](int i) { return object.size[i] != 0 ? object.size[i] : tile->def.size[i]; });
            const Affine<2> image = moved_by(-multiply(tile->tileset.anchor, size)).to_world(tile->drawn_in(size));
            thing.parts = parts_of(*tile, word, image, thing.traits, *object.source);
            figure = Figure{.size = tile->def.size, .frame = image, .source = object.source};
        }
        if (figure && thing.parts.empty())
            thing.parts.push_back(
                plan_.part(*figure, Affine<2>::identity(), thing.traits, {plan_.draft.rules.kept(word)}));
        return figure ? *figure : Figure{.size = object.size};
    }

    Element map_;
    std::filesystem::path folder_;
    Plan& plan_;
    Project& project_;
    Library& library_;
    std::string prefix_;  ///< Of the names of its bodies.
    DVec2 cell_size_{};
    bool is_infinite_ = false;
    std::unordered_map<std::uint32_t, std::uint32_t> tile_numbers_;  ///< By gid, in the layer being read.
    std::map<const Properties*, Traits> judged_;
};

void expect_map(const Sources::Source& map) {
    const std::string_view kind = kind_of_file(map);
    if (kind == "tileset" || kind == "template" || kind == "world")
        map.root.fail(fmt::format("this is a Tiled {}, not a map", kind));
    if (kind != "map" && (map.is_xml || !map.root.find("tilewidth")))
        map.root.fail("this is neither a Tiled map nor an LDtk level");
}

}  // namespace
}  // namespace graze::io::tiled

void graze::io::read_tiled(const Sources::Source& source, Sources& sources, Plan& plan) {
    using namespace tiled;
    Project project(source.folder, sources, plan.draft);
    Library library(project, sources, plan);
    if (!is_world(source)) {
        expect_map(source);
        if (!plan.draft.options.level.empty())
            plan.draft.fail("level: only an LDtk project or a Tiled world has several levels");
        return MapReader(source, project, library, plan).read(nullptr, 0);
    }
    plan.draft.level.properties = project.own_properties({source.root, false});
    int number = 0;
    for (const WorldMap& map : maps_of_world(source, sources, plan.draft)) {
        expect_map(map.source);
        MapReader(map.source, project, library, plan).read(&map, number++);
    }
}
