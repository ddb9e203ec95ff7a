#include "graze/classic.hpp"

#include "base/float_mode.hpp"
#include "collide/exact_relation.hpp"
#include "math/bounds.hpp"
#include "math/exact_sum.hpp"

namespace graze {

using detail::StandardFloatMode;
using detail::widen;

namespace {

template <int D>
Relation relation_of_boxes(const Aabb<D>& a, const Aabb<D>& b) {
    const StandardFloatMode mode;
    if (!detail::overlaps(a, b)) return Relation::separate;
    for (int i = 0; i < D; ++i)
        if (a.min[i] == b.max[i] || b.min[i] == a.max[i]) return Relation::touching;
    return Relation::overlapping;
}

template <int D>
Vec<D> point_between(const Ball<D>& a, const Ball<D>& b) {
    const StandardFloatMode mode;
    const double r = widen(a.radius), s = widen(b.radius);
    if (r + s == 0) return narrow((widen(a.center) + widen(b.center)) * 0.5);
    return narrow((widen(a.center) * s + widen(b.center) * r) / (r + s));
}

}  // namespace

Relation relation(const Aabb2& a, const Aabb2& b) {
    return relation_of_boxes(a, b);
}
Relation relation(const Aabb3& a, const Aabb3& b) {
    return relation_of_boxes(a, b);
}

Relation relation(const Circle& a, const Circle& b) {
    const StandardFloatMode mode;
    return detail::exact_relation(a, b);
}
Relation relation(const Sphere& a, const Sphere& b) {
    const StandardFloatMode mode;
    return detail::exact_relation(a, b);
}

Vec2 collision_point(const Circle& a, const Circle& b) {
    return point_between(a, b);
}
Vec3 collision_point(const Sphere& a, const Sphere& b) {
    return point_between(a, b);
}

int octant(const Circle& a, const Circle& b) {
    const StandardFloatMode mode;
    detail::DVec2 from = widen(a.center), to = widen(b.center);
    // Quarter turns, which are exact, bring the direction into the first quadrant.
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
        if (to[0] > from[0] && to[1] >= from[1])
            return 2 * quadrant + (detail::sign_of_sum<4>({to[1], -from[1], -to[0], from[0]}) < 0 ? 1 : 2);
        from = {from[1], -from[0]};
        to = {to[1], -to[0]};
    }
    return 0;
}

}  // namespace graze
