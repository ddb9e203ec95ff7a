// The public shape queries without their checks, for the world: inputs are valid and the float mode is set.
#pragma once

#include <vector>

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
const char* fault_of(const Placed<D>& placed);
template <int D>
const char* fault_of(const Ray<D>& ray);

template <int D>
UnitRay<D> unit_ray(const Ray<D>& ray);

// Offers at least the pairs of pieces that come within `margin` while `a` moves by up to `limit` times `translation`
// (which may be zero), in no set order. `visit` returns the limit from now on, or a negative number to stop.
template <int D>
void for_each_piece_pair(const ShapeAt<D>& a, const DVec<D>& translation, const ShapeAt<D>& b, double margin,
                         double limit, FunctionRef<double(const Convex<D>&, const Convex<D>&)> visit);

// The same for shapes that both move and turn. The pieces are offered as they are at fraction 0.
template <int D>
void for_each_piece_pair(const ShapeAt<D>& a, const RigidMove<D>& move_a, const ShapeAt<D>& b,
                         const RigidMove<D>& move_b, double margin, double limit,
                         FunctionRef<double(const Convex<D>&, const Convex<D>&)> visit);

// Whether the shapes are within `margin` (0 or more). The inside of a solid mesh counts, here and below.
template <int D>
bool shapes_within(const ShapeAt<D>& a, const ShapeAt<D>& b, double margin);

// In each of these a true answer does not depend on the limit given, and no answer depends on the order of a tree.
template <int D>
bool find_contact(const ShapeAt<D>& a, const ShapeAt<D>& b, double within, Contact<D>& contact);
template <int D>
bool find_closest_point(const ShapeAt<D>& shape, const DVec<D>& point, double within, ClosestPoint<D>& closest);
template <int D>
bool find_ray_hit(const UnitRay<D>& ray, const ShapeAt<D>& target, RayHit<D>& hit);
template <int D>
bool ray_hits(const UnitRay<D>& ray, const ShapeAt<D>& target);
template <int D>
bool find_sweep_hit(const ShapeAt<D>& a, const DVec<D>& translation, const ShapeAt<D>& b, double limit,
                    SweepHit<D>& hit);
template <int D>
bool find_impact(const ShapeAt<D>& a, const RigidMove<D>& move_a, const ShapeAt<D>& b, const RigidMove<D>& move_b,
                 double limit, SweepHit<D>& hit);

// Offers the ray's crossings of one shape, nearest first, without allocating.
template <int D>
void for_each_crossing(const UnitRay<D>& ray, const ShapeAt<D>& target, FunctionRef<void(const RayCrossing<D>&)> visit);

}  // namespace graze::detail
