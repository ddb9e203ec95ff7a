#include "collide/exact_relation.hpp"

#include "base/min_max.hpp"
#include "math/exact_sum.hpp"
#include "shape/pieces.hpp"

namespace graze::detail {
namespace {

Relation relation_of_gap(int sign) {
    if (sign == 0) return Relation::touching;
    return sign > 0 ? Relation::separate : Relation::overlapping;
}

// Three floats whose sum is the room between a point and an interval about `center`; negative inside it.
std::array<double, 3> room(float point, float center, float half) {
    return {widen(max_of(point, center)), -widen(min_of(point, center)), -widen(half)};
}

template <int D>
Relation box_box(const Placed<D>& a, const Placed<D>& b) {
    int widest = -1;
    for (int i = 0; i < D; ++i) {
        const auto [high, low, half] = room(a.position[i], b.position[i], ShapeAccess::data(b.shape).size[i]);
        widest = max_of(widest, sign_of_sum<4>({high, low, half, -widen(ShapeAccess::data(a.shape).size[i])}));
    }
    return relation_of_gap(widest);
}

template <int D>
Relation ball_box(const Placed<D>& ball, const Placed<D>& box) {
    const double radius = widen(ShapeAccess::data(ball.shape).radius);
    std::array<double, 6 * D + 1> terms{-radius * radius};
    auto next = terms.begin() + 1;
    bool inside = true;
    for (int i = 0; i < D; ++i) {
        const auto [x, y, z] = room(ball.position[i], box.position[i], ShapeAccess::data(box.shape).size[i]);
        const int side = sign_of_sum<3>({x, y, z});
        inside = inside && side < 0;
        if (side > 0)
            for (const double term : {x * x, y * y, z * z, 2 * x * y, 2 * x * z, 2 * y * z}) *next++ = term;
    }
    return inside ? Relation::overlapping : relation_of_gap(sign_of_sum(terms));
}

bool is_unrotated(float radians) {
    return radians == 0;
}
bool is_unrotated(const Quat& q) {
    return q.x == 0 && q.y == 0 && q.z == 0;
}

template <int D>
bool is_unrotated_box(const Placed<D>& placed) {
    return placed.shape.kind() == ShapeKind::box && is_unrotated(placed.rotation);
}

template <int D>
Ball<D> ball_of(const Placed<D>& placed) {
    return {placed.position, ShapeAccess::data(placed.shape).radius};
}

}  // namespace

template <int D>
Relation exact_relation(const Ball<D>& a, const Ball<D>& b) {
    const DVec<D> p = widen(a.center), q = widen(b.center);
    const double r = widen(a.radius), s = widen(b.radius);

    // Far tighter than the filter of the expanded sum when the two are far from the origin.
    const double apart = length_squared(q - p), reach = (r + s) * (r + s);
    if (std::abs(apart - reach) > (apart + reach) * 0x1p-49)
        return apart > reach ? Relation::separate : Relation::overlapping;

    std::array<double, 3 * D + 3> terms{-r * r, -2 * r * s, -s * s};
    auto next = terms.begin() + 3;
    for (int i = 0; i < D; ++i)
        for (const double term : {p[i] * p[i], -2 * p[i] * q[i], q[i] * q[i]}) *next++ = term;
    return relation_of_gap(sign_of_sum(terms));
}

template <int D>
std::optional<Relation> exact_relation(const Placed<D>& a, const Placed<D>& b) {
    const bool a_is_ball = a.shape.kind() == ShapeKind::ball, b_is_ball = b.shape.kind() == ShapeKind::ball;
    if (!(a_is_ball || is_unrotated_box(a)) || !(b_is_ball || is_unrotated_box(b))) return std::nullopt;
    if (a_is_ball) return b_is_ball ? exact_relation(ball_of(a), ball_of(b)) : ball_box(a, b);
    return b_is_ball ? ball_box(b, a) : box_box(a, b);
}

template Relation exact_relation(const Circle&, const Circle&);
template Relation exact_relation(const Sphere&, const Sphere&);
template std::optional<Relation> exact_relation(const Placed2&, const Placed2&);
template std::optional<Relation> exact_relation(const Placed3&, const Placed3&);

}  // namespace graze::detail
