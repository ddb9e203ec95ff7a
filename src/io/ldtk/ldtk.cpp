#include "io/ldtk/ldtk.hpp"

#include <fmt/core.h>

#include "io/ldtk/grid.hpp"
#include "io/level/json_properties.hpp"
#include "io/text/values.hpp"

namespace graze::io::ldtk {
namespace {

using namespace detail;

/// A level or a layer, as what is in it sees it.
struct Setting {
    std::uint32_t object = no_object;
    std::string path;
    DVec2 offset{};
    double grid = 1;
    Traits traits{};
    LayerClues clues{};
    bool enabled = true;
};

class ProjectReader {
public:
    ProjectReader(const Sources::Source& source, Sources& sources, Plan& plan)
        : root_(source.root), folder_(source.folder), sources_(sources), plan_(plan) {}

    void read() {
        if (root_.find("levels") || root_.find("worlds"))
            read_project();
        else
            read_lone_level();
    }

private:
    Budget& budget() { return plan_.draft.budget; }

    void read_project() {
        definitions_ = Definitions(root_);
        set_unit(root_);
        std::vector<const Json*> worlds;
        for (const Json& world : optional_list(root_, "worlds")) worlds.push_back(&world);
        if (worlds.empty()) worlds.push_back(&root_);

        const std::string& wanted = plan_.draft.options.level;
        if (wanted.empty()) return read_world(*worlds[0]);
        std::vector<std::string_view> known;
        const auto is_wanted = [&](const Json& json) {
            if (!text_of(json, "identifier").empty()) known.push_back(text_of(json, "identifier"));
            return text_of(json, "identifier") == wanted || text_of(json, "iid") == wanted;
        };
        for (const Json* world : worlds) {
            for (const Json& level : optional_list(*world, "levels"))
                if (is_wanted(level)) return read_only(level, line_axis(*world) ? DVec2{} : place_of(level));
            if (is_wanted(*world)) return read_world(*world);
        }
        plan_.draft.fail("level: " + unknown_name("level", wanted, known));
    }

    /// LDtk keeps the levels of "game.ldtk" in the folder "game". Without the project, values only lack their names.
    void read_lone_level() {
        const std::string& wanted = plan_.draft.options.level;
        if (!wanted.empty() && wanted != text_of(root_, "identifier") && wanted != text_of(root_, "iid"))
            plan_.draft.fail("level: " + unknown_name("level", wanted, {text_of(root_, "identifier")}));
        if (!root_.find("layerInstances")) root_.fail("the key \"layerInstances\" is missing");
        std::error_code unknown;
        std::filesystem::path project = folder_;
        if (project.empty() && !plan_.draft.options.reader) project = std::filesystem::current_path(unknown);
        if (const auto source = sources_.open_if_there(project += ".ldtk")) {
            definitions_ = Definitions(source->root);
            set_unit(source->root);
        }
        const DVec2 place = place_of(root_);
        read_only(root_, place == DVec2{-1, -1} ? DVec2{} : place);
    }

    void set_unit(const Json& project) {
        const int grid = integer_of(project, "defaultGridSize");
        has_unit_ = grid > 0;
        if (has_unit_) plan_.draft.level.unit = narrow(grid * plan_.scale());
    }

    static DVec2 place_of(const Json& level) { return pair_of(level, "worldX", "worldY"); }

    /// In a linear layout levels have no place of their own.
    static std::optional<int> line_axis(const Json& world) {
        const std::string_view layout = text_of(world, "worldLayout");
        return layout == "LinearHorizontal" ? std::optional(0)
               : layout == "LinearVertical" ? std::optional(1)
                                            : std::nullopt;
    }

    void read_world(const Json& world) {
        const std::optional<int> axis = line_axis(world);
        const auto levels = optional_list(world, "levels");
        const bool has_ground_floor = std::any_of(
            levels.begin(), levels.end(), [](const Json& level) { return integer_of(level, "worldDepth") == 0; });
        DVec2 next{};
        for (const Json& level : levels) {
            const int shown_depth = has_ground_floor ? 0 : integer_of(levels[0], "worldDepth");
            read_level(level, axis ? next : place_of(level), axis || integer_of(level, "worldDepth") == shown_depth);
            if (axis) next[*axis] += pair_of(level, "pxWid", "pxHei")[*axis];
        }
        if (levels.size() == 1) plan_.draft.level.properties = plan_.draft.level.objects[0].properties;
    }

    void read_only(const Json& level, const DVec2& place) {
        read_level(level, place, true);
        plan_.draft.level.properties = plan_.draft.level.objects[0].properties;
    }

    void read_level(const Json& entry, const DVec2& place, bool enabled) {
        const Json* file = entry.find("layerInstances") ? nullptr : entry.find("externalRelPath");
        const Json& level = file ? sources_.open(folder_, *file).root : entry;
        Setting setting{.path = std::string(text_of(level, "identifier")), .offset = place, .enabled = enabled};
        LevelObject<2> object{.name = setting.path,
                              .id = std::string(text_of(level, "iid")),
                              .is_layer = true,
                              .properties = read_fields(level, setting)};
        setting.traits =
            plan_.draft.rules.judge({.name = object.name, .properties = &object.properties, .is_layer = true});
        const DVec2 size = highest(pair_of(level, "pxWid", "pxHei"), DVec2{});
        setting.object = plan_.add(std::move(object), place, {place, place + size});
        for (const Json& layer : level.at("layerInstances").array()) read_layer(layer, setting, size);
    }

