#include "io/inspect/report.hpp"

#include "io/text/output.hpp"
#include "io/text/words.hpp"

namespace graze::io {
namespace {

/// A property's number is a double, which an Output would round.
std::string with_properties(const Output& members, const Properties& properties) {
    using Exact = nlohmann::ordered_json;
    struct Convert {
        Exact operator()(bool flag) const { return flag; }
        Exact operator()(double number) const {
            return std::abs(number) < 1e15 && number == std::trunc(number) ? Exact(static_cast<std::int64_t>(number))
                                                                           : Exact(number);
        }
        Exact operator()(const std::string& text) const { return text; }
        Exact operator()(Vec2 point) const { return Exact::parse(printed(point)); }
    };
    Exact line = Exact::parse(printed(members));
    Exact& all = line["properties"] = Exact::object();
    for (const Property& property : properties.all) all[property.name] = std::visit(Convert{}, property.value);
    return line.dump(-1, ' ', false, Exact::error_handler_t::replace);
}

template <int D>
Output line_of(const typename Inspection<D>::Item& item, const World<D>& world) {
    const Body body = item.body;
    Output line{{"item", "body"},
                {"name", world.name(body)},
                {"shape", name_of(world.shape(body).kind(), D)},
                {"motion", name_of(world.motion(body))},
                {"layer", world.name(world.layer(body))},
                {"trigger", world.is_trigger(body)},
                {"one_way", world.is_one_way(body)},
                {"enabled", world.is_enabled(body)},
                {"position", world.position(body)},
                {"rotation", world.rotation(body)},
                {"min", world.bounds(body).min},
                {"max", world.bounds(body).max}};
    if (D == 3) line["triangles"] = item.triangles;
    if (D == 2) line.update({{"segments", item.segments}, {"tiles", item.tiles}});
    return line;
}

template <int D>
Output line_of(const LevelObject<D>& object) {
    Output line{{"item", "object"}, {"name", object.name}, {"type", object.type}, {"id", object.id}};
    if (object.parent != no_object) line["parent"] = object.parent;
    line.update({{"is_layer", object.is_layer},
                 {"position", object.position},
                 {"rotation", object.rotation},
                 {"min", object.bounds.min},
                 {"max", object.bounds.max},
                 {"points", object.points}});
    return line;
}

Output line_of(const LevelRuling& ruling) {
    return {{"item", "ruling"},
            {"layer", ruling.layer},
            {"things", ruling.things},
            {"outcome", ruling.outcome},
            {"rule", ruling.rule}};
}

}  // namespace

const char* name_of(Flaw flaw) {
    constexpr const char* names[] = {"scale", "far_out", "hole", "crack", "degenerate"};
    return names[static_cast<int>(flaw)];
}

template <int D>
void write_inspection(const Inspection<D>& inspection, const World<D>& world, const Level<D>& level, std::string& out) {
    Output head{
        {"item", "world"}, {"dim", D}, {"up", world.up()}, {"unit", world.unit()}, {"gravity", world.gravity()}};
    if (inspection.bounds) head.update({{"min", inspection.bounds->min}, {"max", inspection.bounds->max}});
    head["materials"] = level.material_names;
    out += with_properties(head, level.properties) + '\n';
    for (const auto& item : inspection.bodies) out += printed(line_of<D>(item, world)) + '\n';
    for (const LevelObject<D>& object : level.objects)
        out += with_properties(line_of(object), object.properties) + '\n';
    for (const LevelRuling& ruling : level.rulings) out += printed(line_of(ruling)) + '\n';
    for (const std::string& what : level.left_out) out += printed({{"item", "left_out"}, {"message", what}}) + '\n';
    for (const Warning<D>& warning : inspection.warnings) {
        Output line{{"item", "warning"}, {"flaw", name_of(warning.flaw)}};
        if (warning.body) line["body"] = world.name(warning.body);
        line.update({{"place", warning.place}, {"message", warning.message}});
        out += printed(line) + '\n';
    }
}
template void write_inspection(const Inspection<2>&, const World2&, const Level2&, std::string&);
template void write_inspection(const Inspection<3>&, const World3&, const Level3&, std::string&);

}  // namespace graze::io
