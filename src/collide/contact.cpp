#include "collide/contact.hpp"

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "collide/seams.hpp"
#include "collide/solid_mesh.hpp"
#include "convex/core.hpp"

namespace graze::detail {

template <int D>
NearestPair<D> nearest_pair(const ShapeAt<D>& a, const ShapeAt<D>& b, double within) {
    NearestPair<D> nearest(within);
    if (has_solid_mesh(a.shape) || has_solid_mesh(b.shape))
        for_each_enclosed_pair(a, b, [&](const Convex<D>& of_a, const Convex<D>& of_b, const Gap<D>& gap) {
            nearest.keep_if_nearer(of_a, of_b, gap);
        });
    const bool any_enclosed = nearest.found;
    for_each_near_pair(a, b, nearest.search_limit(), [&](const Convex<D>& of_a, const Convex<D>& of_b) {
        // A triangle alone would push an enclosed piece further in.
        return any_enclosed && is_enclosed_pair(a, of_a, b, of_b) ? nearest.search_limit()
                                                                  : nearest.measure(of_a, of_b);
    });
    return nearest;
}

template <int D>
NearestPair<D> nearest_piece(const ShapeAt<D>& at, const DVec<D>& point, double within) {
    NearestPair<D> nearest(within);
    const Convex<D> dot = Convex<D>::point(point);
    search_pieces<D>(at.shape, at.frame, {Reach::nearest, {point, point}}, nearest.search_limit(),
                     [&](const Convex<D>& piece) {
                         return faces(piece, point) ? nearest.measure(piece, dot) : nearest.search_limit();
                     });
    return nearest;
}

template <int D>
bool find_contact(const ShapeAt<D>& a, const ShapeAt<D>& b, double within, Contact<D>& contact) {
    const auto answer = [&](const Convex<D>& of_a, const Convex<D>& of_b, const Gap<D>& gap) {
        if (!is_within(gap.distance, within)) return false;
        contact = contact_of(of_a.piece, of_b.piece, gap);
        return true;
    };
    if (is_one_piece(a.shape) && is_one_piece(b.shape)) {
        const Convex<D> of_a = only_piece(a.shape, a.frame), of_b = only_piece(b.shape, b.frame);
        Gap<D> gap;
        return find_gap(of_a, of_b, past(within), gap) && answer(of_a, of_b, gap);
    }
    const NearestPair<D> nearest = nearest_pair(a, b, past(within));
    return nearest.found && answer(nearest.a, nearest.b, nearest.gap);
}

template <int D>
bool shapes_within(const ShapeAt<D>& a, const ShapeAt<D>& b, double margin) {
    GRAZE_ASSERT(margin >= 0);
    if (is_one_piece(a.shape) && is_one_piece(b.shape))
        return are_within(only_piece(a.shape, a.frame), only_piece(b.shape, b.frame), margin);
    bool found = false;
    for_each_piece_pair<D>(a, DVec<D>{}, b, margin, 0, [&](const Convex<D>& of_a, const Convex<D>& of_b) {
        found = are_within(of_a, of_b, margin);
        return found ? stop_search : 0;
    });
    return found || ((has_solid_mesh(a.shape) || has_solid_mesh(b.shape)) && has_enclosed_piece(a, b));
}

template <int D>
bool meets_box(const ShapeAt<D>& shape, const Bounds<D>& box) {
    // As a centre and a size, a vast box would lose its near faces to rounding, so it is first cut down.
    const Bounds<D> own = bounds_of(shape.shape, shape.frame);
    const Bounds<D> around = own.grown(largest_component(own.half()));
    if (!around.overlaps(box)) return false;
    const Bounds<D> cut{highest(box.min, around.min), lowest(box.max, around.max)};
    const Convex<D> probe = Convex<D>::of(Core::box, {cut.center(), Basis<D>::identity()}, cut.half(), 0);
    bool meets = !for_each_piece<D>(shape.shape, shape.frame, cut, [&](const Convex<D>& piece) {
        return !faces(piece, box.center()) || !are_within(probe, piece, 0);
    });
    for_each_solid_mesh<D>(shape, [&](const SolidMesh<D>& solid) { meets = meets || solid.encloses(cut.center()); });
    return meets;
}

template <int D>
Relation find_relation(const ShapeAt<D>& a, const ShapeAt<D>& b) {
    const double most_rounding = 4 * (rounding_of(a, b.frame.origin) + rounding_of(b, a.frame.origin));
    const NearestPair<D> nearest = nearest_pair(a, b, most_rounding);
    if (!nearest.found) return Relation::separate;
    const auto& [distance, normal, point] = nearest.gap;
    if (distance < -most_rounding) return Relation::overlapping;
    const double rounding =
        max_of(rounding_along(a, nearest.a, point, normal), rounding_along(b, nearest.b, point, normal));
    if (distance < -rounding || is_buried(a, point) || is_buried(b, point)) return Relation::overlapping;
    return distance > rounding ? Relation::separate : Relation::touching;
}

#define GRAZE_INSTANTIATE(D)                                                               \
    template NearestPair<D> nearest_pair(const ShapeAt<D>&, const ShapeAt<D>&, double);    \
    template NearestPair<D> nearest_piece(const ShapeAt<D>&, const DVec<D>&, double);      \
    template bool find_contact(const ShapeAt<D>&, const ShapeAt<D>&, double, Contact<D>&); \
    template bool shapes_within(const ShapeAt<D>&, const ShapeAt<D>&, double);             \
    template bool meets_box(const ShapeAt<D>&, const Bounds<D>&);                          \
    template Relation find_relation(const ShapeAt<D>&, const ShapeAt<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
