#include "io/tiled/library.hpp"

#include <fmt/core.h>

#include "io/level/json_properties.hpp"
#include "io/map/welding.hpp"

namespace graze::io::tiled {
namespace {

// The fourth bit from the top turns tiles in hexagonal maps, and can be left over in others.
constexpr std::uint32_t flip_x = 1U << 31, flip_y = 1U << 30, swap_axes = 1U << 29, id_bits = (1U << 28) - 1;

std::uint32_t read_id(const Element& element, std::string_view key, std::uint32_t least) {
    return static_cast<std::uint32_t>(element.integer(key, least, id_bits));
}

std::vector<DVec2> read_points(const Element& shape) {
    std::vector<DVec2> points;
    if (!shape.is_xml) {
        for (const Json& point : shape.json.array()) points.push_back(Element{point, false}.pair("x", "y"));
        return points;
    }
    const std::string_view text = shape.text("points");
    for (std::size_t start = text.find_first_not_of(' '); start != std::string_view::npos;) {
        const std::size_t end = std::min(text.find(' ', start), text.size());
        const std::string_view word = text.substr(start, end - start);
        const std::size_t comma = std::min(word.find(','), word.size() - 1);
        const auto x = parse_number(word.substr(0, comma)), y = parse_number(word.substr(comma + 1));
        if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > max_pixels)
            shape.value("points")->fail(
                fmt::format("point {} is {}, and should be like \"16,-8.5\"", points.size(), quote(word)));
        points.push_back({*x, *y});
        start = text.find_first_not_of(' ', end);
    }
    return points;
}

DVec2 read_anchor(const Element& tileset) {
    struct Choice {
        std::string_view name;
        DVec2 anchor;
    };
    static constexpr Choice choices[] = {{"unspecified", {0, 1}}, {"topleft", {0, 0}},    {"top", {0.5, 0}},
                                         {"topright", {1, 0}},    {"left", {0, 0.5}},     {"center", {0.5, 0.5}},
                                         {"right", {1, 0.5}},     {"bottomleft", {0, 1}}, {"bottom", {0.5, 1}},
                                         {"bottomright", {1, 1}}};
    const Json* alignment = tileset.value("objectalignment");
    return (alignment ? alignment->choose("alignment", choices) : choices[0]).anchor;
}

/// The diamond stands at the bottom left of the tile, and both of its axes count the grid's height in pixels.
Affine<2> isometric(const DVec2& grid, const DVec2& tile_size) {
    const double across = grid[0] / grid[1] / 2;
    return {{grid[0] / 2, tile_size[1] - grid[1]}, {{{across, 0.5}, {-across, 0.5}}}};
}

void expect_kind(const Sources::Source& source, std::string_view wanted, const Json& name) {
    const std::string_view kind = kind_of_file(source);
    if (!kind.empty() && kind != wanted) name.fail(fmt::format("{} is no Tiled {}", quote(name.text), wanted));
}

}  // namespace

std::string_view kind_of_file(const Sources::Source& source) {
    return source.is_xml ? std::string_view(source.root.key) : Element{source.root, false}.text("type");
}

std::optional<Figure> Object::figure() const {
    if (!kind) return std::nullopt;
    if (kind == Figure::Kind::polygon || kind == Figure::Kind::polyline) {
        if (points.size() < 2) return std::nullopt;
        return Figure{points.size() == 2 ? Figure::Kind::polyline : *kind, {}, points, Affine<2>::identity(), source};
    }
    if (is_zero(size)) return std::nullopt;  // how points were drawn before Tiled had them
    return Figure{*kind, absolute(size), {}, moved_by(lowest(size, DVec2{})), source};
}

Affine<2> UsedTile::drawn_in(const DVec2& size) const {
    DVec2 scale{size[0] / def.size[0], size[1] / def.size[1]};
    if (tileset.keeps_aspect) scale = detail::splat<2>(std::min(scale[0], scale[1]));
    Affine<2> drawn{size * 0.5 + multiply(tileset.offset, scale), {{{scale[0], 0}, {0, scale[1]}}}};
    if (gid & swap_axes) {
        drawn.basis = {{{0, scale[0]}, {scale[1], 0}}};
        drawn.origin += detail::splat<2>((size[1] - size[0]) / 2);  // it keeps its bottom left corner
    }
    for (DVec2& axis : drawn.basis.axis) axis = multiply(axis, {gid & flip_x ? -1.0 : 1.0, gid & flip_y ? -1.0 : 1.0});
    return drawn.to_world(moved_by(def.size * -0.5));
}

