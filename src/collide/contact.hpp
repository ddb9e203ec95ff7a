// The deepest, or else the closest, pair of pieces.
#pragma once

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "collide/pairs.hpp"
#include "collide/rounding.hpp"

namespace graze::detail {

// Keeps the best of the pairs that it is shown, whatever their order.
template <int D>
struct NearestPair {
    double within;
    bool found = false;
    Convex<D> a, b;
    Gap<D> gap;

    explicit NearestPair(double limit) : within(limit) {}

    void keep_if_nearer(const Convex<D>& of_a, const Convex<D>& of_b, const Gap<D>& between) {
        if (between.distance > within) return;
        if (found && between.distance == within && !comes_before(of_a, of_b, a, b)) return;
        found = true, a = of_a, b = of_b, gap = between, within = between.distance;
    }

    // Returns the limit for the rest of a search by distance.
    double measure(const Convex<D>& of_a, const Convex<D>& of_b) {
        Gap<D> between;
        if (find_gap(of_a, of_b, within, between)) keep_if_nearer(of_a, of_b, between);
        return search_limit();
    }
    double search_limit() const { return max_of(within, 0.0); }
};

// The inside of a solid mesh counts.
template <int D>
NearestPair<D> nearest_pair(const ShapeAt<D>& a, const ShapeAt<D>& b, double within);

// The shape's piece is `a`, and the point `b`. Only the surface of a solid mesh counts.
template <int D>
NearestPair<D> nearest_piece(const ShapeAt<D>& at, const DVec<D>& point, double within);

// narrow(), for a vector that floats are known to hold.
template <int D>
GRAZE_INLINE Vec<D> to_floats(const DVec<D>& v) {
    if constexpr (D == 2)
        return {static_cast<float>(v[0]), static_cast<float>(v[1])};
    else
        return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
}

template <int D>
GRAZE_INLINE Contact<D> contact_of(const Piece& a, const Piece& b, const Gap<D>& gap) {
    GRAZE_ASSERT(is_unit_or_zero(gap.normal));
    const DVec<D> point_b = gap.point_b();
    // One check of them all is quicker than saturating each.
    if (max_of(largest_component(gap.point_a), largest_component(point_b)) < 1e37) [[likely]]
        return {
            static_cast<float>(gap.distance), to_floats(gap.normal), to_floats(gap.point_a), to_floats(point_b), a, b};
    return {narrow(gap.distance), narrow(gap.normal), narrow(gap.point_a), narrow(point_b), a, b};
}

template <int D>
Relation find_relation(const ShapeAt<D>& a, const ShapeAt<D>& b);

}  // namespace graze::detail
