#include "io/view/subject.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "graze/geometry.hpp"
#include "graze/level.hpp"
#include "shape/pieces.hpp"

namespace graze::io::view {
namespace {

// With more paths than this, ghosts would bury the picture.
constexpr std::size_t most_paths_with_ghosts = 8;

Role role_of(Motion motion, bool trigger, bool one_way) {
    if (trigger) return Role::trigger;
    switch (motion) {
        case Motion::kinematic: return Role::kinematic;
        case Motion::dynamic: return Role::dynamic;
        case Motion::character: return Role::character;
        default: return one_way ? Role::one_way : Role::fixed;
    }
}

template <int D>
Shape<D> two_sided(Shape<D> shape) {
    ShapeAccess::data(shape).traits &= static_cast<std::uint8_t>(~trait::one_sided);
    return shape;
}

// The parts whose role is `wanted`, as a shape that every ray meets: with no roles, and from both sides.
template <int D, class Wanted>
std::optional<Shape<D>> visible_parts(const Shape<D>& shape, Wanted wanted) {
    std::vector<CompoundPart<D>> parts;
    if (!parts_of(shape, parts)) return wanted(PartRole{}) ? std::optional(two_sided(shape)) : std::nullopt;
    std::vector<Placed<D>> kept;
    for (const CompoundPart<D>& part : parts)
        if (wanted(part.role)) kept.push_back({two_sided(part.shape), part.position, part.rotation});
    if (kept.empty()) return std::nullopt;
    return compound(kept).with_material(ShapeAccess::data(shape).material);
}

template <int D>
class Gatherer {
public:
    Gatherer(const World<D>& world, const ViewOptions<D>& options)
        : world_(world), options_(options), hidden_(options.hide.begin(), options.hide.end()) {
        subject_.dimension = D;
        subject_.up = normalize_or(lift(world.up()), unit_axis<3>(1));
        subject_.unit = world.unit();
    }

    void add_bodies() {
        for (const Body body : world_.bodies()) {
            const bool is_undecided = !world_.is_enabled(body) && world_.name(world_.layer(body)) == undecided_layer;
            if (!world_.is_enabled(body) && !is_undecided) continue;
            // Its solid parts and its trigger parts are a figure each, and the first has the name.
            std::string name(world_.name(body));
            for (const bool trigger : {false, true}) {
                const auto shape = visible_parts(world_.shape(body), [&](const PartRole& part) {
                    return (part.trigger || world_.is_trigger(body)) == trigger &&
                           shows(body, part.layer.value_or(world_.layer(body)), trigger);
                });
                if (!shape) continue;
                const Role role =
                    is_undecided ? Role::undecided : role_of(world_.motion(body), trigger, world_.is_one_way(body));
                add({body,
                     std::exchange(name, {}),
                     role,
                     color_of(role),
                     world_.motion(body) != Motion::fixed,
                     false,
                     {}},
                    {*shape, world_.position(body), world_.rotation(body)});
            }
        }
    }

    void add_contacts() {
        std::vector<BodyContact<D>> contacts;
        world_.contacts(contacts);
        for (const BodyContact<D>& contact : contacts) {
            if (!shows(contact.a) || !shows(contact.b)) continue;
            const bool points_at_b = world_.motion(contact.b) >= world_.motion(contact.a);
            subject_.contacts.push_back({lift(contact.point_a), lift(contact.normal) * (points_at_b ? 1 : -1), {}});
        }
    }

    void add_trails(const Trails<D>& trails) {
        const auto has_moved = [](const auto& path) { return path.poses.size() > 1 && path.shape; };
        const auto moved = static_cast<std::size_t>(std::count_if(trails.paths.begin(), trails.paths.end(), has_moved));
        for (const auto& path : trails.paths) {
            if (!has_moved(path) || !shows(path.body, path.layer, path.trigger)) continue;
            const Role role = role_of(path.motion, path.trigger, false);
            if (options_.show.paths) add_track(path, role);
            if (options_.show.ghosts && moved <= most_paths_with_ghosts && !has_plane(path.shape))
                add_ghosts(path, role);
        }
        for (const auto& [ray, hit] : trails.shots) {
            const DVec3 from = lift(ray.origin), direction = normalize_or(lift(ray.direction), {});
            const double reach = hit ? length(lift(*hit) - from) : widen(ray.max_distance);
            if (options_.show.rays && std::isfinite(length(from) + length(direction) + reach))
                subject_.beams.push_back({from, direction, reach, hit.has_value()});
        }
        for (const WorldEvent<D>& impact : trails.impacts) {
            const double speed = impact.speed / subject_.unit;
            if (options_.show.impacts && shows(impact.a) && shows(impact.b))
                subject_.impacts.push_back(
                    {lift(impact.point), lift(impact.normal), fmt::format("{:.{}f} m/s", speed, speed < 10 ? 1 : 0)});
        }
    }

