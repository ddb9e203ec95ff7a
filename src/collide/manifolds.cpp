#include "collide/manifolds.hpp"

#include <algorithm>
#include <tuple>

#include "collide/contact.hpp"
#include "collide/solid_mesh.hpp"
#include "convex/manifold.hpp"

namespace graze::detail {

namespace {

// A piece inside a solid mesh may be nowhere near the triangle that it is paired with, so it meets it in one point.
template <int D>
Manifold<D> enclosed_manifold(const Convex<D>& a, const Convex<D>& b, const Gap<D>& gap) {
    const Contact<D> contact = contact_of(a.piece, b.piece, gap);
    return {contact.normal, {{{contact.point_a, contact.point_b, contact.distance, 0}}}, 1, a.piece, b.piece};
}

// The pieces of one element share a name, so their places tell them apart.
template <int D>
auto order_of(const Manifold<D>& manifold) {
    const auto& [a, b, distance, id] = manifold.points[0];
    return std::tuple(manifold.piece_a.part, manifold.piece_a.element, manifold.piece_b.part, manifold.piece_b.element,
                      id, distance, a.x, a.y, a[D - 1], b.x, b.y, b[D - 1]);
}

}  // namespace

template <int D>
bool find_manifold(const ShapeAt<D>& a, const ShapeAt<D>& b, double margin, Manifold<D>& manifold) {
    const NearestPair<D> nearest = nearest_pair(a, b, past(margin));
    if (!nearest.found || !is_within(nearest.gap.distance, margin)) return false;
    manifold = is_enclosed_pair(a, nearest.a, b, nearest.b) ? enclosed_manifold(nearest.a, nearest.b, nearest.gap)
                                                            : manifold_of(nearest.a, nearest.b, nearest.gap, margin);
    return true;
}

template <int D>
void find_manifolds(const ShapeAt<D>& a, const ShapeAt<D>& b, double margin, std::vector<Manifold<D>>& out) {
    out.clear();
    for_each_enclosed_pair(a, b, [&](const Convex<D>& of_a, const Convex<D>& of_b, const Gap<D>& gap) {
        out.push_back(enclosed_manifold(of_a, of_b, gap));
    });
    const bool any_enclosed = !out.empty();
    for_each_piece_pair<D>(a, DVec<D>{}, b, past(margin), 0, [&](const Convex<D>& of_a, const Convex<D>& of_b) {
        Gap<D> gap;
        if (find_gap(of_a, of_b, past(margin), gap) && is_within(gap.distance, margin) &&
            !(any_enclosed && is_enclosed_pair(a, of_a, b, of_b)))
            out.push_back(manifold_of(of_a, of_b, gap, margin));
        return 0.0;
    });
    std::sort(out.begin(), out.end(), [](const auto& x, const auto& y) { return order_of(x) < order_of(y); });
}

template bool find_manifold(const ShapeAt<2>&, const ShapeAt<2>&, double, Manifold<2>&);
template bool find_manifold(const ShapeAt<3>&, const ShapeAt<3>&, double, Manifold<3>&);
template void find_manifolds(const ShapeAt<2>&, const ShapeAt<2>&, double, std::vector<Manifold<2>>&);
template void find_manifolds(const ShapeAt<3>&, const ShapeAt<3>&, double, std::vector<Manifold<3>>&);

}  // namespace graze::detail
