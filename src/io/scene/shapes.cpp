#include "io/scene/shapes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "io/text/values.hpp"

namespace graze::io {
namespace {

void allow_shape_keys(const Json& json, Names keys) {
    json.allow_keys(keys, {"type", "material", "scale"});
}

std::uint32_t read_material(const Json& json) {
    return json.count<std::uint32_t>();
}

std::vector<std::uint32_t> read_materials(const Json& shape) {
    const Json* materials = shape.find("materials");
    return materials ? read_list(*materials, read_material) : std::vector<std::uint32_t>();
}

Vec2 read_cell_size(const Json& json) {
    const auto sides = json.array(2, "the two sides of a cell");
    return {read_positive(sides[0]), read_positive(sides[1])};
}

void refuse_beside(const Json& shape, std::string_view key, Names others) {
    for (const std::string_view other : others)
        if (const Json* member = shape.find(other)) member->fail(fmt::format("cannot be given with \"{}\"", key));
}

void refuse_ragged(const Json& row, std::size_t length, std::size_t first_length) {
    if (length != first_length)
        row.fail(fmt::format("ragged rows: this has {} and the first {}", length, first_length));
}

template <int D>
Vec<D> read_scale(const Json& json) {
    if (json.kind == Json::Kind::array) return read_vector<D>(json);
    if (json.kind != Json::Kind::number) json.fail_expecting("a number or a vector");
    Vec<D> uniform;
    for (int axis = 0; axis < D; ++axis) uniform[axis] = json.number();
    return uniform;
}

/// An invalid shape is blamed on `source`.
template <int D>
Shape<D> checked(Shape<D> shape, const Json& source) {
    if (!shape) source.fail(shape.error());
    return shape;
}

template <int D>
Shape<D> read_ball(const Json& json, const SceneContext&) {
    allow_shape_keys(json, {"radius"});
    const float radius = read_non_negative(json.at("radius"));
    if constexpr (D == 2)
        return circle(radius);
    else
        return sphere(radius);
}

template <int D>
Shape<D> read_box(const Json& json, const SceneContext&) {
    allow_shape_keys(json, {"size"});
    const Vec<D> size = read_vector<D>(json.at("size"));
    for (const Json& side : json.at("size").array()) read_non_negative(side);
    return box(size);
}

template <int D>
Shape<D> read_capsule(const Json& json, const SceneContext&) {
    allow_shape_keys(json, {"radius", "height", "from", "to"});
    const float radius = read_non_negative(json.at("radius"));
    if (!json.find("from") && !json.find("to")) return capsule(radius, read_non_negative(json.at("height")));
    const Vec<D> from = read_vector<D>(json.at("from"));
    refuse_beside(json, "from", {"height"});
    return capsule(from, read_vector<D>(json.at("to")), radius);
}

Shape3 read_cylinder(const Json& json, const SceneContext&) {
    allow_shape_keys(json, {"radius", "height"});
    const float radius = read_non_negative(json.at("radius"));
    return cylinder(radius, read_non_negative(json.at("height")));
}

Shape3 read_cone(const Json& json, const SceneContext&) {
    allow_shape_keys(json, {"radius", "height"});
    const float radius = read_non_negative(json.at("radius"));
    return cone(radius, read_non_negative(json.at("height")));
}

template <int D, auto Make>
Shape<D> read_tapered(const Json& json, const SceneContext&) {
    allow_shape_keys(json, {"bottom_radius", "top_radius", "height"});
    const float bottom = read_non_negative(json.at("bottom_radius")), top = read_non_negative(json.at("top_radius"));
    return Make(bottom, top, read_non_negative(json.at("height")));
}

template <int D>
Shape<D> read_convex(const Json& json, const SceneContext& context) {
    allow_shape_keys(json, {"points", "file", "radius"});
    float radius = 0;
    read_optional(json, "radius", radius, read_non_negative);
    const Json* file = json.find("file");
    if (!file) return convex(read_list(json.at("points"), read_vector<D>), radius);
    refuse_beside(json, "file", {"points"});
    if constexpr (D == 3)
        return context.files.hull(*file, radius);
    else
        file->fail("mixed dimensions: a 3D model where the rest is 2D");
}

template <int D>
Shape<D> read_plane(const Json& json, const SceneContext&) {
    allow_shape_keys(json, {"normal"});
    return plane(read_direction<D>(json.at("normal")));
}

Shape2 read_polygon(const Json& json, const SceneContext&) {
    allow_shape_keys(json, {"points"});
    return polygon(read_list(json.at("points"), read_vector<2>));
}

Shape2 read_chain(const Json& json, const SceneContext&) {
    allow_shape_keys(json, {"points", "loop", "materials", "one_sided"});
    const auto materials = read_materials(json);
    ChainOptions options{.materials = materials};
    read_optional(json, "loop", options.loop, read_boolean);
    return chain(read_list(json.at("points"), read_vector<2>), options);
}

/// Tiles drawn with symbols of the file's own, which are kinds 1, 2, ... in the order listed.
Shape2 read_tiles_of_kinds(std::span<const Json> rows, Vec2 cell_size, std::span<const Json> definitions) {
    std::map<char, std::uint16_t> kind_of = {{'.', 0}, {' ', 0}};
    std::vector<Tile> kinds;
    for (const Json& definition : definitions) {
        definition.allow_keys({"symbol", "outline", "one_way", "material"});
        const Json& symbol = definition.at("symbol");
        if (symbol.string().size() != 1) symbol.fail_expecting("one ASCII character");
        if (!kind_of.emplace(symbol.text[0], kinds.size() + 1).second) symbol.fail("the symbol has a meaning already");
        Tile& tile = kinds.emplace_back();
        for (const Json& point : optional_list(definition, "outline")) tile.outline.push_back(read_vector<2>(point));
        read_optional(definition, "one_way", tile.one_way, read_boolean);
        read_optional(definition, "material", tile.material, read_material);
    }

    std::vector<std::uint16_t> cells;
    for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
        for (std::size_t column = 0; column < row->text.size(); ++column) {
            const auto kind = kind_of.find(row->text[column]);
            if (kind == kind_of.end()) row->fail(fmt::format("character {} is no symbol of \"kinds\"", column + 1));
            cells.push_back(kind->second);
        }
    }
    return tiles(rows.empty() ? 0 : static_cast<int>(rows[0].text.size()), cells, cell_size, kinds);
}

Shape2 read_tiles(const Json& json, const SceneContext& context) {
    allow_shape_keys(json, {"rows", "cell", "kinds", "file", "layer", "level"});
    if (json.find("file")) {
        refuse_beside(json, "file", {"rows", "cell", "kinds"});
        return context.files.tile_layer(json);
    }
    if (json.find("rows")) refuse_beside(json, "rows", {"layer", "level"});
    const auto rows = json.at("rows").array();
    for (const Json& row : rows) refuse_ragged(row, row.string().size(), rows[0].text.size());
    const Vec2 cell_size = read_cell_size(json.at("cell"));
    if (const Json* kinds = json.find("kinds")) return read_tiles_of_kinds(rows, cell_size, kinds->array());
    return tiles(read_list(json.at("rows"), [](const Json& row) { return std::string_view(row.text); }), cell_size);
}

Shape3 read_mesh(const Json& json, const SceneContext& context) {
    allow_shape_keys(json, {"vertices", "triangles", "materials", "file", "solid", "one_sided"});
    bool solid = false;
    read_optional(json, "solid", solid, read_boolean);
    if (const Json* file = json.find("file")) {
        refuse_beside(json, "file", {"vertices", "triangles", "materials"});
        return context.files.mesh(*file, solid);
    }

    const auto vertices = read_list(json.at("vertices"), read_vector<3>);
    const auto read_index = [&](const Json& item) {
        const auto index = item.count<std::uint32_t>();
        if (index >= vertices.size())
            item.fail(fmt::format("the index {} is out of range: there are {} vertices", index, vertices.size()));
        return index;
    };
    const auto triangles = read_list(json.at("triangles"), [&](const Json& item) {
        const auto corners = item.array(3, "three indices of vertices");
        return Triangle{read_index(corners[0]), read_index(corners[1]), read_index(corners[2])};
    });
    const auto materials = read_materials(json);
    return mesh(vertices, triangles, {.solid = solid, .materials = materials});
}

Shape3 read_heightfield(const Json& json, const SceneContext&) {
    allow_shape_keys(json, {"heights", "cell", "materials", "holes", "one_sided"});
    const auto rows = json.at("heights").array();
    const std::size_t columns = rows.empty() ? 0 : rows[0].array().size();
    std::vector<float> heights;
    for (const Json& row : rows) {
        refuse_ragged(row, row.array().size(), columns);
        for (const Json& height : row.array()) heights.push_back(height.number());
    }
    std::vector<std::uint32_t> materials;
    for (const Json& row : optional_list(json, "materials"))
        for (const Json& material : row.array(columns - 1, "a material for each cell of the row"))
            materials.push_back(read_material(material));
    Shape3 field = heightfield(static_cast<int>(columns), heights, read_cell_size(json.at("cell")), {materials});
    for (const Json& hole : optional_list(json, "holes")) {
        const auto cell = hole.array(2, "the column and the row of a cell");
        if (!field) break;
        if (const Result<> made = set_hole(field, cell[0].count<int>(), cell[1].count<int>(), true); !made)
            hole.fail(made.error());
    }
    return field;
}

template <int D>
Shape<D> read_compound(const Json& json, const SceneContext& context) {
    allow_shape_keys(json, {"parts"});
    return compound(read_list(json.at("parts"), [&](const Json& part) { return read_part<D>(part, context); }));
}

template <int D>
using ShapeReader = Shape<D> (*)(const Json&, const SceneContext&);

struct ShapeType {
    std::string_view name;
    std::pair<ShapeReader<2>, ShapeReader<3>> readers;
};

constexpr ShapeType shape_types[] = {
    {"circle", {read_ball<2>, nullptr}},
    {"sphere", {nullptr, read_ball<3>}},
    {"box", {read_box<2>, read_box<3>}},
    {"capsule", {read_capsule<2>, read_capsule<3>}},
    {"cylinder", {nullptr, read_cylinder}},
    {"cone", {nullptr, read_cone}},
    {"tapered_capsule", {read_tapered<2, tapered_capsule>, read_tapered<3, tapered_capsule>}},
    {"tapered_cylinder", {nullptr, read_tapered<3, tapered_cylinder>}},
    {"convex", {read_convex<2>, read_convex<3>}},
    {"plane", {read_plane<2>, read_plane<3>}},
    {"polygon", {read_polygon, nullptr}},
    {"chain", {read_chain, nullptr}},
    {"tiles", {read_tiles, nullptr}},
    {"mesh", {nullptr, read_mesh}},
    {"heightfield", {nullptr, read_heightfield}},
    {"compound", {read_compound<2>, read_compound<3>}},
};

}  // namespace

