#include "reports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "geometry.hpp"
#include "io/scene/report.hpp"
#include "io/text/words.hpp"

namespace graze::player {
namespace {

constexpr std::size_t most_trails = 32;

std::string in_hex(std::uint64_t number) {
    return fmt::format("{:016x}", number);
}

template <int D>
void write_rays(io::JsonWriter& json, const io::Performer<D>& performer) {
    json.key("rays").open('[');
    for (const auto& played : performer.played()) {
        const auto* raycast = std::get_if<typename io::Cue<D>::Raycast>(&played.cue->action);
        if (!raycast) continue;
        json.open('{').member("origin", raycast->ray.origin).member("direction", raycast->ray.direction);
        json.member("length", played.hit ? played.hit->distance : raycast->ray.max_distance).close('}');
    }
    json.close(']');
}

template <int D>
void write_movers(io::JsonWriter& json, const io::Performer<D>& performer) {
    const World<D>& world = performer.world();
    json.key("movers").open('[');
    std::size_t count = 0;
    // A body that the script added has already left its start.
    for (const auto& played : performer.played()) {
        const auto* add = std::get_if<typename io::Cue<D>::Add>(&played.cue->action);
        if (!add || world.body_count() > most_trails) continue;
        json.open('[').value(add->body).value(performer.script().bodies[add->body].def.position).close(']');
    }
    for (const Body body : world.bodies()) {
        if (world.motion(body) == Motion::fixed) continue;
        json.open('[').value(world.user(body)).value(world.position(body)).close(']');
        if (++count == most_trails) break;
    }
    json.close(']');
}

template <int D>
void write_body(io::JsonWriter& json, const World<D>& world, Body body, std::uint64_t shape_hash) {
    json.open('{').member("id", world.user(body)).member("name", world.name(body));
    json.member("shape", io::name_of(world.shape(body).kind(), D)).member("geometry", in_hex(shape_hash));
    json.member("motion", io::name_of(world.motion(body))).member("layer", world.name(world.layer(body)));
    json.member("trigger", world.is_trigger(body)).member("oneWay", world.is_one_way(body));
    json.member("enabled", world.is_enabled(body)).member("asleep", world.is_asleep(body));
    json.member("position", world.position(body)).member("rotation", world.rotation(body));
    json.member("velocity", world.velocity(body));
    if (world.motion(body) == Motion::character) json.member("grounded", world.character(body).grounded);
    json.close('}');
}

}  // namespace

template <int D>
std::string report_overview(const io::Performer<D>& performer) {
    const io::Scene<D>& scene = performer.scene();
    std::string out;
    io::JsonWriter json(out);
    json.open('{').member("dim", D).member("steps", scene.steps).member("dt", scene.dt);
    json.member("up", performer.world().up()).member("unit", performer.world().unit());

    std::optional<Aabb<D>> all;
    for (const io::SceneBody<D>& body : performer.script().bodies) {
        Aabb<D> box = finite_bounds<D>({body.def.shape, body.def.position, body.def.rotation});
        for (int axis = 0; all && axis < D; ++axis) {
            box.min[axis] = std::min(box.min[axis], all->min[axis]);
            box.max[axis] = std::max(box.max[axis], all->max[axis]);
        }
        all = box;
    }
    json.member("min", all.value_or(Aabb<D>{}).min).member("max", all.value_or(Aabb<D>{}).max).close('}');
    return out;
}

template <int D>
std::string report_step(const io::Performer<D>& performer) {
    std::string events;
    io::write_events(performer, events);
    if (!events.empty()) events.pop_back();
    std::replace(events.begin(), events.end(), '\n', ',');

    std::string out;
    io::JsonWriter json(out);
    json.open('{').member("step", performer.steps_done()).key("events").open('[').raw(events).close(']');
    json.key("notes").open('[');
    for (const auto& played : performer.played())
        if (!played.cue->note.empty()) json.value(played.cue->note);
    json.close(']');
    write_rays(json, performer);
    write_movers(json, performer);
    json.close('}');
    return out;
}

template <int D>
std::string report_frame(const io::Performer<D>& performer, std::set<std::uint64_t>& known_shapes) {
    const World<D>& world = performer.world();
    std::string out;
    io::JsonWriter json(out);
    json.open('{').member("step", performer.steps_done()).member("hash", in_hex(world.hash()));

    std::map<std::uint64_t, Shape<D>> shapes;
    json.key("bodies").open('[');
    for (const Body body : world.bodies()) {
        const std::uint64_t hash = info_of(world.shape(body))->hash;
        shapes.try_emplace(hash, world.shape(body));
        write_body(json, world, body, hash);
    }
    json.close(']');

    // Only this frame's shapes stay known, so a script that edits one in every step piles nothing up.
    const std::set<std::uint64_t> known = std::exchange(known_shapes, {});
    json.key("geometries").open('{');
    for (const auto& [hash, shape] : shapes) {
        known_shapes.insert(hash);
        if (!known.contains(hash)) write_geometry(json.key(in_hex(hash)), shape);
    }
    json.close('}');

    std::vector<BodyContact<D>> contacts;
    world.contacts(contacts);
    json.key("contacts").open('[');
    for (const BodyContact<D>& contact : contacts) {
        json.open('{').member("a", world.user(contact.a)).member("b", world.user(contact.b));
        json.member("point", contact.point_a).close('}');
    }
    json.close(']').close('}');
    return out;
}

template std::string report_overview(const io::Performer<2>&);
template std::string report_overview(const io::Performer<3>&);
template std::string report_step(const io::Performer<2>&);
template std::string report_step(const io::Performer<3>&);
template std::string report_frame(const io::Performer<2>&, std::set<std::uint64_t>&);
template std::string report_frame(const io::Performer<3>&, std::set<std::uint64_t>&);

}  // namespace graze::player
