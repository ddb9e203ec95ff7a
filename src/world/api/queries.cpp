// The queries of a world. Each walks the trees, and puts the bodies that it finds to collide/.
#include <tuple>

#include "base/min_max.hpp"
#include "collide/manifolds.hpp"
#include "collide/placed.hpp"
#include "shape/tessellate.hpp"
#include "world/api/batch_members.hpp"
#include "world/api/sweep_members.hpp"

namespace graze {

using namespace detail;

namespace {

const char* fault_of_distance(float max_distance) {
    return max_distance >= 0 ? nullptr : "the maximum distance must not be negative";
}

}  // namespace

template <int D>
Result<OnBody<RayHit<D>>> WorldView<D>::raycast(const Ray<D>& ray, const Filter& filter) const {
    const Query<D> question(state_, moment_, "raycast");
    if (!question.allowed() || !question.check(fault_of(ray))) return question.error();
    return BodySearch<D>(*state_, moment_, filter).ask(FirstHit<D>(ray));
}

template <int D>
bool WorldView<D>::raycast_any(const Ray<D>& ray, const Filter& filter) const {
    const Query<D> question(state_, moment_, "raycast_any");
    if (!question.allowed() || !question.check(fault_of(ray))) return false;
    const UnitRay<D> unit = unit_ray(ray);
    bool hits = false;
    BodySearch<D>(*state_, moment_, filter)
        .along({unit.origin, unit.direction, {}, unit.limit}, [&](std::uint32_t, const ShapeAt<D>& shape) {
            RayHit<D> hit;
            hits = filter.skip_inside ? find_next_entry(unit, shape, hit) : ray_hits(unit, shape);
            return hits ? -1 : unit.limit;
        });
    return hits;
}

template <int D>
Result<> WorldView<D>::raycast_all(const Ray<D>& ray, std::vector<OnBody<RayCrossing<D>>>& out,
                                   const Filter& filter) const {
    const Query<D> question(state_, moment_, "raycast_all");
    if (!question.allowed() || !question.check(fault_of(ray))) return question.error();
    const UnitRay<D> unit = unit_ray(ray);
    const BodySearch<D> search(*state_, moment_, filter);
    out.clear();
    search.along({unit.origin, unit.direction, {}, unit.limit}, [&](std::uint32_t body, const ShapeAt<D>& shape) {
        for_each_crossing<D>(unit, shape, [&](const RayCrossing<D>& crossing) {
            if (!crossing.inside || !filter.skip_inside) out.push_back(search.on_body(crossing, body));
        });
        return unit.limit;
    });
    const auto key = [](const OnBody<RayCrossing<D>>& c) {
        return std::tie(c.distance, c.body, c.part, c.element, c.exit_distance);
    };
    std::sort(out.begin(), out.end(), [&](auto& p, auto& q) { return key(p) < key(q); });
    return {};
}

template <int D>
Result<> WorldView<D>::overlap(const Placed<D>& shape, std::vector<Body>& out, const Filter& filter) const {
    const Query<D> question(state_, moment_, "overlap");
    if (!question.allowed() || !question.check(fault_of(shape))) return question.error();
    const ShapeAt<D> probe = at(shape);
    BodySearch<D>(*state_, moment_, filter)
        .collect(bounds_of(probe.shape, probe.frame), out,
                 [&](const ShapeAt<D>& other) { return shapes_within(probe, other, 0); });
    return {};
}

template <int D>
Result<> WorldView<D>::overlap_box(const Aabb<D>& box, std::vector<Body>& out, const Filter& filter) const {
    const Query<D> question(state_, moment_, "overlap_box");
    const Bounds<D> bounds = widen(box);
    if (!question.allowed() || !question.require(is_finite(box.min) && is_finite(box.max), "the box is not finite") ||
        !question.require(highest(bounds.min, bounds.max) == bounds.max, "the box's min is above its max"))
        return question.error();
    BodySearch<D>(*state_, moment_, filter).collect(bounds, out, [&](const ShapeAt<D>& other) {
        return meets_box(other, bounds);
    });
    return {};
}

template <int D>
Result<> WorldView<D>::overlap_point(Vec<D> point, std::vector<Body>& out, const Filter& filter) const {
    const Query<D> question(state_, moment_, "overlap_point");
    if (!question.allowed() || !question.require(is_finite(point), "the point is not finite")) return question.error();
    const Bounds<D> bounds{widen(point), widen(point)};
    BodySearch<D>(*state_, moment_, filter).collect(bounds, out, [&](const ShapeAt<D>& other) {
        return meets_box(other, bounds);
    });
    return {};
}

template <int D>
Result<> WorldView<D>::overlap_contacts(const Placed<D>& shape, float margin, std::vector<OnBody<Contact<D>>>& out,
                                        const Filter& filter) const {
    const Query<D> question(state_, moment_, "overlap_contacts");
    if (!question.allowed() || !question.check(fault_of(shape)) ||
        !question.require(margin >= 0 && is_finite(margin), "the margin is negative or not finite"))
        return question.error();
    const ShapeAt<D> probe = at(shape);
    const BodySearch<D> search(*state_, moment_, filter);
    out.clear();
    search.around(
        bounds_of(probe.shape, probe.frame).grown(widen(margin)), [&](std::uint32_t body, const ShapeAt<D>& other) {
            for_each_contact(probe, other, widen(margin),
                             [&](const Contact<D>& contact) { out.push_back(search.on_body(contact, body)); });
        });
    // The pieces of one element share a name, so their places tell them apart.
    const auto key = [](const OnBody<Contact<D>>& c) {
        return std::tuple(c.body, c.piece_b.part, c.piece_b.element, c.piece_a.part, c.piece_a.element, c.distance,
                          c.point_b.x, c.point_b.y, c.point_b[D - 1], c.normal.x, c.normal.y, c.normal[D - 1]);
    };
    std::sort(out.begin(), out.end(), [&](auto& p, auto& q) { return key(p) < key(q); });
    return {};
}

template <int D>
Result<> WorldView<D>::triangles(const Aabb<D>& box, std::vector<OnBody<Face<D>>>& out, const Filter& filter,
                                 int segments) const {
    const Query<D> question(state_, moment_, "triangles");
    const TriangleOptions<D> options{box, segments};
    if (!question.allowed() || !question.check(fault_of(options))) return question.error();
    const BodySearch<D> search(*state_, moment_, filter);
    Array<OnBody<Face<D>>> found;
    search.around(widen(box), [&](std::uint32_t body, const ShapeAt<D>& at) {
        tessellate(at.shape, at.frame, options,
                   [&](const Face<D>& face) { found.push_back(search.on_body(face, body)); });
    });
    Array<std::pair<Body, std::size_t>> order(found.size());
    for (std::size_t i = 0; i < found.size(); ++i) order[i] = {found[i].body, i};
    std::sort(order.begin(), order.end());
    out.clear();
    for (const auto& [body, place] : order) out.push_back(found[place]);
    return {};
}

template <int D>
Result<OnBody<Contact<D>>> WorldView<D>::nearest(const Placed<D>& shape, float max_distance,
                                                 const Filter& filter) const {
    const Query<D> question(state_, moment_, "nearest");
    if (!question.allowed() || !question.check(fault_of(shape)) || !question.check(fault_of_distance(max_distance)))
        return question.error();
    const ShapeAt<D> probe = at(shape);
    const double within = min_of(widen(max_distance), widen(unlimited));
    const BodySearch<D> search(*state_, moment_, filter);
    typename BodySearch<D>::template Least<Contact<D>, &Contact<D>::distance> least(within);
    search.outward_from(bounds_of(probe.shape, probe.frame), within, [&](std::uint32_t body, const ShapeAt<D>& other) {
        return least.consider(search, body, [&](double limit, Contact<D>& contact) {
            return find_contact(probe, other, limit, contact);
        });
    });
    return least.answer(search);
}

template <int D>
Result<OnBody<ClosestPoint<D>>> WorldView<D>::closest_point(Vec<D> point, float max_distance,
                                                            const Filter& filter) const {
    const Query<D> question(state_, moment_, "closest_point");
    if (!question.allowed() || !question.require(is_finite(point), "the point is not finite") ||
        !question.check(fault_of_distance(max_distance)))
        return question.error();
    const double within = min_of(widen(max_distance), widen(unlimited));
    const BodySearch<D> search(*state_, moment_, filter);
    typename BodySearch<D>::template Least<ClosestPoint<D>, &ClosestPoint<D>::distance> least(within);
    search.outward_from({widen(point), widen(point)}, within, [&](std::uint32_t body, const ShapeAt<D>& other) {
        return least.consider(search, body, [&](double limit, ClosestPoint<D>& closest) {
            return find_closest_point(other, widen(point), limit, closest);
        });
    });
    return least.answer(search);
}

template <int D>
std::vector<OnBody<RayCrossing<D>>> WorldView<D>::raycast_all(const Ray<D>& ray, const Filter& filter) const {
    std::vector<OnBody<RayCrossing<D>>> out;
    raycast_all(ray, out, filter);
    return out;
}

template <int D>
std::vector<Body> WorldView<D>::overlap(const Placed<D>& shape, const Filter& filter) const {
    std::vector<Body> out;
    overlap(shape, out, filter);
    return out;
}

template <int D>
std::vector<Body> WorldView<D>::overlap_box(const Aabb<D>& box, const Filter& filter) const {
    std::vector<Body> out;
    overlap_box(box, out, filter);
    return out;
}

template <int D>
std::vector<Body> WorldView<D>::overlap_point(Vec<D> point, const Filter& filter) const {
    std::vector<Body> out;
    overlap_point(point, out, filter);
    return out;
}

template <int D>
std::vector<OnBody<Contact<D>>> WorldView<D>::overlap_contacts(const Placed<D>& shape, float margin,
                                                               const Filter& filter) const {
    std::vector<OnBody<Contact<D>>> out;
    overlap_contacts(shape, margin, out, filter);
    return out;
}

template class WorldView<2>;
template class WorldView<3>;

}  // namespace graze
