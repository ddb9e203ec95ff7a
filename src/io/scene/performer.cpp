#include "io/scene/performer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace graze::io {

// A cue is refused only while read_scene rehearses it, or if a game has meddled with the world: `on_error` hears of
// that.

template <int D>
Performer<D>::Performer(const Scene<D>& scene) : scene_(&scene), world_(scene.world) {
    for (const std::string& name : script().layers) world_.layer(name);
    for (const auto& [a, b] : script().ignored_layers) static_cast<void>(world_.ignore(a, b));
    for (const auto& [id, def] : script().materials) static_cast<void>(world_.set_material(id, def));
    for (std::size_t i = 0; i < script().first_bodies; ++i) static_cast<void>(act(typename Cue<D>::Add{i}));
}

template <int D>
Outcome Performer<D>::resume(List<std::byte> snapshot) {
    World<D> stored({.threads = 1, .on_error = {}});
    if (!stored.load(snapshot)) return Failure{std::string(stored.error()).substr(std::strlen("load: "))};

    // The script tells which bodies a run of this scene has after so many steps.
    const std::vector<Cue<D>>& cues = script().cues;
    std::vector<bool> expected(script().bodies.size());
    std::fill_n(expected.begin(), script().first_bodies, true);
    std::size_t next_cue = 0;
    for (; next_cue < cues.size() && std::cmp_less_equal(cues[next_cue].step, stored.step_count()); ++next_cue) {
        if (const auto* add = std::get_if<typename Cue<D>::Add>(&cues[next_cue].action)) expected.at(add->body) = true;
        if (const auto* remove = std::get_if<typename Cue<D>::Remove>(&cues[next_cue].action))
            expected.at(remove->body) = false;
    }
    const auto mismatch = [](const char* how, std::string_view body) {
        return Failure{fmt::format("the snapshot is not of this scene: it {} the body \"{}\"", how, body)};
    };
    std::vector<Body> bodies(expected.size());
    for (const Body body : stored.bodies()) {
        const std::uint64_t index = stored.user(body);
        if (index >= bodies.size() || !expected[index] || bodies[index] || name(index) != stored.name(body))
            return mismatch("has", stored.name(body));
        bodies[index] = body;
    }
    for (std::size_t index = 0; index < bodies.size(); ++index)
        if (expected[index] && !bodies[index]) return mismatch("lacks", name(index));
    if (!std::in_range<int>(stored.step_count())) return Failure{"the snapshot is past the end of any scene"};

    if (!world_.restore(stored.save())) return Failure{world_.error()};
    bodies_ = std::move(bodies);
    next_cue_ = next_cue;
    steps_done_ = static_cast<int>(stored.step_count());
    played_.clear();
    events_ = {};
    return {};
}

template <int D>
std::span<const WorldEvent<D>> Performer<D>::step() {
    ++steps_done_;
    played_.clear();
    const std::vector<Cue<D>>& cues = script().cues;
    while (next_cue_ < cues.size() && cues[next_cue_].step <= steps_done_) static_cast<void>(play(cues[next_cue_++]));
    events_ = world_.step(scene_->dt);
    return events_;
}

template <int D>
Result<> Performer<D>::play(const Cue<D>& cue) {
    played_.push_back({&cue, {}});
    return std::visit([this](const auto& action) { return this->act(action); }, cue.action);
}

template <int D>
Result<> Performer<D>::act(const typename Cue<D>::Add& add) {
    if (add.body >= script().bodies.size()) return Error{"the scene has no such body"};
    BodyDef<D> def = script().bodies[add.body].def;
    def.name = script().bodies[add.body].name;
    def.user = add.body;
    bodies_.resize(script().bodies.size());
    bodies_[add.body] = world_.add(def);
    if (!bodies_[add.body]) return Error{world_.error()};
    return {};
}

template <int D>
Result<> Performer<D>::act(const typename Cue<D>::Remove& remove) {
    const Result<> removed = world_.remove(body(remove.body));
    if (removed) bodies_[remove.body] = {};
    return removed;
}

template <int D>
Result<> Performer<D>::act(const typename Cue<D>::Set& set) {
    for (const auto& change : set.changes)
        if (const Result<> made = change(world_, body(set.body)); !made) return made;
    return {};
}

template <int D>
Filter Performer<D>::filter_of(const typename Cue<D>::Search& search) const {
    std::vector<Body> ignored;
    ignored.reserve(search.ignore.size());
    for (const std::size_t index : search.ignore) ignored.push_back(body(index));
    return {search.layers, search.triggers, std::move(ignored), {}, search.skip_back_faces, search.skip_inside};
}

template <int D>
Result<> Performer<D>::act(const typename Cue<D>::Raycast& raycast) {
    played_.back().hit = world_.raycast(raycast.ray, filter_of(raycast.search));
    return Error{played_.back().hit.error()};
}

template <int D>
Result<> Performer<D>::act(const typename Cue<D>::Sweep& sweep) {
    return world_.sweep_all(sweep.shape, sweep.move, played_.back().hits, filter_of(sweep.search));
}

template <int D>
Result<> Performer<D>::act(const typename Cue<D>::Overlap& overlap) {
    return world_.overlap_contacts(overlap.shape, overlap.margin, played_.back().contacts, filter_of(overlap.search));
}

template class Performer<2>;
template class Performer<3>;

}  // namespace graze::io
