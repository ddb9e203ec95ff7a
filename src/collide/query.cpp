// The public queries: each checks its input and hands it on.
#include "graze/query.hpp"

#include "base/float_mode.hpp"
#include "base/min_max.hpp"
#include "collide/contact.hpp"
#include "collide/exact_relation.hpp"
#include "collide/manifolds.hpp"
#include "collide/placed.hpp"

namespace graze {

using namespace detail;

namespace {

template <int D>
GRAZE_INLINE Convex<D> piece_of(const Placed<D>& placed) {
    return only_piece_in(placed.shape, [&] { return frame_of<D>(placed.position, placed.rotation); });
}

template <class First, class... Rest>
GRAZE_INLINE const char* first_fault(const First& first, const Rest&... rest) {
    const char* fault = fault_of(first);
    if constexpr (sizeof...(rest) > 0) return fault ? fault : first_fault(rest...);
    return fault;
}

template <int D>
const char* fault_with_margin(const Placed<D>& a, const Placed<D>& b, float margin) {
    if (const char* fault = first_fault(a, b)) return fault;
    return margin >= 0 && is_finite(margin) ? nullptr : "the margin is negative or not finite";
}

template <int D>
const char* fault_with_point(const Placed<D>& shape, Vec<D> point) {
    return is_finite(point) ? first_fault(shape) : "the point is not finite";
}

constexpr Error unbounded{"the overlap of two planes has no bound"};

template <int D>
GRAZE_INLINE bool is_unbounded(const Placed<D>& a, const Placed<D>& b, float distance) {
    return distance == -unlimited && has_plane(a.shape) && has_plane(b.shape);
}

template <int D>
Result<Relation> checked_relation(const Placed<D>& a, const Placed<D>& b) {
    const StandardFloatMode mode;
    if (const char* fault = first_fault(a, b)) return Error{fault};
    const std::optional<Relation> exact = exact_relation(a, b);
    const Relation found = exact ? *exact : find_relation(at(a), at(b));
    if (found == Relation::separate) return {};
    return found;
}

Result<bool> unless_separate(const Result<Relation>& found) {
    if (found.error()) return Error{found.error()};
    return found ? Result<bool>(true) : Result<bool>();
}

template <int D>
Result<Manifold<D>> checked_manifold(const Placed<D>& a, const Placed<D>& b, float margin) {
    const StandardFloatMode mode;
    if (const char* fault = fault_with_margin(a, b, margin)) return Error{fault};
    Manifold<D> found;
    if (!find_manifold(at(a), at(b), widen(margin), found)) return {};
    if (is_unbounded(a, b, found.points[0].distance)) return unbounded;
    return found;
}

template <int D>
Result<> checked_manifolds(const Placed<D>& a, const Placed<D>& b, std::vector<Manifold<D>>& out, float margin) {
    const StandardFloatMode mode;
    if (const char* fault = fault_with_margin(a, b, margin)) return Error{fault};
    if (has_plane(a.shape) && has_plane(b.shape))
        if (const char* fault = checked_contact(a, b, margin).error()) return Error{fault};
    find_manifolds(at(a), at(b), widen(margin), out);
    return {};
}

template <int D>
Result<Piece> checked_contains(const Placed<D>& shape, Vec<D> point) {
    const StandardFloatMode mode;
    if (const char* fault = fault_with_point(shape, point)) return Error{fault};
    Piece holder;
    if (!find_holder(at(shape), widen(point), holder)) return {};
    return holder;
}

template <int D>
Result<ClosestPoint<D>> checked_closest_point(const Placed<D>& shape, Vec<D> point) {
    const StandardFloatMode mode;
    if (const char* fault = fault_with_point(shape, point)) return Error{fault};
    ClosestPoint<D> closest;
    if (!find_closest_point(at(shape), widen(point), infinity, closest)) return {};
    return closest;
}

template <int D>
Result<> checked_raycast_all(const Ray<D>& ray, const Placed<D>& target, std::vector<RayCrossing<D>>& out) {
    const StandardFloatMode mode;
    if (const char* fault = first_fault(ray, target)) return Error{fault};
    out.clear();
    for_each_crossing(unit_ray(ray), at(target), [&](const RayCrossing<D>& crossing) { out.push_back(crossing); });
    return {};
}

template <int D>
Result<SweepHit<D>> checked_sweep(const Placed<D>& a, Vec<D> translation, const Placed<D>& b) {
    const StandardFloatMode mode;
    if (const char* fault = first_fault(a, Move<D>{translation}, b)) return Error{fault};
    SweepHit<D> hit;
    if (!find_sweep_hit(at(a), widen(translation), at(b), 1, hit)) return {};
    return hit;
}

template <int D>
Result<SweepHit<D>> checked_impact(const Placed<D>& a, const Move<D>& move_a, const Placed<D>& b,
                                   const Move<D>& move_b) {
    const StandardFloatMode mode;
    if (const char* fault = first_fault(a, move_a, b, move_b)) return Error{fault};
    const auto rigid = [](const Placed<D>& placed, const Move<D>& move) {
        return RigidMove<D>{widen(placed.position), widen(move.translation), widen(move.turn)};
    };
    SweepHit<D> hit;
    if (!find_impact(at(a), rigid(a, move_a), at(b), rigid(b, move_b), 1, hit)) return {};
    return hit;
}

}  // namespace

template <int D>
Result<Contact<D>> detail::checked_contact(const Placed<D>& a, const Placed<D>& b, float max_distance) {
    if (const char* fault = first_fault(a, b)) return Error{fault};
    if (std::isnan(max_distance)) return Error{"max_distance is not a number"};
    const double within = max_distance >= unlimited ? infinity : widen(max_of(max_distance, -unlimited));
    if (a.shape.kind() < ShapeKind::plane && b.shape.kind() < ShapeKind::plane) {
        const Convex<D> of_a = piece_of(a), of_b = piece_of(b);
        Gap<D> gap;
        if (!find_gap(of_a, of_b, past(within), gap) || !is_within(gap.distance, within)) return {};
        return contact_of(of_a.piece, of_b.piece, gap);
    }
    Contact<D> found;
    if (!find_contact(at(a), at(b), within, found)) return {};
    if (is_unbounded(a, b, found.distance)) return unbounded;
    return found;
}
template Result<Contact<3>> detail::checked_contact(const Placed3&, const Placed3&, float);

Result<bool> touches(const Placed2& a, const Placed2& b) {
    return unless_separate(checked_relation(a, b));
}
Result<bool> touches(const Placed3& a, const Placed3& b) {
    return unless_separate(checked_relation(a, b));
}

Result<Relation> relation(const Placed2& a, const Placed2& b) {
    return checked_relation(a, b);
}
Result<Relation> relation(const Placed3& a, const Placed3& b) {
    return checked_relation(a, b);
}

Result<Contact<2>> contact(const Placed2& a, const Placed2& b, float max_distance) {
    const StandardFloatMode mode;
    return checked_contact(a, b, max_distance);
}
Result<Contact<3>> contact(const Placed3& a, const Placed3& b, float max_distance) {
    const StandardFloatMode mode;
    if (a.shape.kind() == ShapeKind::box && b.shape.kind() == ShapeKind::box) [[likely]]
        return GRAZE_DISPATCH(box_contact(a, b, max_distance));
    return checked_contact(a, b, max_distance);
}

Result<Manifold<2>> manifold(const Placed2& a, const Placed2& b, float margin) {
    return checked_manifold(a, b, margin);
}
Result<Manifold<3>> manifold(const Placed3& a, const Placed3& b, float margin) {
    return checked_manifold(a, b, margin);
}

Result<> manifolds(const Placed2& a, const Placed2& b, std::vector<Manifold<2>>& out, float margin) {
    return checked_manifolds(a, b, out, margin);
}
Result<> manifolds(const Placed3& a, const Placed3& b, std::vector<Manifold<3>>& out, float margin) {
    return checked_manifolds(a, b, out, margin);
}

Result<Piece> contains(const Placed2& shape, Vec2 point) {
    return checked_contains(shape, point);
}
Result<Piece> contains(const Placed3& shape, Vec3 point) {
    return checked_contains(shape, point);
}

Result<ClosestPoint<2>> closest_point(const Placed2& shape, Vec2 point) {
    return checked_closest_point(shape, point);
}
Result<ClosestPoint<3>> closest_point(const Placed3& shape, Vec3 point) {
    return checked_closest_point(shape, point);
}

Result<> raycast_all(const Ray2& ray, const Placed2& target, std::vector<RayCrossing<2>>& out) {
    return checked_raycast_all(ray, target, out);
}
Result<> raycast_all(const Ray3& ray, const Placed3& target, std::vector<RayCrossing<3>>& out) {
    return checked_raycast_all(ray, target, out);
}

Result<SweepHit<2>> sweep(const Placed2& a, Vec2 translation, const Placed2& b) {
    return checked_sweep(a, translation, b);
}
Result<SweepHit<3>> sweep(const Placed3& a, Vec3 translation, const Placed3& b) {
    return checked_sweep(a, translation, b);
}

Result<SweepHit<2>> time_of_impact(const Placed2& a, const Move<2>& move_a, const Placed2& b, const Move<2>& move_b) {
    return checked_impact(a, move_a, b, move_b);
}
Result<SweepHit<3>> time_of_impact(const Placed3& a, const Move<3>& move_a, const Placed3& b, const Move<3>& move_b) {
    return checked_impact(a, move_a, b, move_b);
}

}  // namespace graze
