#include "io/scene/report.hpp"

#include <fmt/core.h>

#include "io/scene/answers.hpp"
#include "io/text/words.hpp"

namespace graze::io {
namespace {

/// Writes one line, to which `write_rest` adds the members after `event` and `step`.
template <class Rest>
void write_line(std::string& out, const char* event, int step, const Rest& write_rest) {
    write_json_line(out, [&](JsonWriter& json) { write_rest(json.member("event", event).member("step", step)); });
}

template <int D>
void write_bodies(const Performer<D>& performer, JsonWriter& json) {
    const World<D>& world = performer.world();
    json.key("bodies").open('{');
    for (std::size_t i = 0; i < performer.script().bodies.size(); ++i) {
        const Body body = performer.body(i);
        if (!world.contains(body) || world.motion(body) == Motion::fixed) continue;
        json.key(performer.script().bodies[i].name).open('{').member("position", world.position(body));
        json.member("rotation", world.rotation(body)).member("velocity", world.velocity(body));
        if (world.motion(body) == Motion::character)
            json.member("grounded", world.character(body).grounded);
        else
            json.member("angular_velocity", world.angular_velocity(body));
        json.close('}');
    }
    json.close('}');
}

template <int D, class Answer>
void write_answers(const Performer<D>& performer, std::string& out, const char* event, std::string_view key,
                   const std::vector<OnBody<Answer>>& answers, void (*write)(const Answer&, JsonWriter&)) {
    write_line(out, event, performer.steps_done(), [&](JsonWriter& json) {
        json.key(key).open('[');
        for (const OnBody<Answer>& answer : answers) {
            write(answer, json.open('{').member("body", performer.name(answer.user)));
            json.close('}');
        }
        json.close(']');
    });
}

}  // namespace

template <int D>
void write_events(const Performer<D>& performer, std::string& out) {
    for (const auto& played : performer.played()) {
        if (std::holds_alternative<typename Cue<D>::Sweep>(played.cue->action))
            write_answers(performer, out, "sweep", "hits", played.hits, write_sweep_hit<D>);
        if (std::holds_alternative<typename Cue<D>::Overlap>(played.cue->action))
            write_answers(performer, out, "overlap", "contacts", played.contacts, write_contact<D>);
        if (!std::holds_alternative<typename Cue<D>::Raycast>(played.cue->action)) continue;
        write_line(out, "raycast", performer.steps_done(), [&](JsonWriter& json) {
            const auto& hit = played.hit;
            json.member("hit", static_cast<bool>(hit));
            if (!hit) return;
            json.member("body", performer.name(hit->user)).member("distance", hit->distance);
            json.member("point", hit->point).member("normal", hit->normal).member("inside", hit->inside).piece(*hit);
        });
    }
    for (const WorldEvent<D>& event : performer.events()) {
        write_line(out, name_of(event.kind), performer.steps_done(), [&](JsonWriter& json) {
            json.member("fraction", event.fraction);
            json.member("a", performer.name(event.user_a)).member("b", performer.name(event.user_b));
            if (event.kind != Event::trigger_enter && event.kind != Event::collision_enter &&
                event.kind != Event::impact)
                return;
            json.member("point", event.point).member("normal", event.normal);
            if (event.kind == Event::impact) json.member("speed", event.speed).member("impulse", event.impulse);
            if (event.kind != Event::collision_enter) json.piece(event.piece_a, "_a").piece(event.piece_b, "_b");
        });
    }
}

template <int D>
void write_state(const Performer<D>& performer, std::string& out) {
    write_line(out, "state", performer.steps_done(), [&](JsonWriter& json) { write_bodies(performer, json); });
}

template <int D>
void write_end(const Performer<D>& performer, std::string& out) {
    write_line(out, "end", performer.steps_done(), [&](JsonWriter& json) {
        write_bodies(performer, json);
        json.member("hash", fmt::format("{:016x}", performer.world().hash()));
    });
}

template void write_events(const Performer<2>&, std::string&);
template void write_events(const Performer<3>&, std::string&);
template void write_state(const Performer<2>&, std::string&);
template void write_state(const Performer<3>&, std::string&);
template void write_end(const Performer<2>&, std::string&);
template void write_end(const Performer<3>&, std::string&);

}  // namespace graze::io