    ShapedSubject<D> finish() {
        for (const Landmark<D>& landmark : options_.landmarks)
            if (is_finite(landmark.position))
                subject_.landmarks.push_back({lift(landmark.position), {}, landmark.name});
        std::stable_sort(figures_.begin(), figures_.end(),
                         [](auto& a, auto& b) { return a.first.role < b.first.role; });
        for (auto& [figure, shape] : figures_) {
            subject_.figures.push_back(std::move(figure));
            subject_.shapes.push_back(std::move(shape));
        }
        return std::move(subject_);
    }

private:
    bool shows(Body body, Layer layer, bool trigger) const {
        return !hidden_.contains(body) && options_.layers.contains(layer) && (options_.show.triggers || !trigger);
    }
    bool shows(Body body) const {
        return world_.contains(body) ? shows(body, world_.layer(body), world_.is_trigger(body))
                                     : !hidden_.contains(body);
    }

    void add(Figure figure, Placed<D> placed) {
        figure.endless = has_plane(placed.shape);
        const Aabb<D> box = figure.endless ? Aabb<D>{placed.position, placed.position}
                                           : placed.shape.bounds({placed.position, placed.rotation});
        figure.bounds = {lift(box.min), lift(box.max)};
        figures_.emplace_back(std::move(figure), std::move(placed));
    }

    void add_track(const typename Trails<D>::Path& path, Role role) {
        Track track{path.body, role, color_of(role), 2 * finite_radius(path.shape), {}};
        // In 3D a line on the ground is far easier to place than one in the air.
        DVec3 offset{};
        if (D == 3 && role == Role::character) {
            const Aabb<D> box = path.shape.bounds({{}, path.poses.back().rotation});
            const Bounds<3> bounds{lift(box.min), lift(box.max)};
            offset =
                subject_.up * (dot(bounds.center(), subject_.up) - 0.95 * dot(bounds.half(), absolute(subject_.up)));
        }
        for (const Pose<D>& pose : path.poses) track.points.push_back({lift(pose.position) + offset, false});
        for (const std::size_t index : path.teleports)
            if (index < track.points.size()) track.points[index].teleported = true;
        subject_.tracks.push_back(std::move(track));
    }

    // One where the path starts, and for a character more along the way. A body that is gone has one at its end.
    void add_ghosts(const typename Trails<D>::Path& path, Role role) {
        constexpr int most = 12;
        const auto shape = visible_parts(path.shape, [&](const PartRole& part) {
            return shows(path.body, part.layer.value_or(path.layer), part.trigger);
        });
        if (!shape) return;
        const auto distance = [](const Pose<D>& a, const Pose<D>& b) {
            return length(widen(a.position) - widen(b.position));
        };
        const auto add_ghost = [&](const Pose<D>& pose, const std::string& name) {
            add({path.body, name, Role::ghost, color_of(role), true, false, {}},
                {*shape, pose.position, pose.rotation});
        };
        const double size = 2 * finite_radius(path.shape);
        double total = 0;
        for (std::size_t i = 1; i < path.poses.size(); ++i) total += distance(path.poses[i - 1], path.poses[i]);
        const double spacing = role == Role::character ? std::max(1.7 * size, total / most) : infinity;

        const Pose<D>* last = nullptr;
        for (const Pose<D>& pose : path.poses) {
            if (last && distance(*last, pose) <= spacing) continue;
            if (distance(pose, path.poses.back()) > 0.8 * size) add_ghost(pose, {});
            last = &pose;
        }
        if (!world_.contains(path.body)) add_ghost(path.poses.back(), path.name);
    }

    const World<D>& world_;
    const ViewOptions<D>& options_;
    std::set<Body> hidden_;
    std::vector<std::pair<Figure, Placed<D>>> figures_;
    ShapedSubject<D> subject_;
};

}  // namespace

Color color_of(Role role) {
    switch (role) {
        case Role::one_way: return theme::one_way;
        case Role::trigger: return theme::trigger;
        case Role::undecided: return theme::undecided;
        case Role::kinematic: return theme::kinematic;
        case Role::dynamic: return theme::dynamic;
        case Role::character: return theme::character;
        default: return theme::fixed(0);
    }
}

void add_corners(const Bounds<3>& box, std::vector<DVec3>& points) {
    for (int bits = 0; bits < 8; ++bits)
        points.push_back(per_axis<3>([&](int i) { return (bits >> i & 1) != 0 ? box.max[i] : box.min[i]; }));
}

template <int D>
ShapedSubject<D> gather(const World<D>& world, const ViewOptions<D>& options, const Trails<D>& trails) {
    Gatherer<D> gatherer(world, options);
    gatherer.add_bodies();
    if (options.show.contacts) gatherer.add_contacts();
    gatherer.add_trails(trails);
    return gatherer.finish();
}
template ShapedSubject<2> gather(const World2&, const ViewOptions<2>&, const Trails2&);
template ShapedSubject<3> gather(const World3&, const ViewOptions<3>&, const Trails3&);

}  // namespace graze::io::view