Layer read_layer(const Json& json, const std::vector<std::string>& layers) {
    const auto found = std::find(layers.begin(), layers.end(), json.string());
    if (found == layers.end())
        json.fail(unknown_name("layer", json.text, std::vector<std::string_view>(layers.begin(), layers.end())));
    return {static_cast<std::uint8_t>(found - layers.begin())};
}

PartRole read_role(const Json& json, const SceneContext& context) {
    PartRole role;
    read_optional(json, "layer", role.layer, [&](const Json& layer) { return read_layer(layer, context.layers); });
    read_optional(json, "trigger", role.trigger, read_boolean);
    return role;
}

template <int D>
Shape<D> read_shape(const Json& json, const SceneContext& context) {
    const Json& type = json.selector("type");
    const ShapeReader<D> reader = std::get<D - 2>(type.choose("shape type", shape_types).readers);
    if (!reader) type.fail(fmt::format("mixed dimensions: \"{}\" is {}D where the rest is {}D", type.text, 5 - D, D));

    Shape<D> shape = checked(reader(json, context), json);
    if (const Json* scale = json.find("scale")) shape = checked(shape.scaled(read_scale<D>(*scale)), *scale);
    if (const Json* one_sided = json.find("one_sided"); one_sided && one_sided->boolean())
        shape = checked(shape.one_sided(), *one_sided);
    if (const Json* material = json.find("material")) return shape.with_material(read_material(*material));
    return shape;
}