    void read_layer(const Json& json, const Setting& level, const DVec2& size) {
        const std::string& name = json.at("__identifier").string();
        budget().spend(2 * (level.path.size() + name.size()));
        Setting setting = level;
        setting.path += '/' + name;
        setting.offset += pair_of(json, "__pxTotalOffsetX", "__pxTotalOffsetY");
        setting.grid = json.at("__gridSize").count(1, max_pixels);
        setting.traits = level.traits.around(plan_.draft.rules.judge({.name = name, .is_layer = true}));
        setting.object =
            plan_.add({.name = name, .id = std::string(text_of(json, "iid")), .parent = level.object, .is_layer = true},
                      setting.offset, {setting.offset, setting.offset + size});
        if (!std::exchange(has_unit_, true)) plan_.draft.level.unit = narrow(setting.grid * plan_.scale());

        const std::string& kind = json.at("__type").string();
        setting.clues = {.name = plan_.draft.rules.kept(name),
                         .kind = kind == "IntGrid"    ? LayerClues::Kind::int_grid
                                 : kind == "Entities" ? LayerClues::Kind::objects
                                                      : LayerClues::Kind::tiles,
                         .meaning = meaning_of(name),
                         .has_parallax = definitions_.layer(integer_of(json, "layerDefUid")).has_parallax,
                         .is_marked = setting.traits.has(Role::solid)};
        plan_.layer_names.push_back(setting.clues.name);
        if (kind == "IntGrid" || kind == "Tiles" || kind == "AutoLayer") {
            TileLayer layer;
            static_cast<Drawing&>(layer) = {setting.object, setting.path, setting.traits, setting.clues,
                                            setting.enabled};
            layer.offset = setting.offset;
            layer.cell_size = splat<2>(setting.grid);
            read_grid(json, definitions_, plan_, layer);
            plan_.layers.push_back(std::move(layer));
        }
        if (kind == "Entities")
            for (const Json& entity : optional_list(json, "entityInstances")) read_entity(entity, setting);
    }

    void read_entity(const Json& json, const Setting& layer) {
        LevelObject<2> object{.type = json.at("__identifier").string(),
                              .id = std::string(text_of(json, "iid")),
                              .parent = layer.object,
                              .properties = read_fields(json, layer)};
        object.name = object.properties.text("name", object.properties.text("Name"));
        Labels labels{.name = object.name, .type = object.type, .properties = &object.properties};
        for (const Json& tag : optional_list(json, "__tags")) labels.tags.push_back(tag.string());

        Thing thing;
        thing.name = object.name.empty() ? fmt::format("{}#{}", object.type, object.id) : object.name;
        thing.traits = layer.traits.around(plan_.draft.rules.judge(labels));
        thing.layer = layer.clues;
        thing.enabled = layer.enabled;
        thing.position = layer.offset + read_pair(json.at("px"));
        const DVec2 size{1.0 * json.at("width").count(0, max_pixels), 1.0 * json.at("height").count(0, max_pixels)};
        const DVec2 corner = -multiply(json.find("__pivot") ? read_pair(json.at("__pivot")) : DVec2{}, size);
        const auto kind =
            definitions_.is_ellipse(integer_of(json, "defUid", -1)) ? Figure::Kind::ellipse : Figure::Kind::box;
        thing.parts.push_back(plan_.part({.kind = kind, .size = size, .source = &json}, moved_by(corner), thing.traits,
                                         {plan_.draft.rules.kept(object.type)}));
        thing.object =
            plan_.add(std::move(object), thing.position, Bounds<2>{corner, corner + size}.moved(thing.position));
        plan_.things.push_back(std::move(thing));
    }

    /// A point becomes the middle of its cell, and a reference the id of its entity.
    Properties read_fields(const Json& owner, const Setting& setting) {
        const Unwrap unwrap = [&](const Json& object, Property::Value& value) -> const Json* {
            if (const Json* entity = object.find("entityIid")) return entity;
            if (!object.find("cx") || !object.find("cy")) return nullptr;
            value = plan_.in_level(setting.offset + (pair_of(object, "cx", "cy") + splat<2>(0.5)) * setting.grid);
            return &object;
        };
        Properties properties;
        for (const Json& field : optional_list(owner, "fieldInstances"))
            if (const Json* value = field.find("__value"))
                add_property(properties, field.at("__identifier").string(), *value, budget(), unwrap);
        settle(properties);
        return properties;
    }

    const Json& root_;
    std::filesystem::path folder_;
    Sources& sources_;
    Plan& plan_;
    Definitions definitions_;
    bool has_unit_ = false;
};

}  // namespace
}  // namespace graze::io::ldtk

namespace graze::io {

bool is_ldtk(const Sources::Source& source) {
    const Json& root = source.root;
    return !source.is_xml && (root.find("jsonVersion") || root.find("__header__") || root.find("layerInstances") ||
                              root.find("levels") || root.find("worlds"));
}

void read_ldtk(const Sources::Source& source, Sources& sources, Plan& plan) {
    ldtk::ProjectReader(source, sources, plan).read();
}

}  // namespace graze::io
