// The public shape queries without their checks, for the world: inputs are valid and the float mode is set.
#pragma once

#include "base/min_max.hpp"
#include "collide/cover.hpp"
#include "convex/cast.hpp"
#include "convex/gap.hpp"
#include "shape/pieces.hpp"

namespace graze::detail {

template <int D>
struct ShapeAt {
    const Shape<D>& shape;
    Frame<D> frame;
};

template <int D>
struct UnitRay {
    DVec<D> origin, direction;
    double limit;
};

// Why these cannot be used, or null. The text is static, or lives as long as the shape.
template <int D>
GRAZE_INLINE const char* fault_of(const Placed<D>& placed) {
    return placed.shape ? fault_of_pose<D>(placed.position, placed.rotation) : placed.shape.error();
}
template <int D>
GRAZE_INLINE const char* fault_of(const Ray<D>& ray) {
    if (!is_finite(ray.origin)) return "the ray's origin is not finite";
    if (!is_finite(ray.direction)) return "the ray's direction is not finite";
    if (ray.direction == Vec<D>{}) return "the ray's direction is zero";
    return ray.max_distance >= 0 ? nullptr : "the ray's max_distance is negative or not a number";
}
template <int D>
GRAZE_INLINE const char* fault_of(const Move<D>& move) {
    if (!is_finite(move.translation)) return "the translation is not finite";
    return is_finite(move.turn) ? nullptr : "the turn is not finite";
}

template <int D>
GRAZE_INLINE UnitRay<D> unit_ray(const Ray<D>& ray) {
    const DVec<D> direction = widen(ray.direction);
    return {widen(ray.origin), direction / length(direction), widen(min_of(ray.max_distance, unlimited))};
}

// Offers at least the pairs of pieces that come within `margin` while both shapes move and turn, up to the fraction
// `limit`, in no set order and as they are at fraction 0. `visit` returns the limit from now on, or `stop_search`. A
// one-sided piece is paired only with those that start in front of it.
template <int D>
void for_each_piece_pair(const ShapeAt<D>& a, const RigidMove<D>& move_a, const ShapeAt<D>& b,
                         const RigidMove<D>& move_b, double margin, double limit,
                         std::type_identity_t<FunctionRef<double(const Convex<D>&, const Convex<D>&)>> visit);

// The same while only `a` moves, by a `translation` that may be zero.
template <int D>
void for_each_piece_pair(const ShapeAt<D>& a, const DVec<D>& translation, const ShapeAt<D>& b, double margin,
                         double limit,
                         std::type_identity_t<FunctionRef<double(const Convex<D>&, const Convex<D>&)>> visit) {
    for_each_piece_pair<D>(a, RigidMove<D>{.translation = translation}, b, RigidMove<D>{}, margin, limit, visit);
}

// Whether the shapes are within `margin` (0 or more). The inside of a solid mesh counts, here and below.
template <int D>
bool shapes_within(const ShapeAt<D>& a, const ShapeAt<D>& b, double margin);

// The same for a box of any size, with no margin.
template <int D>
bool meets_box(const ShapeAt<D>& shape, const Bounds<D>& box);

// In each of these a true answer does not depend on the limit given, and no answer depends on the order of a tree.
template <int D>
bool find_contact(const ShapeAt<D>& a, const ShapeAt<D>& b, double within, Contact<D>& contact);
template <int D>
bool find_closest_point(const ShapeAt<D>& shape, const DVec<D>& point, double within, ClosestPoint<D>& closest);
// The piece that holds the point, surface included.
template <int D>
bool find_holder(const ShapeAt<D>& shape, const DVec<D>& point, Piece& holder);
template <int D>
bool find_ray_hit(const UnitRay<D>& ray, const ShapeAt<D>& target, RayHit<D>& hit);
template <int D>
bool ray_hits(const UnitRay<D>& ray, const ShapeAt<D>& target);
// With `scenery`, these two go on through the pieces that `a` starts in, and through those that carry on flush from a
// piece of the scenery that it is in.
template <int D>
bool find_sweep_hit(const ShapeAt<D>& a, const DVec<D>& translation, const ShapeAt<D>& b, double limit,
                    SweepHit<D>& hit, const PiecesNear<D>* scenery = nullptr);
template <int D>
bool find_impact(const ShapeAt<D>& a, const RigidMove<D>& move_a, const ShapeAt<D>& b, const RigidMove<D>& move_b,
                 double limit, SweepHit<D>& hit, const PiecesNear<D>* scenery = nullptr);

// Offers the ray's crossings of one shape, nearest first, without allocating.
template <int D>
void for_each_crossing(const UnitRay<D>& ray, const ShapeAt<D>& target,
                       std::type_identity_t<FunctionRef<void(const RayCrossing<D>&)>> visit);

// The first of those that the ray does not start inside.
template <int D>
bool find_next_entry(const UnitRay<D>& ray, const ShapeAt<D>& target, RayHit<D>& hit) {
    bool found = false;
    for_each_crossing(ray, target, [&](const RayCrossing<D>& crossing) {
        if (!found && !crossing.inside) found = true, hit = crossing;
    });
    return found;
}

}  // namespace graze::detail
