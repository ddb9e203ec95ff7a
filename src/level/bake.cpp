// docs/baking.md specifies these bytes. A change needs a new version, and every old one must still be read.
#include "graze/bake.hpp"
#include "base/float_mode.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "base/bits_as.hpp"
#include "level/part_layers.hpp"
#include "shape/shape_bytes.hpp"
#include "shape/views.hpp"
#include "world/persist/version_1.hpp"
#include "world/store/faults.hpp"

namespace graze {

using namespace detail;

namespace {

constexpr Format baked_format{"GRAZELVL", 2, "baked level"};

// The two ends of one list of fields.

template <int D>
class Writer {
public:
    explicit Writer(ByteWriter& out) : out_(out), shapes_(out, {}, Trees::stored) {}

    template <class... T>
    void operator()(const T&... numbers) {
        out_(numbers...);
    }
    void text(const std::string& text) { out_.text(text); }
    void shape(const Shape<D>& shape) { shapes_.write(shape); }
    template <class T>
    void maybe(const std::optional<T>& value) {
        out_(value.has_value());
        if (value) out_(*value);
    }
    void maybe(const Vec<D>& value) { maybe(value == Vec<D>{} ? std::nullopt : std::optional(value)); }
    template <class T>
    const std::vector<T>& each(const std::vector<T>& items, std::size_t /*least_size*/) {
        out_.count(items.size());
        return items;
    }
    void value(const Property::Value& value) {
        if (const auto* flag = std::get_if<bool>(&value)) out_('b', *flag);
        if (const auto* number = std::get_if<double>(&value)) out_('n', *number);
        if (const auto* point = std::get_if<Vec2>(&value)) out_('p', *point);
        if (const auto* words = std::get_if<std::string>(&value)) out_('t'), text(*words);
    }

private:
    ByteWriter& out_;
    ShapeWriter<D> shapes_;
};

template <int D>
class Reader {
public:
    explicit Reader(ByteReader& in) : in_(in), shapes_(in, {}, Trees::stored) {}

