#include "graze/level.hpp"

#include <algorithm>
#include <climits>

#include "base/float_mode.hpp"
#include "base/min_max.hpp"
#include "level/part_layers.hpp"
#include "math/vector.hpp"
#include "world/store/faults.hpp"

namespace graze {

using namespace detail;

namespace {

template <class T>
const T* value_of(const Property* property) {
    return property ? std::get_if<T>(&property->value) : nullptr;
}

}  // namespace

const Property* Properties::find(std::string_view name) const {
    const auto found = std::find_if(all.begin(), all.end(), [&](const Property& one) { return one.name == name; });
    return found == all.end() ? nullptr : &*found;
}

bool Properties::flag(std::string_view name, bool fallback) const {
    const auto* value = value_of<bool>(find(name));
    return value ? *value : fallback;
}

float Properties::number(std::string_view name, float fallback) const {
    const auto* value = value_of<double>(find(name));
    return value ? narrow(clamp_between(*value, -widen(unlimited), widen(unlimited))) : fallback;
}

int Properties::integer(std::string_view name, int fallback) const {
    const auto* value = value_of<double>(find(name));
    const bool fits = value && *value >= INT_MIN && *value <= INT_MAX;
    return fits && *value == static_cast<int>(*value) ? static_cast<int>(*value) : fallback;
}

std::string_view Properties::text(std::string_view name, std::string_view fallback) const {
    const auto* value = value_of<std::string>(find(name));
    return value ? std::string_view(*value) : fallback;
}

Vec2 Properties::point(std::string_view name, Vec2 fallback) const {
    const auto* value = value_of<Vec2>(find(name));
    return value ? *value : fallback;
}

template <int D>
Vec<D> LevelObject<D>::center() const {
    const StandardFloatMode mode;
    return narrow((widen(bounds.min) + widen(bounds.max)) * 0.5);
}

template <int D>
Result<> Level<D>::add_to(World<D>& world, const LevelPlacement<D>& placement) const {
    std::vector<Body> added;
    return add_to(world, added, placement);
}

template <int D>
Result<> Level<D>::add_to(World<D>& world, std::vector<Body>& out, const LevelPlacement<D>& placement) const {
    const StandardFloatMode mode;
    for (const auto& [id, def] : materials)
        if (const char* fault = fault_of(def)) return Error{fault};
    const auto layer_named = [&](const std::string& name) { return name.empty() ? Layer{} : world.layer(name); };
    for (const auto& [first, second] : ignored_layers)
        if (!layer_named(first) || !layer_named(second)) return Error{world.error()};

    std::vector<Body> added;
    added.reserve(bodies.size());
    for (const LevelBody<D>& body : bodies) {
        BodyDef<D> def = body.def;
        def.position += placement.offset;
        def.name = body.name.empty() ? std::string() : placement.prefix + body.name;
        def.layer = layer_named(body.layer);
        const Result<> parted = give_part_layers(body, def.shape, layer_named);
        const Body handle = def.layer && parted ? world.add(def) : Body{};
        if (!handle) {
            for (; !added.empty(); added.pop_back()) world.remove(added.back());
            return Error{parted ? world.error() : parted.error()};
        }
        added.push_back(handle);
    }
    for (const auto& [first, second] : ignored_layers)
        static_cast<void>(world.ignore(layer_named(first), layer_named(second)));
    for (const auto& [id, def] : materials) static_cast<void>(world.set_material(id, def));
    out = std::move(added);
    return {};
}

template <int D>
const LevelObject<D>* Level<D>::find(std::string_view name) const {
    if (name.empty()) return nullptr;
    using Object = LevelObject<D>;
    for (const bool is_layer : {false, true})
        for (const auto label : {&Object::name, &Object::type, &Object::id})
            for (const Object& object : objects)
                if (object.is_layer == is_layer && object.*label == name) return &object;
    return nullptr;
}

template <int D>
std::vector<const LevelObject<D>*> Level<D>::find_all(std::string_view name) const {
    std::vector<const LevelObject<D>*> found;
    for (const LevelObject<D>& object : objects)
        if (!object.is_layer && (object.name == name || object.type == name)) found.push_back(&object);
    return found;
}

template <int D>
std::optional<std::uint32_t> Level<D>::material(std::string_view name) const {
    const auto found = std::find(material_names.begin(), material_names.end(), name);
    if (found == material_names.end()) return std::nullopt;
    return static_cast<std::uint32_t>(found - material_names.begin());
}

template <int D>
std::string_view Level<D>::material_name(std::uint32_t id) const {
    return id < material_names.size() ? material_names[id] : std::string_view();
}

template <int D>
Body Level<D>::body_of(const LevelObject<D>& object, const World<D>& world, std::string_view prefix) const {
    for (const LevelBody<D>& body : bodies)
        if (body.object < objects.size() && &objects[body.object] == &object && !body.name.empty())
            return world.find(std::string(prefix) + body.name);
    return {};
}

template <int D>
const LevelObject<D>* Level<D>::object_of(Body body, const World<D>& world, std::string_view prefix) const {
    const std::string_view name = world.contains(body) ? world.name(body) : std::string_view();
    if (name.size() <= prefix.size() || !name.starts_with(prefix)) return nullptr;
    for (const LevelBody<D>& made : bodies)
        if (made.name == name.substr(prefix.size()) && made.object < objects.size()) return &objects[made.object];
    return nullptr;
}

template struct LevelObject<2>;
template struct LevelObject<3>;
template struct Level<2>;
template struct Level<3>;

}  // namespace graze
