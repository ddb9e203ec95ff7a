#include "io/view/stage.hpp"

namespace graze::io::view {
namespace {

Ray3 ray_of(const DVec3& origin, const DVec3& direction, double from, double to) {
    return {narrow(origin + direction * from), narrow(direction), narrow(to - from)};
}

}  // namespace

Stage::Stage(const ShapedSubject<3>& subject) : subject_(subject), world_({.threads = 1, .on_error = {}}) {
    for (const char* name : {"planes", "movers", "glass"}) world_.layer(name);
    for (std::size_t i = 0; i < subject.figures.size(); ++i) {
        const Figure& figure = subject.figures[i];
        const auto& [shape, position, rotation] = subject.shapes[i];
        const Layer layer = figure.is_glass() ? glass : figure.endless ? planes : figure.moves ? movers : level;
        used_ = used_ | layer;
        bodies_.push_back(
            world_.add({.shape = shape, .position = position, .rotation = rotation, .layer = layer, .user = i}));
    }
}

void Stage::open_towards(const DVec3& eye) {
    for (std::size_t i = 0; i < bodies_.size(); ++i)
        if (subject_.figures[i].endless && contains(subject_.shapes[i], narrow(eye)))
            static_cast<void>(world_.set_enabled(bodies_[i], false));
}

Stage::Stretch Stage::below_cut(const DVec3& origin, const DVec3& direction, double reach) const {
    // A ceiling at the very height of the cut goes too, or rounding would leave stripes of it.
    const double slack = 4e-6 * (largest_component(origin) + std::min(std::abs(cut), beyond));
    const double room = cut - slack - dot(origin, subject_.up), rise = dot(direction, subject_.up);
    if (rise == 0) return {0, room >= 0 ? reach : -1};
    return rise > 0 ? Stretch{0, std::min(reach, room / rise)} : Stretch{std::max(0.0, room / rise), reach};
}

Stage::Hit Stage::first_hit(const DVec3& origin, const DVec3& direction, double reach, Layers layers) const {
    const auto [from, to] = below_cut(origin, direction, reach);
    if (from == 0 && to == reach) return world_.raycast(ray_of(origin, direction, 0, reach), {layers});
    Hit hit;
    if (from < to) hit = world_.raycast(ray_of(origin, direction, from, to), {layers & ~Layers(movers)});
    if (hit) {
        auto moved = *hit;
        moved.distance = narrow(reach = from + hit->distance);
        hit = moved;
    }
    if (!(layers & used_).contains(movers)) return hit;
    const Hit mover = world_.raycast(ray_of(origin, direction, 0, reach), {movers});
    return mover ? mover : hit;
}

bool Stage::is_blocked(const DVec3& origin, const DVec3& direction, double reach, Layers layers) const {
    const auto [from, to] = below_cut(origin, direction, reach);
    if (from == 0 && to == reach) return world_.raycast_any(ray_of(origin, direction, 0, reach), {layers});
    return (from < to && world_.raycast_any(ray_of(origin, direction, from, to), {layers & ~Layers(movers)})) ||
           ((layers & used_).contains(movers) && world_.raycast_any(ray_of(origin, direction, 0, reach), {movers}));
}

void Stage::cross(const DVec3& origin, const DVec3& direction, double reach, Layers layers, Crossings& out) const {
    out.clear();
    if ((layers & used_) != Layers{})
        static_cast<void>(world_.raycast_all(ray_of(origin, direction, 0, reach), out, {layers}));
}

}  // namespace graze::io::view
