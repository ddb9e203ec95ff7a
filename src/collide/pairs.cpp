// The shape with fewer pieces is walked, and each of its pieces is looked up in the other.
#include "collide/pairs.hpp"

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "convex/core.hpp"

namespace graze::detail {

namespace {

template <int D>
struct Side {
    const ShapeAt<D>& at;
    const RigidMove<D>& move;
};

// How far from its straight path a point of `side` can stray by turning, if it is ever in `region`.
template <int D>
double stray(const Side<D>& side, const Bounds<D>& region, double limit) {
    const double radius = length(side.at.frame.origin - side.move.pivot) + outer_radius(side.at.shape);
    const double arm = min_of(radius, furthest_corner(region.moved(-side.move.pivot)));
    return min_of(length(side.move.turn) * limit, 2.0) * arm;
}

// A box on `own`, and how it moves, as `other` would see it if neither turned; grown to make up for that.
template <int D>
GRAZE_INLINE Probe<D> probe_of(const Bounds<D>& box, const Convex<D>* piece, const Side<D>& own, const Side<D>& other,
                               double margin, double limit) {
    const DVec<D> translation = own.move.translation - other.move.translation;
    if (!is_zero(own.move.turn)) margin += stray(own, box, limit);
    if (!is_zero(other.move.turn)) margin += stray(other, box.grown(margin).swept(translation * limit), limit);
    return {is_zero(translation) ? Reach::overlap : Reach::cast, box.grown(margin), translation, piece, margin};
}

template <int D, class Visit>
void search_moving(const Side<D>& outer, const Side<D>& inner, double margin, double limit, const Visit& visit) {
    const auto look_up = [&](const Convex<D>& piece) {
        return limit = search_pieces<D>(inner.at.shape, inner.at.frame,
                                        probe_of<D>(bounds_of(piece), &piece, outer, inner, margin, limit), limit,
                                        [&](const Convex<D>& other) {
                                            return face_each_other(piece, other) ? limit = visit(piece, other) : limit;
                                        });
    };
    if (is_one_piece(outer.at.shape))
        look_up(only_piece(outer.at.shape, outer.at.frame));
    else
        search_pieces<D>(outer.at.shape, outer.at.frame,
                         probe_of<D>(bounds_of(inner.at.shape, inner.at.frame), nullptr, inner, outer, margin, limit),
                         limit, look_up);
}

template <int D, class Visit>
void search_near(const ShapeAt<D>& outer, const ShapeAt<D>& inner, double limit, const Visit& visit) {
    const auto look_up = [&](const Convex<D>& piece) {
        // The box of the core is a better guide than that of the round piece.
        const Probe<D> core{Reach::nearest, bounds_of(piece).grown(-piece.radius)};
        search_pieces<D>(inner.shape, inner.frame, core, limit + piece.radius, [&](const Convex<D>& other) {
            if (face_each_other(piece, other)) limit = visit(piece, other);
            return limit < 0 ? limit : limit + piece.radius;
        });
        return limit;
    };
    if (is_one_piece(outer.shape))
        look_up(only_piece(outer.shape, outer.frame));
    else
        search_pieces<D>(outer.shape, outer.frame, {Reach::nearest, bounds_of(inner.shape, inner.frame)}, limit,
                         look_up);
}

template <int D>
bool walks_first(const ShapeAt<D>& a, const ShapeAt<D>& b) {
    return piece_count(a.shape) <= piece_count(b.shape);
}

}  // namespace

template <int D>
void for_each_piece_pair(const ShapeAt<D>& a, const RigidMove<D>& move_a, const ShapeAt<D>& b,
                         const RigidMove<D>& move_b, double margin, double limit,
                         std::type_identity_t<PairVisit<D>> visit) {
    if (is_one_piece(a.shape) && is_one_piece(b.shape))
        visit(only_piece(a.shape, a.frame), only_piece(b.shape, b.frame));
    else if (walks_first(a, b))
        search_moving<D>({a, move_a}, {b, move_b}, margin, limit, visit);
    else
        search_moving<D>({b, move_b}, {a, move_a}, margin, limit,
                         [&](const Convex<D>& of_b, const Convex<D>& of_a) { return visit(of_a, of_b); });
}

template <int D>
void for_each_near_pair(const ShapeAt<D>& a, const ShapeAt<D>& b, double limit,
                        std::type_identity_t<PairVisit<D>> visit) {
    GRAZE_ASSERT(limit >= 0);
    if (walks_first(a, b))
        search_near(a, b, limit, visit);
    else
        search_near(b, a, limit, [&](const Convex<D>& of_b, const Convex<D>& of_a) { return visit(of_a, of_b); });
}

template void for_each_piece_pair(const ShapeAt<2>&, const RigidMove<2>&, const ShapeAt<2>&, const RigidMove<2>&,
                                  double, double, PairVisit<2>);
template void for_each_piece_pair(const ShapeAt<3>&, const RigidMove<3>&, const ShapeAt<3>&, const RigidMove<3>&,
                                  double, double, PairVisit<3>);
template void for_each_near_pair(const ShapeAt<2>&, const ShapeAt<2>&, double, PairVisit<2>);
template void for_each_near_pair(const ShapeAt<3>&, const ShapeAt<3>&, double, PairVisit<3>);

}  // namespace graze::detail
