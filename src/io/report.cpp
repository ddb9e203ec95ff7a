// What a playback did, as JSON lines.
#include <fmt/core.h>

#include "graze/io/playback.hpp"
#include "io/json_writer.hpp"

namespace graze::io {
namespace {

const char* name_of(Event kind) {
    switch (kind) {
        case Event::trigger_enter: return "trigger_enter";
        case Event::trigger_exit: return "trigger_exit";
        case Event::collision_enter: return "collision_enter";
        case Event::collision_exit: return "collision_exit";
        case Event::impact: return "impact";
        case Event::crushed: return "crushed";
    }
    return "unknown";
}

/// Writes one line, to which `write_rest` adds the members after `event` and `step`.
template <class Rest>
void write_line(std::string& out, const char* event, int step, const Rest& write_rest) {
    JsonWriter json(out);
    json.open('{').member("event", event).member("step", step);
    write_rest(json);
    json.close('}');
    out += '\n';
}

template <int D>
void write_bodies(const Playback<D>& playback, JsonWriter& json) {
    const World<D>& world = playback.world();
    json.key("bodies").open('{');
    for (std::size_t i = 0; i < playback.scene().bodies.size(); ++i) {
        const Body body = playback.body(i);
        if (!world.contains(body) || world.motion(body) == Motion::fixed) continue;
        json.key(playback.scene().bodies[i].name).open('{').member("position", world.position(body));
        json.member("rotation", world.rotation(body)).member("velocity", world.velocity(body));
        if (world.motion(body) == Motion::character) json.member("grounded", world.character(body).grounded);
        json.close('}');
    }
    json.close('}');
}

}  // namespace

template <int D>
void write_events(const Playback<D>& playback, std::string& out) {
    for (const auto& played : playback.played()) {
        if (!std::holds_alternative<typename Cue<D>::Raycast>(played.cue->action)) continue;
        write_line(out, "raycast", playback.steps_done(), [&](JsonWriter& json) {
            const auto& hit = played.hit;
            json.member("hit", static_cast<bool>(hit));
            if (!hit) return;
            json.member("body", playback.name(hit->user)).member("distance", hit->distance);
            json.member("point", hit->point).member("normal", hit->normal).member("inside", hit->inside).piece(*hit);
        });
    }
    for (const WorldEvent<D>& event : playback.events()) {
        write_line(out, name_of(event.kind), playback.steps_done(), [&](JsonWriter& json) {
            json.member("fraction", event.fraction);
            json.member("a", playback.name(event.user_a)).member("b", playback.name(event.user_b));
            if (event.kind == Event::collision_enter || event.kind == Event::impact)
                json.member("point", event.point).member("normal", event.normal);
            if (event.kind == Event::impact)
                json.member("speed", event.speed).piece(event.piece_a, "_a").piece(event.piece_b, "_b");
        });
    }
}

template <int D>
void write_state(const Playback<D>& playback, std::string& out) {
    write_line(out, "state", playback.steps_done(), [&](JsonWriter& json) { write_bodies(playback, json); });
}

template <int D>
void write_end(const Playback<D>& playback, std::string& out) {
    write_line(out, "end", playback.steps_done(), [&](JsonWriter& json) {
        write_bodies(playback, json);
        json.member("hash", fmt::format("{:016x}", playback.world().hash()));
    });
}

template void write_events(const Playback<2>&, std::string&);
template void write_events(const Playback<3>&, std::string&);
template void write_state(const Playback<2>&, std::string&);
template void write_state(const Playback<3>&, std::string&);
template void write_end(const Playback<2>&, std::string&);
template void write_end(const Playback<3>&, std::string&);

}  // namespace graze::io