void Library::use_tilesets(const Element& map, const std::filesystem::path& folder) {
    by_first_gid_.clear();
    for (const Element& element : map.list("tilesets", "tileset")) {
        const std::uint32_t first_gid = read_id(element, "firstgid", 1);
        by_first_gid_[first_gid] = &tileset(element, folder);
    }
}

const Tileset& Library::tileset(const Element& reference, const std::filesystem::path& folder) {
    const Json* name = reference.value("source");
    const Sources::Source source =
        name ? sources_.open(folder, *name) : Sources::Source{reference.json, reference.is_xml, folder};
    auto known = tilesets_.find(&source.root);
    if (known != tilesets_.end()) return known->second;
    if (name) expect_kind(source, "tileset", *name);
    return tilesets_[&source.root] = read_tileset({source.root, source.is_xml}, source.folder);
}

Tileset Library::read_tileset(const Element& element, const std::filesystem::path& folder) {
    Tileset set;
    set.name = element.text("name");
    set.type = element.text("class");
    set.properties = project_.resolved(project_.own_properties(element), set.type, "tileset");
    if (const auto grid = element.child("grid"); grid && grid->text("orientation") == "isometric")
        set.isometric_grid = highest(grid->pair("width", "height"), DVec2{1, 1});
    if (const auto offset = element.child("tileoffset")) set.offset = offset->pair("x", "y");
    set.anchor = read_anchor(element);
    set.fills_cell = element.text("tilerendersize") == "grid";
    set.keeps_aspect = element.text("fillmode") == "preserve-aspect-fit";
    set.plain.size = highest(element.pair("tilewidth", "tileheight"), DVec2{1, 1});

    // Before Tiled 1.2, JSON had tiles and their properties in two objects, by id.
    const auto by_id = [&](std::string_view key) {
        const Json* member = element.is_xml ? nullptr : element.json.find(key);
        return member && member->kind == Json::Kind::object ? member : nullptr;
    };
    const auto tile_named = [&](const Json& member) -> TileDef& {
        const double id = parse_number(member.key).value_or(-1);
        if (id < 0 || id > id_bits) member.fail("the key is no tile id");
        plan_.draft.budget.spend(Budget::per_object);
        return set.tiles.try_emplace(static_cast<std::uint32_t>(id), set.plain).first->second;
    };
    if (const Json* tiles = by_id("tiles")) {
        for (const Json& tile : tiles->children) tile_named(tile) = read_tile({tile, false}, set, folder);
    } else {
        for (const Element& tile : element.list("tiles", "tile")) {
            const std::uint32_t id = read_id(tile, "id", 0);
            set.tiles[id] = read_tile(tile, set, folder);
        }
    }
    if (const Json* all = by_id("tileproperties")) {
        for (const Json& properties : all->children) {
            Properties found;
            add_property(found, "", properties, plan_.draft.budget);
            settle(found);
            tile_named(properties).own_properties = std::move(found);
        }
    }
    int marks = 0;
    for (auto& [id, tile] : set.tiles) {
        tile.properties = project_.resolved(tile.own_properties, tile.type, "tile");
        marks += plan_.draft.rules.marks_solidity({.type = tile.type, .properties = &tile.properties});
    }
    set.marks_solids = marks >= marks_of_a_scheme;
    return set;
}