    template <class... T>
    void operator()(T&... numbers) {
        in_(numbers...);
    }
    void text(std::string& text) { text = in_.text(); }
    void shape(Shape<D>& shape) { shape = shapes_.read(); }
    template <class T>
    void maybe(std::optional<T>& value) {
        if (in_.next<bool>()) value = in_.next<T>();
    }
    void maybe(Vec<D>& value) {
        if (in_.next<bool>()) value = in_.next<Vec<D>>();
    }
    template <class T>
    std::vector<T>& each(std::vector<T>& items, std::size_t least_size) {
        items.resize(in_.count(least_size));
        return items;
    }
    // A designer's number may be any double at all.
    void value(Property::Value& value) {
        switch (in_.next<char>()) {
            case 'b': value.emplace<bool>(in_.next<bool>()); break;
            case 'n': value.emplace<double>(bits_as<double>(in_.next<std::uint64_t>())); break;
            case 'p': value.emplace<Vec2>(in_.next<Vec2>()); break;
            case 't': value.emplace<std::string>(in_.text()); break;
            default: in_.check("a property is of no known type");
        }
    }

private:
    ByteReader& in_;
    ShapeReader<D> shapes_;
};

void pass_properties(auto& bytes, auto& properties) {
    for (auto& property : bytes.each(properties.all, 6)) {
        bytes.text(property.name);
        bytes.value(property.value);
    }
}

void pass_object(auto& bytes, auto& object) {
    for (auto* text : {&object.name, &object.type, &object.id}) bytes.text(*text);
    bytes(object.parent, object.is_layer, object.position, object.rotation, object.bounds.min, object.bounds.max);
    for (auto& point : bytes.each(object.points, sizeof object.position)) bytes(point);
    pass_properties(bytes, object.properties);
}

// What version 2 added to a body.
void pass_turning(auto& bytes, auto& def) {
    bytes(def.lock_rotation, def.lock_axes);
    bytes.maybe(def.center_of_mass);
    bytes.maybe(def.inertia);
    bytes(def.linear_damping, def.angular_damping, def.rolling_resistance, def.surface_velocity);
}

void pass_body(auto& bytes, auto& body, std::uint32_t version) {
    auto& def = body.def;
    bytes.text(body.name);
    bytes.text(body.layer);
    bytes(body.object, def.user, def.motion, def.trigger, def.one_way, def.enabled, def.vetoes);
    bytes(def.position, def.rotation, def.velocity, def.angular_velocity, def.walk);
    bytes(def.mass, def.gravity_scale, def.bounce, def.friction);
    if (version >= 2) pass_turning(bytes, def);
    auto& character = def.character;
    bytes(character.max_slope_degrees, character.keep_ground_velocity);
    for (auto* length : {&character.step_height, &character.snap, &character.strength}) bytes.maybe(*length);
    bytes.maybe(character.up);
    if (version >= 2) {
        bytes.maybe(character.braking);
        bytes.maybe(character.floating);
        bytes(character.corner_correction, character.immovable);
    }
    bytes.shape(def.shape);
    if (version >= 2)
        for (auto& [part, layer] : bytes.each(body.part_layers, 8)) bytes(part), bytes.text(layer);
}

void pass_level(auto& bytes, auto& level, std::uint32_t version) {
    bytes(level.up, level.unit);
    for (auto& name : bytes.each(level.material_names, 4)) bytes.text(name);
    pass_properties(bytes, level.properties);
    for (auto& object : bytes.each(level.objects, 53)) pass_object(bytes, object);
    for (auto& body : bytes.each(level.bodies, 100)) pass_body(bytes, body, version);
    if (version < 2) return;
    for (auto& [first, second] : bytes.each(level.ignored_layers, 8)) bytes.text(first), bytes.text(second);
    for (auto& [id, def] : bytes.each(level.materials, 6))
        bytes(id), bytes.maybe(def.friction), bytes.maybe(def.bounce);
}

// Empty if a new world would take the level, and its parts refer to each other as they should.
template <int D>
std::string fault_of_level(const Level<D>& level) {
    WorldDef<D> world;
    world.up = level.up, world.unit = level.unit;
    if (const char* fault = fault_of(world)) return fault;
    for (std::size_t i = 0; i < level.objects.size(); ++i)
        if (const std::uint32_t parent = level.objects[i].parent; parent != no_object && parent >= i)
            return "the parent of object " + std::to_string(i) + " does not come before it";

    for (const auto& [id, def] : level.materials)
        if (const char* fault = fault_of(def)) return "material " + std::to_string(id) + ": " + fault;

    std::vector<std::string_view> names, layers{"default"};
    const auto has_room_for = [&](std::string_view layer) {
        if (!layer.empty() && std::find(layers.begin(), layers.end(), layer) == layers.end()) layers.push_back(layer);
        return layers.size() <= max_layers;
    };
    constexpr const char* too_many_layers = "it has more layers than a world can hold";
    for (const auto& [first, second] : level.ignored_layers)
        if (!has_room_for(first) || !has_room_for(second)) return too_many_layers;
    for (std::size_t i = 0; i < level.bodies.size(); ++i) {
        const LevelBody<D>& body = level.bodies[i];
        const bool has_lost_object = body.object != no_object && body.object >= level.objects.size();
        if (const char* fault = has_lost_object ? "its object is missing" : fault_of(body.def))
            return "body " + std::to_string(i) + ": " + fault;
        // A level names its layers, and a part has only a world's number for one.
        if (part_layers_of(body.def.shape) != Layers{})
            return "body " + std::to_string(i) +
                   ": a level cannot give a part a layer by number: name it in part_layers";
        if (const char* fault = fault_of_part_layers(body)) return "body " + std::to_string(i) + ": " + fault;
        for (const auto& [part, layer] : body.part_layers)
            if (!has_room_for(layer)) return too_many_layers;
        if (!body.name.empty()) names.push_back(body.name);
        if (!has_room_for(body.layer)) return too_many_layers;
    }
    std::sort(names.begin(), names.end());
    const auto repeated = std::adjacent_find(names.begin(), names.end());
    return repeated == names.end() ? "" : "two bodies are named \"" + std::string(*repeated) + '"';
}

Error refusal(std::string_view cause) {
    thread_local char text[256];
    text[cause.copy(text, sizeof text - 1)] = '\0';
    return {text};
}

// From after the dimension.
template <int D>
Level<D> read_level(ByteReader& in) {
    Level<D> level;
    Reader<D> reader(in);
    pass_level(reader, level, in.version());
    if (in.version() == 1)
        for (LevelBody<D>& body : level.bodies) {
            body.def.lock_rotation = version_1::is_locked(body.def.motion);
            body.def.character.immovable = version_1::is_immovable(body.def.motion);
        }
    if (in.finish())
        if (const std::string fault = fault_of_level(level); !fault.empty()) in.check(fault.c_str());
    return level;
}

// A `wanted` dimension of 0 takes either.
Result<> load(List<std::byte> bytes, int wanted, AnyLevel& out) {
    const StandardFloatMode mode;
    ByteReader in(bytes, baked_format);
    const int dimension = in.next<std::uint8_t>();
    if (in.require(dimension == 2 || dimension == 3, "it is neither 2D nor 3D") && wanted != 0 && dimension != wanted)
        in.refuse(dimension == 2 ? "the baked level is 2D, not 3D" : "the baked level is 3D, not 2D");
    AnyLevel level = dimension == 2 ? AnyLevel(read_level<2>(in)) : AnyLevel(read_level<3>(in));
    if (!in) return refusal(in.error());
    out = std::move(level);
    return {};
}

template <int D>
Result<> load(List<std::byte> bytes, Level<D>& out) {
    AnyLevel level;
    const Result<> loaded = load(bytes, D, level);
    GRAZE_ASSERT(!loaded || std::holds_alternative<Level<D>>(level));
    if (loaded) out = std::move(*std::get_if<Level<D>>(&level));
    return loaded;
}

template <int D>
Result<> bake_level(const Level<D>& level, std::vector<std::byte>& out) {
    const StandardFloatMode mode;
    if (const std::string fault = fault_of_level(level); !fault.empty()) return refusal("bake: " + fault);
    ByteWriter bytes(baked_format);
    bytes(std::uint8_t{D});
    Writer<D> writer(bytes);
    pass_level(writer, level, baked_format.version);
    std::vector<std::byte> sealed = bytes.seal();

    // Better to hear now of a number that is not finite than when the game ships.
    Level<D> again;
    if (const Result<> loaded = load(sealed, again); !loaded) return refusal(std::string("bake: ") + loaded.error());
    out = std::move(sealed);
    return {};
}

}  // namespace

Result<> bake(const Level2& level, std::vector<std::byte>& out) {
    return bake_level(level, out);
}
Result<> bake(const Level3& level, std::vector<std::byte>& out) {
    return bake_level(level, out);
}

Result<> load_baked(List<std::byte> bytes, Level2& out) {
    return load(bytes, out);
}
Result<> load_baked(List<std::byte> bytes, Level3& out) {
    return load(bytes, out);
}
Result<> load_baked(List<std::byte> bytes, AnyLevel& out) {
    return load(bytes, 0, out);
}

bool is_baked(List<std::byte> bytes) {
    const std::string_view magic = baked_format.magic;
    return bytes.size() >= magic.size() && std::memcmp(bytes.data(), magic.data(), magic.size()) == 0;
}

}  // namespace graze
