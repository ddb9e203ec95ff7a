// World's members that ask about geometry. Each walks the trees, and puts the bodies that it finds to collide/.
#include <tuple>

#include "world/checks.hpp"
#include "world/sets.hpp"

namespace graze {

using namespace detail;

namespace {

template <int D>
ShapeAt<D> placed(const Placed<D>& shape) {
    return {shape.shape, frame_of<D>(shape.position, shape.rotation)};
}

// With room for the rounding error that a sweep counts as a touch.
template <int D>
Bounds<D> reach_of_query(const Bounds<D>& box) {
    return box.grown(1e-6 * std::max(largest_component(box.min), largest_component(box.max)));
}

// The three trees, seen through a filter.
template <int D>
class Search {
public:
    Search(WorldState<D>& world, const Filter& filter) : world_(world), filter_(filter) { catch_up_trees(world); }

    // In each of these `visit` takes a body's index and its shape, and returns what the tree's own visitor would.

    template <class Visit>
    void along(BoxCast<D> cast, Visit visit) const {
        for (const BoxTree<D>* tree : trees())
            if (tree->size() != 0 && cast.limit >= 0)
                tree->cast(cast, filter_.layers.bits,
                           [&](std::uint32_t body) { return offer(body, cast.limit, visit); });
    }

    template <class Visit>
    void outward_from(const Bounds<D>& box, double limit, Visit visit) const {
        for (const BoxTree<D>* tree : trees())
            tree->nearest(round_outward(box), limit, filter_.layers.bits,
                          [&](std::uint32_t body) { return offer(body, limit, visit); });
    }

    // Fills `out` with the bodies near `box` for which `holds`.
    template <class Test>
    void collect(const Bounds<D>& box, std::vector<Body>& out, Test holds) const {
        out.clear();
        for_each_body_near(world_, box, filter_.layers.bits, [&](std::uint32_t body) {
            if (accepts(body) && holds(shape_of(body))) out.push_back(world_.bodies.handle(body));
        });
        std::sort(out.begin(), out.end());
    }

    template <class Answer>
    OnBody<Answer> on_body(const Answer& answer, std::uint32_t body) const {
        return {answer, world_.bodies.handle(body), world_.bodies.labels[body].user};
    }

    // The answer of the least measure. `find(shape, limit, answer)` asks one body; `walk(visit)` offers the bodies.
    template <class Answer, class Find, class Walk>
    Result<OnBody<Answer>> least(float Answer::*measure, double limit, Find find, Walk walk) const {
        Answer best;
        std::uint32_t best_body = no_index;
        walk([&](std::uint32_t body, const ShapeAt<D>& shape) {
            Answer answer;
            if (find(shape, limit, answer) &&
                (best_body == no_index || std::pair(answer.*measure, body) < std::pair(best.*measure, best_body))) {
                best = answer;
                best_body = body;
                // Whatever rounds to the same float may still win the tie.
                limit = std::min(limit, widen(best.*measure) + std::abs(widen(best.*measure)) * 0x1p-23 + 0x1p-149);
            }
            return std::max(limit, 0.0);
        });
        if (best_body == no_index) return {};
        return on_body(best, best_body);
    }

    Result<OnBody<RayHit<D>>> closest_hit(const UnitRay<D>& ray) const {
        return least<RayHit<D>>(
            &RayHit<D>::distance, ray.limit,
            [&](const ShapeAt<D>& shape, double limit, RayHit<D>& hit) {
                return find_ray_hit<D>({ray.origin, ray.direction, limit}, shape, hit);
            },
            [&](auto visit) {
                along({ray.origin, ray.direction, {}, ray.limit}, visit);
            });
    }

private:
    std::array<const BoxTree<D>*, 3> trees() const {
        return {&world_.trees.fixed, &world_.trees.idle, &world_.trees.moving};
    }
    ShapeAt<D> shape_of(std::uint32_t body) const {
        return {world_.collider(body).shape, world_.collider(body).frame()};
    }

