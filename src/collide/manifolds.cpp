#include "collide/manifolds.hpp"

#include <algorithm>
#include <tuple>

#include "collide/contact.hpp"
#include "collide/seam_sifter.hpp"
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

// The nearest of the contacts that it is shown, in order. A query may not allocate, so it cannot keep them all.
template <int D>
class NearestContacts {
public:
    static constexpr std::size_t capacity = 32;

    void offer(const SurfaceContact<D>& contact) {
        std::size_t place = std::min(offered_++, capacity);
        if (place == capacity) {
            --place;
            if (!is_nearer(contact, *order_[place])) return;
        }
        SurfaceContact<D>* const slot = offered_ > capacity ? order_[place] : &slots_[place];
        *slot = contact;
        for (; place > 0 && is_nearer(contact, *order_[place - 1]); --place) order_[place] = order_[place - 1];
        order_[place] = slot;
    }

    bool has_all() const { return offered_ <= capacity; }
    std::span<SurfaceContact<D>* const> sorted() const { return {order_, std::min(offered_, capacity)}; }

private:
    SurfaceContact<D> slots_[capacity];
    SurfaceContact<D>* order_[capacity];
    std::size_t offered_ = 0;
};

// What the rounding of the inputs can leave between flush pieces.
template <int D>
double flush_tolerance(const ShapeAt<D>& at, const DVec<D>& point) {
    return 2 * rounding_of(at, point);
}

// Offers the contacts within `margin` that are no ghosts, in no set order. If there is any contact, one is offered.
template <int D>
void for_each_surface_contact(const ShapeAt<D>& a, const ShapeAt<D>& b, double margin, bool any_enclosed,
                              std::type_identity_t<FunctionRef<void(const SurfaceContact<D>&)>> visit) {
    const auto search = [&](FunctionRef<void(SurfaceContact<D>)> found) {
        for_each_piece_pair<D>(a, DVec<D>{}, b, past(margin), 0, [&](const Convex<D>& of_a, const Convex<D>& of_b) {
            Gap<D> gap;
            if (find_gap(of_a, of_b, past(margin), gap) && is_within(gap.distance, margin) &&
                !(any_enclosed && is_enclosed_pair(a, of_a, b, of_b)))
                found({of_a, of_b, gap});
            return 0.0;
        });
    };
    if (is_one_piece(a.shape) && is_one_piece(b.shape)) return search(visit);
    NearestContacts<D> nearest;
    search([&](const SurfaceContact<D>& contact) { nearest.offer(contact); });
    if (nearest.sorted().empty()) return;
    const SurfaceContact<D> first = *nearest.sorted().front(), last = *nearest.sorted().back();

    const auto near_in = [](const ShapeAt<D>& at) {
        return [&at](const DVec<D>& point, double reach, FunctionRef<bool(const Convex<D>&)> offer) {
            return for_each_piece_at(at, point, reach, offer);
        };
    };
    const auto near_in_a = near_in(a), near_in_b = near_in(b);
    SeamSifter<D> of_a(true, near_in_a, flush_tolerance(a, first.gap.point_a));
    SeamSifter<D> of_b(false, near_in_b, flush_tolerance(b, first.gap.point_a));
    SurfaceContact<D>* waiting[NearestContacts<D>::capacity];
    SeamSifter<D>* sifters[] = {is_one_piece(b.shape) ? nullptr : &of_b, is_one_piece(a.shape) ? nullptr : &of_a};
    // Where seams of both shapes meet, the normal is that of the larger, which is likelier to be the floor.
    if (outer_radius(a.shape) > outer_radius(b.shape)) std::swap(sifters[0], sifters[1]);
    for (SeamSifter<D>* sifter : sifters)
        if (sifter) sifter->sift(nearest.sorted(), waiting);

    // A facet ahead has no point under the other shape, and a turned contact may have left the margin.
    bool any = false;
    const auto report = [&](const SurfaceContact<D>& contact) {
        if (contact.fate == Fate::ghost || contact.fate == Fate::ahead) return;
        if (is_within(contact.gap.distance, margin)) any = true, visit(contact);
    };
    for (const SurfaceContact<D>* contact : nearest.sorted()) report(*contact);
    if (!nearest.has_all())
        search([&](SurfaceContact<D> contact) {
            if (!is_nearer(last, contact)) return;
            for (const SeamSifter<D>* sifter : sifters)
                if (sifter) sifter->sift_further(contact);
            report(contact);
        });
    if (!any) visit(first);
}

}  // namespace

