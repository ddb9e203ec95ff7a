#include "graze/io/playback.hpp"

namespace graze::io {

// In a scene from read_scene nothing here is refused. In one built by hand, the world's `on_error` hears of it.

template <int D>
Playback<D>::Playback(const Scene<D>& scene) : scene_(&scene), world_(scene.world) {
    for (const std::string& name : scene.layers) world_.layer(name);
    for (const auto& [a, b] : scene.ignored_layers) static_cast<void>(world_.ignore(a, b));
    for (std::size_t i = 0; i < scene.first_bodies; ++i) static_cast<void>(act(typename Cue<D>::Add{i}));
}

template <int D>
std::span<const WorldEvent<D>> Playback<D>::step() {
    ++steps_done_;
    played_.clear();
    const std::vector<Cue<D>>& script = scene_->script;
    while (next_cue_ < script.size() && script[next_cue_].step <= steps_done_)
        static_cast<void>(play(script[next_cue_++]));
    events_ = world_.step(scene_->dt);
    return events_;
}

template <int D>
Result<> Playback<D>::play(const Cue<D>& cue) {
    played_.push_back({&cue, {}});
    return std::visit([this](const auto& action) { return this->act(action); }, cue.action);
}

template <int D>
Result<> Playback<D>::act(const typename Cue<D>::Add& add) {
    if (add.body >= scene_->bodies.size()) return Error{"the scene has no such body"};
    BodyDef<D> def = scene_->bodies[add.body].def;
    def.name = scene_->bodies[add.body].name;
    def.user = add.body;
    bodies_.resize(scene_->bodies.size());
    bodies_[add.body] = world_.add(def);
    if (!bodies_[add.body]) return Error{world_.error()};
    return {};
}

template <int D>
Result<> Playback<D>::act(const typename Cue<D>::Remove& remove) {
    const Result<> removed = world_.remove(body(remove.body));
    if (removed) bodies_[remove.body] = {};
    return removed;
}

template <int D>
Result<> Playback<D>::act(const typename Cue<D>::Set& set) {
    for (const auto& change : set.changes)
        if (const Result<> made = change(world_, body(set.body)); !made) return made;
    return {};
}

template <int D>
Result<> Playback<D>::act(const typename Cue<D>::Raycast& raycast) {
    std::vector<Body> ignored;
    ignored.reserve(raycast.ignore.size());
    for (const std::size_t index : raycast.ignore) ignored.push_back(body(index));
    auto& hit = played_.back().hit;
    hit = world_.raycast(raycast.ray, {.layers = raycast.layers, .triggers = raycast.triggers, .ignore = ignored});
    if (hit.error()) return Error{hit.error()};
    return {};
}

template class Playback<2>;
template class Playback<3>;

}  // namespace graze::io