    GRAZE_INLINE bool accepts(std::uint32_t body) const {
        const Collider<D>& collider = world_.collider(body);
        if (!filter_.layers.contains({collider.layer}) || (collider.trigger && !filter_.triggers)) return false;
        if (filter_.ignore.empty() && !filter_.accept) return true;
        const Body handle = world_.bodies.handle(body);
        return !filter_.ignore.contains(handle) && (!filter_.accept || filter_.accept(handle));
    }

    template <class Visit>
    GRAZE_INLINE double offer(std::uint32_t body, double& limit, Visit& visit) const {
        if (accepts(body)) limit = visit(body, shape_of(body));
        return limit;
    }

    const WorldState<D>& world_;
    const Filter& filter_;
};

const char* fault_of_distance(float max_distance) {
    return max_distance >= 0 ? nullptr : "the maximum distance must not be negative";
}

}  // namespace

template <int D>
Result<OnBody<RayHit<D>>> World<D>::raycast(const Ray<D>& ray, const Filter& filter) const {
    const Question<D> question(state_, "raycast");
    if (!question.allowed() || !question.check(fault_of(ray))) return question.error();
    return Search<D>(*state_, filter).closest_hit(unit_ray(ray));
}

template <int D>
Result<> World<D>::raycast(List<Ray<D>> rays, std::span<Result<OnBody<RayHit<D>>>> hits, const Filter& filter) const {
    const Question<D> question(state_, "raycast");
    if (!question.allowed() || !question.require(rays.size() == hits.size(), "the two lists differ in length"))
        return question.error();
    const Search<D> search(*state_, filter);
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
bool World<D>::raycast_any(const Ray<D>& ray, const Filter& filter) const {
    const Question<D> question(state_, "raycast_any");
    if (!question.allowed() || !question.check(fault_of(ray))) return false;
    const UnitRay<D> unit = unit_ray(ray);
    bool hits = false;
    Search<D>(*state_, filter)
        .along({unit.origin, unit.direction, {}, unit.limit}, [&](std::uint32_t, const ShapeAt<D>& shape) {
            hits = ray_hits(unit, shape);
            return hits ? -1 : unit.limit;
        });
    return hits;
}

template <int D>
Result<> World<D>::raycast_all(const Ray<D>& ray, std::vector<OnBody<RayCrossing<D>>>& out,
                               const Filter& filter) const {
    const Question<D> question(state_, "raycast_all");
    if (!question.allowed() || !question.check(fault_of(ray))) return question.error();
    const UnitRay<D> unit = unit_ray(ray);
    const Search<D> search(*state_, filter);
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
Result<OnBody<SweepHit<D>>> World<D>::sweep(const Placed<D>& shape, Vec<D> translation, const Filter& filter) const {
    const Question<D> question(state_, "sweep");
    if (!question.allowed() || !question.check(fault_of(shape)) ||
        !question.require(is_finite(translation), "the translation is not finite"))
        return question.error();
    const ShapeAt<D> mover = placed(shape);
    const Bounds<D> box = reach_of_query(bounds_of(mover.shape, mover.frame));
    const Search<D> search(*state_, filter);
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
Result<OnBody<SweepHit<D>>> World<D>::time_of_impact(const Placed<D>& shape, const Move<D>& move,
                                                     const Filter& filter) const {
    const Question<D> question(state_, "time_of_impact");
    if (!question.allowed() || !question.check(fault_of(shape)) ||
        !question.require(is_finite(move.translation) && is_finite(move.turn), "the move is not finite") ||
        !question.require(is_zero(widen(move.turn)) || !has_plane(shape.shape), "a plane cannot spin"))
        return question.error();
    const ShapeAt<D> mover = placed(shape);
    const RigidMove<D> rigid{mover.frame.origin, widen(move.translation), widen(move.turn)};
    const Bounds<D> box = reach_of_query(Bounds<D>::around(mover.frame.origin, splat<D>(outer_radius(mover.shape))));
    const Search<D> search(*state_, filter);
    return search.template least<SweepHit<D>>(
        &SweepHit<D>::fraction, 1,
        [&](const ShapeAt<D>& other, double limit, SweepHit<D>& hit) {
            return find_impact<D>(mover, rigid, other, {other.frame.origin, {}, {}}, limit, hit);
        },
        [&](auto visit) {
            search.along({box.center(), rigid.translation, box.half(), 1}, visit);
        });
}

template <int D>
Result<> World<D>::overlap(const Placed<D>& shape, std::vector<Body>& out, const Filter& filter) const {
    const Question<D> question(state_, "overlap");
    if (!question.allowed() || !question.check(fault_of(shape))) return question.error();
    const ShapeAt<D> probe = placed(shape);
    Search<D>(*state_, filter).collect(bounds_of(probe.shape, probe.frame), out, [&](const ShapeAt<D>& other) {
        return shapes_within(probe, other, 0);
    });
    return {};
}

template <int D>
Result<> World<D>::overlap_box(const Aabb<D>& box, std::vector<Body>& out, const Filter& filter) const {
    const Question<D> question(state_, "overlap_box");
    const Bounds<D> bounds = widen(box);
    if (!question.allowed() || !question.require(is_finite(box.min) && is_finite(box.max), "the box is not finite") ||
        !question.require(highest(bounds.min, bounds.max) == bounds.max, "the box's min is above its max"))
        return question.error();
    const Shape<D> shape = graze::box(narrow(bounds.half() * 2.0));
    const ShapeAt<D> probe{shape, {bounds.center(), Basis<D>::identity()}};
    Search<D>(*state_, filter).collect(bounds, out, [&](const ShapeAt<D>& other) {
        return shapes_within(probe, other, 0);
    });
    return {};
}

template <int D>
Result<> World<D>::overlap_point(Vec<D> point, std::vector<Body>& out, const Filter& filter) const {
    const Question<D> question(state_, "overlap_point");
    if (!question.allowed() || !question.require(is_finite(point), "the point is not finite")) return question.error();
    const Shape<D> shape = graze::box(Vec<D>{});
    const ShapeAt<D> probe{shape, {widen(point), Basis<D>::identity()}};
    Search<D>(*state_, filter).collect({widen(point), widen(point)}, out, [&](const ShapeAt<D>& other) {
        return shapes_within(probe, other, 0);
    });
    return {};
}

template <int D>
Result<OnBody<Contact<D>>> World<D>::nearest(const Placed<D>& shape, float max_distance, const Filter& filter) const {
    const Question<D> question(state_, "nearest");
    if (!question.allowed() || !question.check(fault_of(shape)) || !question.check(fault_of_distance(max_distance)))
        return question.error();
    const ShapeAt<D> probe = placed(shape);
    const double within = std::min(widen(max_distance), widen(unlimited));
    const Search<D> search(*state_, filter);
    return search.template least<Contact<D>>(
        &Contact<D>::distance, within,
        [&](const ShapeAt<D>& other, double limit, Contact<D>& contact) {
            return find_contact(probe, other, limit, contact);
        },
        [&](auto visit) { search.outward_from(bounds_of(probe.shape, probe.frame), within, visit); });
}

template <int D>
Result<OnBody<ClosestPoint<D>>> World<D>::closest_point(Vec<D> point, float max_distance, const Filter& filter) const {
    const Question<D> question(state_, "closest_point");
    if (!question.allowed() || !question.require(is_finite(point), "the point is not finite") ||
        !question.check(fault_of_distance(max_distance)))
        return question.error();
    const double within = std::min(widen(max_distance), widen(unlimited));
    const Search<D> search(*state_, filter);
    return search.template least<ClosestPoint<D>>(
        &ClosestPoint<D>::distance, within,
        [&](const ShapeAt<D>& other, double limit, ClosestPoint<D>& closest) {
            return find_closest_point(other, widen(point), limit, closest);
        },
        [&](auto visit) {
            search.outward_from({widen(point), widen(point)}, within, visit);
        });
}

template class World<2>;
template class World<3>;

}  // namespace graze