template <int D>
Placed<D> read_placed(const Json& json, const SceneContext& context) {
    json.allow_keys({"shape", "position", "rotation"});
    Shape<D> shape = read_shape<D>(json.at("shape"), context);
    const Pose<D> pose = read_pose<D>(json);
    return {std::move(shape), pose.position, pose.rotation};
}

template <int D>
Placed<D> read_part(const Json& json, const SceneContext& context) {
    json.allow_keys({"shape", "position", "rotation", "layer", "trigger"});
    Shape<D> shape = read_shape<D>(json.at("shape"), context);
    const Pose<D> pose = read_pose<D>(json);
    if (const PartRole role = read_role(json, context); role != PartRole{}) {
        if (shape.kind() == ShapeKind::compound)
            json.fail(R"(give "layer" and "trigger" to the parts of this compound)");
        shape = compound({Placed<D>{shape}});
        if (const Result<> given = set_part_role(shape, 0, role); !given) json.fail(given.error());
    }
    return {std::move(shape), pose.position, pose.rotation};
}

template Placed2 read_part<2>(const Json&, const SceneContext&);
template Placed3 read_part<3>(const Json&, const SceneContext&);
template Shape2 read_shape<2>(const Json&, const SceneContext&);
template Shape3 read_shape<3>(const Json&, const SceneContext&);
template Placed2 read_placed<2>(const Json&, const SceneContext&);
template Placed3 read_placed<3>(const Json&, const SceneContext&);

}  // namespace graze::io
