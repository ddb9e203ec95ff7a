#include "convex/cast.hpp"

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "convex/approach.hpp"
#include "convex/core.hpp"
#include "convex/landing.hpp"

namespace graze::detail {

namespace {

// Whether pieces that meet on the way are flat, and change sides.
template <int D>
bool passes_through(const Convex<D>& a, const DVec<D>& translation, const Convex<D>& b, double tolerance,
                    DVec<D>& normal) {
    if (a.radius + b.radius + inner_radius_of(a) + inner_radius_of(b) > 2 * tolerance) return false;
    if (!find_flat_normal(a, b, 4 * tolerance, normal)) return false;
    if (dot(normal, translation) < 0) normal = -normal;
    return separation(a, b, normal) > tolerance;
}

}  // namespace

template <int D>
bool cast(const Convex<D>& a, const DVec<D>& translation, const Convex<D>& b, double margin, double limit,
          Touch<D>& touch) {
    GRAZE_ASSERT(margin >= 0 && is_finite(translation));
    if constexpr (D == 3)
        if (const Verdict face = cast_onto_triangle(a, translation, b, margin, 0, limit, touch);
            face != Verdict::undecided)
            return face == Verdict::found;
    Approach<D> approach(a, translation, b);
    if (!approach.start(margin, limit)) return false;
    if (!approach.close_in(margin, 0x1p-34 * (margin + min_of(a.radius, b.radius)), limit)) return false;
    touch = approach.touch(margin);
    GRAZE_ASSERT(touch.fraction >= 0 && is_unit_or_zero(touch.normal));
    return true;
}

template <int D>
Press cast_pressing(const Convex<D>& a, const DVec<D>& translation, const Convex<D>& b, double tolerance, double limit,
                    Touch<D>& touch) {
    GRAZE_ASSERT(tolerance >= 0 && is_finite(translation));
    if constexpr (D == 3) {
        const Verdict face = cast_onto_triangle(a, translation, b, 0, max_of(tolerance, 1e-100), limit, touch);
        if (face != Verdict::undecided) return face == Verdict::found ? Press::hit : Press::none;
    }
    Approach<D> approach(a, translation, b);
    if (!approach.start(tolerance, limit)) return Press::none;
    tolerance = max_of(tolerance, 8 * approach.noise());
    // Things thinner than the tolerance can still be run into.
    const double thickness = a.radius + b.radius + inner_radius_of(a) + inner_radius_of(b);
    const double depth = thickness > 16 * approach.noise() ? min_of(tolerance, thickness / 2) : tolerance;
    if (approach.gap.distance < -depth) {
        touch = approach.touch(0);
        return Press::overlap;
    }
    const bool starts_in_touch = approach.fraction == 0 && approach.gap.distance <= depth;
    if (!starts_in_touch && !approach.close_in(0, 0, limit)) return Press::none;
    Touch<D> first = approach.touch(0);

    // Following the path for no more than its own length keeps a slide that is tilted by rounding from ever pressing.
    const double radii = a.radius + b.radius;
    const bool presses =
        (!starts_in_touch && surely_presses(radii, translation, dot(translation, approach.gap.normal), depth)) ||
        approach.close_in(-1.125 * depth, 0.125 * depth, first.fraction + 1);
    if (!presses && !passes_through(a, translation, b, depth, first.normal)) return Press::none;
    GRAZE_ASSERT(first.fraction >= 0 && is_unit_or_zero(first.normal));
    touch = first;
    return Press::hit;
}

template bool cast(const Convex<2>&, const DVec2&, const Convex<2>&, double, double, Touch<2>&);
template bool cast(const Convex<3>&, const DVec3&, const Convex<3>&, double, double, Touch<3>&);
template Press cast_pressing(const Convex<2>&, const DVec2&, const Convex<2>&, double, double, Touch<2>&);
template Press cast_pressing(const Convex<3>&, const DVec3&, const Convex<3>&, double, double, Touch<3>&);

}  // namespace graze::detail
