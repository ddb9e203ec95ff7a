#include "io/scene/report.hpp"

#include <fmt/core.h>

#include "io/scene/answers.hpp"
#include "io/text/words.hpp"

namespace graze::io {
namespace {

template <int D>
Output line_of(const char* event, const Performer<D>& performer) {
    return {{"event", event}, {"step", performer.steps_done()}};
}

template <int D>
Output state_of(const char* event, const Performer<D>& performer) {
    const World<D>& world = performer.world();
    Output line = line_of(event, performer);
    // Names are unique, so they are appended to the list that an object is, without its search for each.
    Output::object_t::Container& bodies = (line["bodies"] = Output::object()).template get_ref<Output::object_t&>();
    bodies.reserve(world.body_count());
    for (std::size_t i = 0; i < performer.script().bodies.size(); ++i) {
        const Body body = performer.body(i);
        if (!world.contains(body) || world.motion(body) == Motion::fixed) continue;
        Output state{
            {"position", world.position(body)}, {"rotation", world.rotation(body)}, {"velocity", world.velocity(body)}};
        if (world.motion(body) == Motion::character)
            state["grounded"] = world.character(body).grounded;
        else
            state["angular_velocity"] = world.angular_velocity(body);
        bodies.emplace_back(performer.script().bodies[i].name, std::move(state));
    }
    return line;
}

template <int D, class Answer>
Output line_of(const char* event, const Performer<D>& performer, const char* key,
               const std::vector<OnBody<Answer>>& answers) {
    Output line = line_of(event, performer);
    Output& list = line[key] = Output::array();
    for (const OnBody<Answer>& answer : answers)
        add_members(list.emplace_back(Output{{"body", performer.name(answer.user)}}), answer);
    return line;
}

template <int D>
Output line_of(const WorldEvent<D>& event, const Performer<D>& performer) {
    Output line = line_of(name_of(event.kind), performer);
    line.update(
        {{"fraction", event.fraction}, {"a", performer.name(event.user_a)}, {"b", performer.name(event.user_b)}});
    if (event.kind != Event::trigger_enter && event.kind != Event::collision_enter && event.kind != Event::impact)
        return line;
    line.update({{"point", event.point}, {"normal", event.normal}});
    if (event.kind == Event::impact) line.update({{"speed", event.speed}, {"impulse", event.impulse}});
    if (event.kind == Event::collision_enter) return line;
    add_piece(line, event.piece_a, "_a");
    add_piece(line, event.piece_b, "_b");
    return line;
}

}  // namespace

template <int D>
void write_events(const Performer<D>& performer, std::string& out) {
    const auto write = [&](const Output& line) { out += printed(line) + '\n'; };
    for (const auto& played : performer.played()) {
        if (std::holds_alternative<typename Cue<D>::Sweep>(played.cue->action))
            write(line_of("sweep", performer, "hits", played.hits));
        if (std::holds_alternative<typename Cue<D>::Overlap>(played.cue->action))
            write(line_of("overlap", performer, "contacts", played.contacts));
        if (!std::holds_alternative<typename Cue<D>::Raycast>(played.cue->action)) continue;
        Output line = line_of("raycast", performer);
        line["hit"] = static_cast<bool>(played.hit);
        if (played.hit) {
            line["body"] = performer.name(played.hit->user);
            add_members(line, *played.hit);
        }
        write(line);
    }
    for (const WorldEvent<D>& event : performer.events()) write(line_of(event, performer));
}

template <int D>
void write_state(const Performer<D>& performer, std::string& out) {
    out += printed(state_of("state", performer)) + '\n';
}

template <int D>
void write_end(const Performer<D>& performer, std::string& out) {
    Output line = state_of("end", performer);
    line["hash"] = fmt::format("{:016x}", performer.world().hash());
    out += printed(line) + '\n';
}

template void write_events(const Performer<2>&, std::string&);
template void write_events(const Performer<3>&, std::string&);
template void write_state(const Performer<2>&, std::string&);
template void write_state(const Performer<3>&, std::string&);
template void write_end(const Performer<2>&, std::string&);
template void write_end(const Performer<3>&, std::string&);

}  // namespace graze::io
