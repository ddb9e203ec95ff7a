#include "reports.hpp"

#include <fmt/core.h>

#include <algorithm>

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
io::Output rays_of(const io::Performer<D>& performer) {
    io::Output rays = io::Output::array();
    for (const auto& played : performer.played())
        if (const auto* raycast = std::get_if<typename io::Cue<D>::Raycast>(&played.cue->action))
            rays.push_back({{"origin", raycast->ray.origin},
                            {"direction", raycast->ray.direction},
                            {"length", played.hit ? played.hit->distance : raycast->ray.max_distance}});
    return rays;
}

template <int D>
io::Output movers_of(const io::Performer<D>& performer) {
    const World<D>& world = performer.world();
    io::Output movers = io::Output::array();
    // A body that the script added has already left its start.
    for (const auto& played : performer.played()) {
        const auto* add = std::get_if<typename io::Cue<D>::Add>(&played.cue->action);
        if (add && world.body_count() <= most_trails)
            movers.push_back({add->body, performer.script().bodies[add->body].def.position});
    }
    std::size_t count = 0;
    for (const Body body : world.bodies()) {
        if (world.motion(body) == Motion::fixed) continue;
        movers.push_back({world.user(body), world.position(body)});
        if (++count == most_trails) break;
    }
    return movers;
}

template <int D>
io::Output state_of(const World<D>& world, Body body, std::uint64_t shape_hash) {
    io::Output state{{"id", world.user(body)},
                     {"name", world.name(body)},
                     {"shape", io::name_of(world.shape(body).kind(), D)},
                     {"geometry", in_hex(shape_hash)},
                     {"motion", io::name_of(world.motion(body))},
                     {"layer", world.name(world.layer(body))},
                     {"trigger", world.is_trigger(body)},
                     {"oneWay", world.is_one_way(body)},
                     {"enabled", world.is_enabled(body)},
                     {"asleep", world.is_asleep(body)},
                     {"position", world.position(body)},
                     {"rotation", world.rotation(body)},
                     {"velocity", world.velocity(body)}};
    if (world.motion(body) == Motion::character) state["grounded"] = world.character(body).grounded;
    return state;
}

}  // namespace

template <int D>
std::string report_overview(const io::Performer<D>& performer) {
    const io::Scene<D>& scene = performer.scene();
    std::optional<Aabb<D>> all;
    float mover_reach = 0;
    for (const io::SceneBody<D>& body : performer.script().bodies) {
        Aabb<D> box = finite_bounds<D>({body.def.shape, body.def.position, body.def.rotation});
        if (body.def.motion != Motion::fixed)
            mover_reach =
                std::max({mover_reach, length(box.min - body.def.position), length(box.max - body.def.position)});
        for (int axis = 0; all && axis < D; ++axis) {
            box.min[axis] = std::min(box.min[axis], all->min[axis]);
            box.max[axis] = std::max(box.max[axis], all->max[axis]);
        }
        all = box;
    }
    io::Output rulings = io::Output::array();
    for (const LevelRuling& ruling : scene.level.rulings)
        rulings.push_back({{"layer", ruling.layer},
                           {"things", ruling.things},
                           {"alsoUnnamed", ruling.also_unnamed},
                           {"outcome", ruling.outcome},
                           {"rule", ruling.rule}});
    return io::printed({{"dim", D},
                        {"steps", scene.steps},
                        {"dt", scene.dt},
                        {"up", performer.world().up()},
                        {"unit", performer.world().unit()},
                        {"min", all.value_or(Aabb<D>{}).min},
                        {"max", all.value_or(Aabb<D>{}).max},
                        {"moverReach", mover_reach},
                        {"rulings", std::move(rulings)},
                        {"leftOut", scene.level.left_out}});
}

template <int D>
std::string report_step(const io::Performer<D>& performer) {
    std::string lines;
    io::write_events(performer, lines);
    io::Output notes = io::Output::array();
    for (const auto& played : performer.played())
        if (!played.cue->note.empty()) notes.push_back(played.cue->note);
    io::Output speeds = io::Output::array();  // the lines have only those of impacts
    for (const WorldEvent<D>& event : performer.events()) speeds.push_back(event.speed);
    return io::printed({{"step", performer.steps_done()},
                        {"eventLines", lines},
                        {"speeds", std::move(speeds)},
                        {"notes", std::move(notes)},
                        {"rays", rays_of(performer)},
                        {"movers", movers_of(performer)}});
}

template <int D>
std::string report_frame(const io::Performer<D>& performer, std::set<std::uint64_t>& known_shapes) {
    const World<D>& world = performer.world();
    io::Output bodies = io::Output::array(), geometries = io::Output::object(), touches = io::Output::array();
    // Only this frame's shapes stay known, so a script that edits one in every step piles nothing up.
    const std::set<std::uint64_t> known = std::exchange(known_shapes, {});
    for (const Body body : world.bodies()) {
        const std::uint64_t hash = info_of(world.shape(body))->hash;
        bodies.push_back(state_of(world, body, hash));
        if (known_shapes.insert(hash).second && !known.contains(hash))
            geometries[in_hex(hash)] = geometry_of(world.shape(body));
    }

    std::vector<BodyContact<D>> contacts;
    world.contacts(contacts);
    for (const BodyContact<D>& contact : contacts)
        touches.push_back({{"a", world.user(contact.a)}, {"b", world.user(contact.b)}, {"point", contact.point_a}});
    return io::printed({{"step", performer.steps_done()},
                        {"hash", in_hex(world.hash())},
                        {"bodies", std::move(bodies)},
                        {"geometries", std::move(geometries)},
                        {"contacts", std::move(touches)}});
}

template std::string report_overview(const io::Performer<2>&);
template std::string report_overview(const io::Performer<3>&);
template std::string report_step(const io::Performer<2>&);
template std::string report_step(const io::Performer<3>&);
template std::string report_frame(const io::Performer<2>&, std::set<std::uint64_t>&);
template std::string report_frame(const io::Performer<3>&, std::set<std::uint64_t>&);

}  // namespace graze::player