template <int D>
bool find_manifold(const ShapeAt<D>& a, const ShapeAt<D>& b, double margin, Manifold<D>& manifold) {
    if (is_one_piece(a.shape) && is_one_piece(b.shape)) {
        const Convex<D> of_a = only_piece(a.shape, a.frame), of_b = only_piece(b.shape, b.frame);
        Gap<D> gap;
        if (!find_gap(of_a, of_b, past(margin), gap) || !is_within(gap.distance, margin)) return false;
        manifold = manifold_of(of_a, of_b, gap, margin);
        return true;
    }
    NearestPair<D> nearest = nearest_pair(a, b, past(margin));
    if (!nearest.found || !is_within(nearest.gap.distance, margin)) return false;
    if (is_enclosed_pair(a, nearest.a, b, nearest.b)) {
        manifold = enclosed_manifold(nearest.a, nearest.b, nearest.gap);
        return true;
    }
    // The closest pair of two shapes that are clear of each other is on the surface of both.
    const double clear = 2 * std::max(flush_tolerance(a, nearest.gap.point_a), flush_tolerance(b, nearest.gap.point_a));
    if (nearest.gap.distance <= clear && nearest.gap.distance > -beyond) {
        NearestPair<D> sifted(infinity);
        const bool any_solid = has_solid_mesh(a.shape) || has_solid_mesh(b.shape);
        for_each_surface_contact(a, b, std::min(margin, 2 * clear), any_solid, [&](const SurfaceContact<D>& contact) {
            sifted.keep_if_nearer(contact.a, contact.b, contact.gap);
        });
        if (sifted.found) nearest = sifted;
    }
    manifold = manifold_of(nearest.a, nearest.b, nearest.gap, margin);
    return true;
}

template <int D>
void find_manifolds(const ShapeAt<D>& a, const ShapeAt<D>& b, double margin, std::vector<Manifold<D>>& out) {
    out.clear();
    for_each_enclosed_pair(a, b, [&](const Convex<D>& of_a, const Convex<D>& of_b, const Gap<D>& gap) {
        out.push_back(enclosed_manifold(of_a, of_b, gap));
    });
    for_each_surface_contact(a, b, margin, !out.empty(), [&](const SurfaceContact<D>& contact) {
        out.push_back(manifold_of(contact.a, contact.b, contact.gap, margin));
    });
    std::sort(out.begin(), out.end(), [](const auto& x, const auto& y) { return order_of(x) < order_of(y); });
}

template <int D>
void for_each_contact(const ShapeAt<D>& a, const ShapeAt<D>& b, double margin,
                      std::type_identity_t<FunctionRef<void(const Contact<D>&)>> visit) {
    bool any_enclosed = false;
    for_each_enclosed_pair(a, b, [&](const Convex<D>& of_a, const Convex<D>& of_b, const Gap<D>& gap) {
        any_enclosed = true;
        visit(contact_of(of_a.piece, of_b.piece, gap));
    });
    for_each_surface_contact(a, b, margin, any_enclosed, [&](const SurfaceContact<D>& contact) {
        visit(contact_of(contact.a.piece, contact.b.piece, contact.gap));
    });
}

template void for_each_contact(const ShapeAt<2>&, const ShapeAt<2>&, double, FunctionRef<void(const Contact<2>&)>);
template void for_each_contact(const ShapeAt<3>&, const ShapeAt<3>&, double, FunctionRef<void(const Contact<3>&)>);
template bool find_manifold(const ShapeAt<2>&, const ShapeAt<2>&, double, Manifold<2>&);
template bool find_manifold(const ShapeAt<3>&, const ShapeAt<3>&, double, Manifold<3>&);
template void find_manifolds(const ShapeAt<2>&, const ShapeAt<2>&, double, std::vector<Manifold<2>>&);
template void find_manifolds(const ShapeAt<3>&, const ShapeAt<3>&, double, std::vector<Manifold<3>>&);

}  // namespace graze::detail
