#include "summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "base/threads.hpp"
#include "graze/version.hpp"
#include "io/text/words.hpp"
#include "terminal.hpp"

namespace graze::cli {
namespace {

constexpr std::size_t max_story_lines = 30;
constexpr std::size_t max_bodies = 8;

template <int D>
std::string rounded(Vec<D> v) {
    std::string text;
    for (int axis = 0; axis < D; ++axis)
        text += fmt::format("{}{:.2f}", axis == 0 ? "(" : ", ", std::abs(v[axis]) < 0.005f ? 0.0f : v[axis]);
    return text + ")";
}

float rate_of(float turn) {
    return std::abs(turn);
}
float rate_of(Vec3 turn) {
    return length(turn);
}

std::string duration(double seconds) {
    if (seconds < 1e-3) return fmt::format("{:.1f} µs", seconds * 1e6);
    return seconds < 1 ? fmt::format("{:.2f} ms", seconds * 1e3) : fmt::format("{:.2f} s", seconds);
}

/// A hit gives an impact and a collision_enter at once; the impact says it all.
template <int D>
bool is_told_by_impact(const WorldEvent<D>& event, std::span<const WorldEvent<D>> events) {
    return event.kind == Event::collision_enter && std::any_of(events.begin(), events.end(), [&](const auto& other) {
               return other.kind == Event::impact && other.involves(event.a) && other.involves(event.b);
           });
}

}  // namespace

template <int D>
template <class Words>
void Summary<D>::tell(float fraction, const Words& words) {
    if (story_lines_ > max_story_lines) return;
    const std::string line = words();
    if (line.empty()) return;
    const double seconds = (performer_.steps_done() - 1.0 + fraction) * performer_.scene().dt;
    story_ += ++story_lines_ > max_story_lines ? "       ...   --json lists every event\n"
                                               : fmt::format("{:8.2f} s   {}\n", seconds, printable(line));
}

template <int D>
void Summary<D>::record_step(std::chrono::duration<double> time) {
    step_seconds_.push_back(static_cast<float>(time.count()));
    for (const auto& played : performer_.played()) tell(0, [&] { return describe(played); });
    for (const WorldEvent<D>& event : performer_.events()) {
        ++counts_[event.kind];
        tell(event.fraction, [&] { return describe(event); });
    }
}

/// With the name of the piece's material, where a model file gave one.
template <int D>
std::string Summary<D>::name(std::uint64_t user, const Piece* piece) const {
    const io::SceneBody<D>& body = performer_.script().bodies[user];
    if (!piece || !body.material_names || piece->material >= body.material_names->size()) return body.name;
    const std::string& material = (*body.material_names)[piece->material];
    return material.empty() || material == "DefaultMaterial" ? body.name : fmt::format("{} ({})", body.name, material);
}

/// The script's own changes are told only where they have a note.
template <int D>
std::string Summary<D>::describe(const typename io::Performer<D>::Played& played) const {
    const std::string& note = played.cue->note;
    const auto meets = [&](std::string_view otherwise, const auto& found) {
        std::string text = fmt::format("{} meets", note.empty() ? otherwise : note);
        std::set<std::uint64_t> named;  // a body is found once for each of its pieces
        for (const auto& one : found)
            if (named.insert(one.user).second) text += (named.size() == 1 ? " " : ", ") + name(one.user);
        return found.empty() ? text + " nothing" : text;
    };
    if (std::holds_alternative<typename io::Cue<D>::Sweep>(played.cue->action)) return meets("a sweep", played.hits);
    if (std::holds_alternative<typename io::Cue<D>::Overlap>(played.cue->action))
        return meets("a shape", played.contacts);
    if (!std::holds_alternative<typename io::Cue<D>::Raycast>(played.cue->action)) return note;
    const std::string ray = note.empty() ? "a ray" : note;
    const auto& hit = played.hit;
    if (!hit) return ray + " hits nothing";
    return fmt::format("{} hits {} at {}, {:.2f} away", ray, name(hit->user, &*hit), rounded(hit->point),
                       hit->distance);
}

template <int D>
std::string Summary<D>::describe(const WorldEvent<D>& event) const {
    std::string a = name(event.user_a), b = name(event.user_b);
    switch (event.kind) {
        case Event::trigger_enter: return fmt::format("{} enters {}", b, a);
        case Event::trigger_exit: return fmt::format("{} leaves {}", b, a);
        case Event::crushed: return fmt::format("{} crushes {}", b, a);
        default: break;
    }
    if (is_told_by_impact(event, performer_.events())) return {};
    if (event.kind == Event::impact) a = name(event.user_a, &event.piece_a), b = name(event.user_b, &event.piece_b);
    // The one that moves more freely is the one that acts.
    const auto& bodies = performer_.script().bodies;
    if (bodies[event.user_b].def.motion > bodies[event.user_a].def.motion) std::swap(a, b);
    if (event.kind == Event::impact)
        return fmt::format("{} hits {} at {:.1f} m/s", a, b, event.speed / performer_.scene().world.unit);
    return fmt::format("{} {} {}", a, event.kind == Event::collision_enter ? "touches" : "parts from", b);
}

template <int D>
std::string Summary<D>::totals() const {
    const auto count = [&](Event kind) { return counts_.contains(kind) ? counts_.at(kind) : 0; };
    std::string text = fmt::format("{}, {}, {}", io::counted(count(Event::collision_enter), "collision"),
                                   io::counted(count(Event::impact), "impact"),
                                   io::counted(count(Event::trigger_enter), "trigger entry", "trigger entries"));
    if (count(Event::crushed) > 0) text += ", " + io::counted(count(Event::crushed), "crush", "crushes");
    return text;
}

template <int D>
std::string Summary<D>::bodies() const {
    const World<D>& world = performer_.world();
    std::string text;
    std::size_t moving = 0;
    for (const Body body : world.bodies()) {
        if (world.motion(body) == Motion::fixed || ++moving > max_bodies) continue;
        text += fmt::format("  {:<12} at {}", printable(world.name(body)), rounded(world.position(body)));
        if (const std::string velocity = rounded(world.velocity(body)); velocity != rounded(Vec<D>{}))
            text += ", moving at " + velocity;
        if (const float rate = rate_of(world.angular_velocity(body)); rate >= 0.005f)
            text += fmt::format(", turning at {:.2f} rad/s", rate);
        if (world.motion(body) == Motion::character)
            text += world.character(body).grounded ? ", grounded" : ", in the air";
        text += '\n';
    }
    if (moving > max_bodies) text += fmt::format("  and {} more\n", moving - max_bodies);
    return moving == 0 ? "" : "At the end:\n" + text + '\n';
}

template <int D>
std::string Summary<D>::timing() const {
    if (step_seconds_.empty()) return {};
    std::vector<float> times = step_seconds_;
    std::sort(times.begin(), times.end());
    const double mean = std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
    const int asked = performer_.scene().world.threads;
    const std::size_t threads = asked > 0 ? asked : detail::usable_cores();
    return fmt::format("Time per step: {} (median {}, worst {}) on {}, {}\n", duration(mean),
                       duration(times[times.size() / 2]), duration(times.back()), io::counted(threads, "thread"),
                       instruction_set());
}

template <int D>
std::string Summary<D>::text(std::string_view title) const {
    const io::Scene<D>& scene = performer_.scene();
    return fmt::format("{}: {}D, {}, {} ({:.2f} s)\n\n{}{}{}Events: {}\nHash: {:016x}\n{}", printable(title), D,
                       io::counted(performer_.script().bodies.size(), "body", "bodies"),
                       io::counted(performer_.steps_done(), "step"),
                       performer_.steps_done() * static_cast<double>(scene.dt), story_, story_.empty() ? "" : "\n",
                       bodies(), totals(), performer_.world().hash(), timing());
}

template class Summary<2>;
template class Summary<3>;

}  // namespace graze::cli
