// The queries of a world. Each walks the trees, and puts the bodies that it finds to collide/.
#include <tuple>

#include "base/min_max.hpp"
#include "collide/placed.hpp"
#include "world/api/body_search.hpp"
#include "world/api/call.hpp"

namespace graze {

using namespace detail;

namespace {

// With room for the rounding error that a sweep counts as a touch.
template <int D>
Bounds<D> reach_of_query(const Bounds<D>& box) {
    return box.grown(1e-6 * max_of(largest_component(box.min), largest_component(box.max)));
}

// The checks of a query, of the present or of the past.
template <int D>
class Query : public Question<D> {
public:
    Query(WorldState<D>* world, const PastMoment<D>& moment, const char* name)
        : Question<D>(world, name), world_(world), moment_(moment) {}

    bool allowed() const { return Question<D>::allowed() && this->check(world_->fault_of(moment_)); }

private:
    const WorldState<D>* world_;
    const PastMoment<D>& moment_;
};

const char* fault_of_distance(float max_distance) {
    return max_distance >= 0 ? nullptr : "the maximum distance must not be negative";
}

}  // namespace

template <int D>
Result<OnBody<RayHit<D>>> WorldView<D>::raycast(const Ray<D>& ray, const Filter& filter) const {
    const Query<D> question(state_, moment_, "raycast");
    if (!question.allowed() || !question.check(fault_of(ray))) return question.error();
    return BodySearch<D>(*state_, moment_, filter).closest_hit(unit_ray(ray));
}

template <int D>
Result<> WorldView<D>::raycast_batch(List<Ray<D>> rays, std::span<Result<OnBody<RayHit<D>>>> hits,
                                     const Filter& filter) const {
    const Query<D> question(state_, moment_, "raycast_batch");
    if (!question.allowed() || !question.require(rays.size() == hits.size(), "the two lists differ in length"))
        return question.error();
    const BodySearch<D> search(*state_, moment_, filter);
    std::atomic<const char*> any_fault = nullptr;
    // A game's predicate is called on no thread but its own.
    const Split split = filter.accept ? Split{rays.size(), 1} : state_->workers.split(rays.size(), 64);
    state_->workers.run(split, [&](const Chunk& chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const char* fault = fault_of(rays[i]);
            hits[i] = fault ? Error{fault} : search.closest_hit(unit_ray(rays[i]));
            if (fault) any_fault = fault;
        }
    });
    if (!question.require(!any_fault, "a ray was refused: its hit says why")) return question.error();
    return {};
}

template <int D>
bool WorldView<D>::raycast_any(const Ray<D>& ray, const Filter& filter) const {
    const Query<D> question(state_, moment_, "raycast_any");
    if (!question.allowed() || !question.check(fault_of(ray))) return false;
    const UnitRay<D> unit = unit_ray(ray);
    bool hits = false;
    BodySearch<D>(*state_, moment_, filter)
        .along({unit.origin, unit.direction, {}, unit.limit}, [&](std::uint32_t, const ShapeAt<D>& shape) {
            hits = ray_hits(unit, shape);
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
        for_each_crossing<D>(unit, shape,
                             [&](const RayCrossing<D>& crossing) { out.push_back(search.on_body(crossing, body)); });
        return unit.limit;
    });
    const auto key = [](const OnBody<RayCrossing<D>>& c) {
        return std::tie(c.distance, c.body, c.part, c.element, c.exit_distance);
    };
    std::sort(out.begin(), out.end(), [&](auto& p, auto& q) { return key(p) < key(q); });
    return {};
}

template <int D>
Result<OnBody<SweepHit<D>>> WorldView<D>::sweep(const Placed<D>& shape, Vec<D> translation,
                                                const Filter& filter) const {
    const Query<D> question(state_, moment_, "sweep");
    if (!question.allowed() || !question.check(fault_of(shape)) ||
        !question.require(is_finite(translation), "the translation is not finite"))
        return question.error();
    const ShapeAt<D> mover = at(shape);
    const Bounds<D> box = reach_of_query(bounds_of(mover.shape, mover.frame));
    const BodySearch<D> search(*state_, moment_, filter);
    return search.template least<SweepHit<D>>(
        &SweepHit<D>::fraction, 1,
        [&](const ShapeAt<D>& other, double limit, SweepHit<D>& hit) {
            return find_sweep_hit(mover, widen(translation), other, limit, hit);
        },
        [&](auto visit) {
            search.along({box.center(), widen(translation), box.half(), 1}, visit);
        });
}

template <int D>
Result<OnBody<SweepHit<D>>> WorldView<D>::time_of_impact(const Placed<D>& shape, const Move<D>& move,
                                                         const Filter& filter) const {
    const Query<D> question(state_, moment_, "time_of_impact");
    if (!question.allowed() || !question.check(fault_of(shape)) ||
        !question.require(is_finite(move.translation) && is_finite(move.turn), "the move is not finite") ||
        !question.require(is_zero(widen(move.turn)) || !has_plane(shape.shape), "a plane cannot spin"))
        return question.error();
    const ShapeAt<D> mover = at(shape);
    const RigidMove<D> rigid{mover.frame.origin, widen(move.translation), widen(move.turn)};
    const Bounds<D> box = reach_of_query(Bounds<D>::around(mover.frame.origin, splat<D>(outer_radius(mover.shape))));
    const BodySearch<D> search(*state_, moment_, filter);
    return search.template least<SweepHit<D>>(
        &SweepHit<D>::fraction, 1,
        [&](const ShapeAt<D>& other, double limit, SweepHit<D>& hit) {
            const auto find = [&](double until) {
                return find_impact<D>(mover, rigid, other, {other.frame.origin, {}, {}}, until, hit);
            };
            // The last bits of a hit depend on the limit, and that on the order of the trees, which a rollback changes.
            return find(limit) && (limit == 1 || find(1));
        },
        [&](auto visit) {
            search.along({box.center(), rigid.translation, box.half(), 1}, visit);
        });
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
Result<OnBody<Contact<D>>> WorldView<D>::nearest(const Placed<D>& shape, float max_distance,
                                                 const Filter& filter) const {
    const Query<D> question(state_, moment_, "nearest");
    if (!question.allowed() || !question.check(fault_of(shape)) || !question.check(fault_of_distance(max_distance)))
        return question.error();
    const ShapeAt<D> probe = at(shape);
    const double within = min_of(widen(max_distance), widen(unlimited));
    const BodySearch<D> search(*state_, moment_, filter);
    return search.template least<Contact<D>>(
        &Contact<D>::distance, within,
        [&](const ShapeAt<D>& other, double limit, Contact<D>& contact) {
            return find_contact(probe, other, limit, contact);
        },
        [&](auto visit) { search.outward_from(bounds_of(probe.shape, probe.frame), within, visit); });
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
    return search.template least<ClosestPoint<D>>(
        &ClosestPoint<D>::distance, within,
        [&](const ShapeAt<D>& other, double limit, ClosestPoint<D>& closest) {
            return find_closest_point(other, widen(point), limit, closest);
        },
        [&](auto visit) {
            search.outward_from({widen(point), widen(point)}, within, visit);
        });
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

template class WorldView<2>;
template class WorldView<3>;

}  // namespace graze
