#include "io/inspect/report.hpp"

#include <fmt/core.h>

#include <cmath>

#include "io/text/json_writer.hpp"
#include "io/text/words.hpp"

namespace graze::io {
namespace {

void write_value(JsonWriter& json, double number) {
    json.raw(std::isfinite(number) ? fmt::format("{}", number) : "null");
}
void write_value(JsonWriter& json, const auto& value) {
    json.value(value);
}

void write_properties(JsonWriter& json, const Properties& properties) {
    json.key("properties").open('{');
    for (const Property& property : properties.all)
        std::visit([&](const auto& value) { write_value(json.key(property.name), value); }, property.value);
    json.close('}');
}

template <class Members>
void write_line(std::string& out, const char* item, const Members& write_members) {
    write_json_line(out, [&](JsonWriter& json) { write_members(json.member("item", item)); });
}

template <int D>
void write_body(JsonWriter& json, const typename Inspection<D>::Item& item, const World<D>& world) {
    const Body body = item.body;
    json.member("name", world.name(body)).member("shape", name_of(world.shape(body).kind(), D));
    json.member("motion", name_of(world.motion(body))).member("layer", world.name(world.layer(body)));
    json.member("trigger", world.is_trigger(body)).member("one_way", world.is_one_way(body));
    json.member("enabled", world.is_enabled(body));
    json.member("position", world.position(body)).member("rotation", world.rotation(body));
    json.member("min", world.bounds(body).min).member("max", world.bounds(body).max);
    if (D == 3) json.member("triangles", item.triangles);
    if (D == 2) json.member("segments", item.segments).member("tiles", item.tiles);
}

template <int D>
void write_object(JsonWriter& json, const LevelObject<D>& object) {
    json.member("name", object.name).member("type", object.type).member("id", object.id);
    if (object.parent != no_object) json.member("parent", object.parent);
    json.member("is_layer", object.is_layer).member("position", object.position).member("rotation", object.rotation);
    json.member("min", object.bounds.min).member("max", object.bounds.max).key("points").open('[');
    for (const Vec<D>& point : object.points) json.value(point);
    write_properties(json.close(']'), object.properties);
}

}  // namespace

const char* name_of(Flaw flaw) {
    constexpr const char* names[] = {"scale", "far_out", "hole", "crack", "degenerate"};
    return names[static_cast<int>(flaw)];
}

template <int D>
void write_inspection(const Inspection<D>& inspection, const World<D>& world, const Level<D>& level, std::string& out) {
    write_line(out, "world", [&](JsonWriter& json) {
        json.member("dim", D).member("up", world.up()).member("unit", world.unit()).member("gravity", world.gravity());
        if (inspection.bounds) json.member("min", inspection.bounds->min).member("max", inspection.bounds->max);
        json.key("materials").open('[');
        for (const std::string& name : level.material_names) json.value(name);
        write_properties(json.close(']'), level.properties);
    });
    for (const auto& item : inspection.bodies)
        write_line(out, "body", [&](JsonWriter& json) { write_body<D>(json, item, world); });
    for (const LevelObject<D>& object : level.objects)
        write_line(out, "object", [&](JsonWriter& json) { write_object(json, object); });
    for (const Warning<D>& warning : inspection.warnings)
        write_line(out, "warning", [&](JsonWriter& json) {
            json.member("flaw", name_of(warning.flaw));
            if (warning.body) json.member("body", world.name(warning.body));
            json.member("place", warning.place).member("message", warning.message);
        });
}
template void write_inspection(const Inspection<2>&, const World2&, const Level2&, std::string&);
template void write_inspection(const Inspection<3>&, const World3&, const Level3&, std::string&);

}  // namespace graze::io
