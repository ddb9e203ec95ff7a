#include "graze/io/trails.hpp"

#include "io/scene/performer.hpp"
#include "shape/pieces.hpp"

namespace graze::io {

using namespace graze::detail;

namespace {

template <class T>
void keep_last(std::vector<T>& items, std::size_t count) {
    if (items.size() > count) items.erase(items.begin(), items.end() - static_cast<std::ptrdiff_t>(count));
}

}  // namespace

template <int D>
typename Trails<D>::Path* Trails<D>::path_of(const World<D>& world, Body body) {
    if (body.index < path_by_index_.size())
        if (const std::size_t known = path_by_index_[body.index]; known < paths.size() && paths[known].body == body)
            return &paths[known];
    if (paths.size() >= limit || world.motion(body) == Motion::fixed) return nullptr;
    path_by_index_.resize(std::max<std::size_t>(path_by_index_.size(), body.index + 1));
    path_by_index_[body.index] = paths.size();
    paths.push_back({body, std::string(world.name(body)), {}, {}, {}, false});
    return &paths.back();
}

template <int D>
void Trails<D>::record(const World<D>& world, float dt, std::span<const WorldEvent<D>> events) {
    for (const Body body : world.bodies()) static_cast<void>(path_of(world, body));
    speeds_.resize(paths.size());

    // Between two steps, only its impacts tell where a bullet has been.
    for (const WorldEvent<D>& event : events) {
        if (event.kind != Event::impact) continue;
        impacts.push_back(event);
        for (const Body body : {event.a, event.b}) {
            Path* path = world.contains(body) ? path_of(world, body) : nullptr;
            if (!path || path->poses.empty()) continue;
            double& speed = speeds_[path - paths.data()];
            const double radius = outer_radius(world.shape(body)), fastest = speed;
            speed = std::max(speed, widen(event.speed));
            if (fastest * dt < 4 * radius) continue;
            const DVec<D> away = widen(event.normal) * (body == event.a ? -1 : 1);
            path->poses.push_back({narrow(widen(event.point) + away * radius), world.rotation(body)});
        }
    }
    keep_last(impacts, limit);

    for (std::size_t i = 0; i < paths.size(); ++i) {
        Path& path = paths[i];
        const Body body = path.body;
        if (!world.contains(body)) continue;
        path.shape = world.shape(body);
        path.motion = world.motion(body);
        path.layer = world.layer(body);
        path.trigger = world.is_trigger(body);

        const Pose<D> pose{world.position(body), world.rotation(body)};
        const double speed = length(widen(world.velocity(body))), fastest = std::max(speed, speeds_[i]);
        speeds_[i] = speed;
        if (!path.poses.empty()) {
            const Pose<D>& last = path.poses.back();
            if (last.position == pose.position && last.rotation == pose.rotation) continue;
            const double moved = length(widen(pose.position) - widen(last.position));
            if (moved > 2 * (fastest * dt + finite_radius(path.shape))) path.teleports.push_back(path.poses.size());
        }
        path.poses.push_back(pose);
    }
}

template <int D>
void Trails<D>::record(const Playback<D>& playback) {
    const Performer<D>& performer = *playback.performer_;
    const World<D>& world = performer.world();
    for (const auto& played : performer.played()) {
        const Cue<D>* cue = played.cue;
        const auto& hit = played.hit;
        if (const auto* raycast = std::get_if<typename Cue<D>::Raycast>(&cue->action))
            shots.push_back({raycast->ray, hit ? std::optional(hit->point) : std::nullopt});

        // A body that the script added has already moved.
        const auto* add = std::get_if<typename Cue<D>::Add>(&cue->action);
        Path* path = add && performer.body(add->body) ? path_of(world, performer.body(add->body)) : nullptr;
        if (!path || !path->poses.empty()) continue;
        const BodyDef<D>& def = performer.script().bodies[add->body].def;
        path->poses.push_back({def.position, def.rotation});
        speeds_.resize(paths.size());
        speeds_[path - paths.data()] = length(widen(def.velocity));
    }
    keep_last(shots, limit);
    record(world, performer.scene().dt, performer.events());
}

template class Trails<2>;
template class Trails<3>;

}  // namespace graze::io