TileDef Library::read_tile(const Element& element, const Tileset& set, const std::filesystem::path& folder) {
    plan_.draft.budget.spend(Budget::per_object);
    TileDef tile{std::string(element.type()), project_.own_properties(element), {}, set.plain.size, {}};
    const auto image = element.is_xml ? element.child("image") : std::nullopt;
    const DVec2 image_size = image ? image->pair("width", "height") : element.pair("imagewidth", "imageheight");
    for (const DVec2& size : {image_size, element.pair("width", "height")})
        if (size[0] >= 1 && size[1] >= 1) tile.size = size;

    if (const auto group = element.child("objectgroup")) {
        for (const Element& item : group->list("objects", "object")) {
            Object object = read_object(item, folder);
            const std::optional<Figure> drawn = object.figure();
            if (!drawn) continue;
            object.properties = project_.resolved(object.properties, object.type, "object");
            // Tiled turns a shape about its position after it has projected it.
            const Affine<2> grid =
                set.isometric_grid ? isometric(*set.isometric_grid, tile.size) : Affine<2>::identity();
            Figure figure =
                drawn->within({{}, grid.basis}).within(turned_by(object.degrees, grid.to_world(object.position)));
            weld_to_edges(figure, tile.size, detail::widen(plan_.draft.options.weld));
            tile.colliders.push_back({std::move(object), std::move(figure)});
        }
    }
    return tile;
}

const Template& Library::object_template(const Json& name, const std::filesystem::path& folder) {
    const Sources::Source source = sources_.open(folder, name);
    if (const auto known = templates_.find(&source.root); known != templates_.end()) return known->second;
    expect_kind(source, "template", name);
    const Element root{source.root, source.is_xml};
    const auto object = root.child("object");
    if (!object) source.root.fail("the template has no object");
    Template& made = templates_.emplace(&source.root, Template{{}, root.child("tileset"), source.folder}).first->second;
    overlay(made.object, *object);
    made.object.gid_from = &made;
    return made;
}

Object Library::read_object(const Element& element, const std::filesystem::path& folder) {
    const Json* name = element.value("template");
    Object object = name && !name->string().empty() ? object_template(*name, folder).object : Object{};
    overlay(object, element);
    Budget& budget = plan_.draft.budget;
    budget.spend(Budget::per_object + object.name.size() + object.type.size());
    budget.spend(object.points.size(), Budget::per_point);
    budget.spend(object.properties);
    return object;
}

void Library::overlay(Object& object, const Element& element) {
    if (!element.text("name").empty()) object.name = element.text("name");
    if (!element.type().empty()) object.type = element.type();
    object.position = element.pair("x", "y");
    object.size = {element.number("width", object.size[0]), element.number("height", object.size[1])};
    object.degrees = element.number("rotation", object.degrees);
    if (const auto gid = static_cast<std::uint32_t>(element.integer("gid", 0, 0xFFFFFFFF, 0))) {
        object.gid = gid;
        object.gid_from = nullptr;
    }
    Properties own = project_.own_properties(element);
    if (!object.source) object.source = &element.json;

    if (element.has_mark("ellipse")) object.kind = Figure::Kind::ellipse;
    if (element.has_mark("capsule")) object.kind = Figure::Kind::capsule;
    if (element.has_mark("point")) {
        object.kind.reset();
        object.size = {};
    }
    if (const auto text = element.child("text")) {
        object.kind.reset();
        if (!own.find("text"))
            own.all.push_back({"text", text->is_xml ? text->json.text : std::string(text->text("text"))});
    }
    for (const auto& [key, kind] :
         {std::pair("polygon", Figure::Kind::polygon), {"polyline", Figure::Kind::polyline}}) {
        if (const auto shape = element.child(key)) {
            object.kind = kind;
            object.points = read_points(*shape);
            object.source = &shape->json;
        }
    }
    object.properties = merged(object.properties, own);
}

std::optional<UsedTile> Library::tile(std::uint32_t gid, const Template* gid_from, const Json& source) {
    const std::uint32_t id = gid & id_bits;
    if (id == 0) return std::nullopt;
    std::uint32_t first_gid = 0;
    const Tileset* set = nullptr;
    if (gid_from && gid_from->tileset) {
        first_gid = read_id(*gid_from->tileset, "firstgid", 1);
        set = &tileset(*gid_from->tileset, gid_from->folder);
    } else if (const auto after = by_first_gid_.upper_bound(id); !gid_from && after != by_first_gid_.begin()) {
        std::tie(first_gid, set) = *std::prev(after);
    }
    if (!set || id < first_gid) source.fail(fmt::format("the tile {} is in no tileset", id));
    const auto entry = set->tiles.find(id - first_gid);
    return UsedTile{*set, entry == set->tiles.end() ? set->plain : entry->second, gid};
}

}  // namespace graze::io::tiled
