#include "world/dynamics/burial.hpp"

#include "character/overlap.hpp"
#include "convex/core.hpp"

namespace graze::detail {

namespace {

// A shape of many pieces is stood in for by the box around it.
template <int D>
Convex<D> outline_of(const Collider<D>& collider) {
    const Frame<D> frame{{}, collider.basis()};
    if (is_one_piece(collider.shape)) return only_piece(collider.shape, frame);
    Bounds<D> own = bounds_of(collider.shape, Frame<D>::identity());
    if (has_roles(collider.shape))  // its triggers are no part of that
        for_each_piece(collider.shape, Frame<D>::identity(), std::exchange(own, Bounds<D>::empty()),
                       [&](const Convex<D>& piece) { return own = own.joined(bounds_of(piece)), true; });
    return Convex<D>::of(Core::box, {frame.to_world(own.center()), frame.basis}, own.half(), 0);
}

template <int D>
bool is_buried(const StepView<D>& world, std::uint32_t body, const PairContact<D>& contact, double side) {
    const Collider<D>& collider = world.collider(body);
    if (widen(contact.distance) > -world.skin_of(body).end() || has_plane(collider.shape)) return false;
    // Of what has been put on it, each piece would show it another way out.
    if (!world.bodies.is_edited(body)) return true;
    const Convex<D> outline = outline_of(collider);
    const DVec<D> inward = widen(contact.normal) * side;
    return -widen(contact.distance) > (extent(outline, inward) + extent(outline, -inward)) / 2;
}

template <int D>
DVec<D> open_place_for(const StepView<D>& world, std::uint32_t body, ObstacleScratch<D>& scratch) {
    const auto gather = [&](const Bounds<D>& box, Array<Obstacle<D>>& out) {
        for (const BoxTree<D>* tree : {&world.bodies.trees().fixed(), &world.bodies.trees().idle()})
            tree->overlap(round_outward(box), world.layers_met_by(body), [&](std::uint32_t other) {
                const Collider<D>& collider = world.collider(other);
                if (collider.yields() || collider.has(flag::one_way | flag::vetoes) || !world.responds(body, other))
                    return true;
                return for_each_piece<D>(collider.shape, collider.frame(), box, [&](const Convex<D>& piece) {
                    if (!piece.one_way && world.piece_meets(other, piece.piece, body) &&
                        faces(piece, widen(world.collider(body).position)))
                        out.push_back({piece, other, Motion::fixed, false, {}, {}});
                    return true;
                });
            });
    };
    const auto allows = [](const Obstacle<D>&, const Gap<D>&) { return true; };
    const Scenery<D> scenery{gather, allows};
    const Gait<D> gait{outline_of(world.collider(body)), world.settings.up, 0, 0, 1, world.skin_of(body).gap};
    Surroundings<D> around(gait, scenery, scratch);
    return get_free(around, widen(world.collider(body).position)).position;
}

}  // namespace

template <int D>
bool unbury(const StepView<D>& world, const PairList<D>& contacts, ObstacleScratch<D>& scratch, Bodies<D>& bodies,
            Tracks<D>& tracks) {
    bool any = false;
    if (bodies.edited().empty()) return any;
    for (const Pair& pair : contacts.pairs) {
        if (pair.kind != PairKind::responding || pair.contact_count == 0 ||
            !(bodies.is_edited(pair.a()) || bodies.is_edited(pair.b())))
            continue;
        const bool is_a = world.collider(pair.a()).motion == Motion::dynamic;
        const std::uint32_t body = is_a ? pair.a() : pair.b();
        if (tracks.dynamic_index_of(body) == no_index || world.collider(pair.other(body)).motion != Motion::fixed ||
            world.collider(body).has(flag::vetoes) ||
            !is_buried(world, body, contacts.contacts_of(pair)[0], is_a ? 1 : -1))
            continue;
        const Vec<D> place = narrow(open_place_for(world, body, scratch));
        if (place == world.collider(body).position) continue;
        bodies.relocate(body, place);
        Track<D>& track = tracks.of(body);
        track.first.start = widen(place) - track.arm;
        any = true;
    }
    return any;
}

void lift_onto_terrain(const StoreView<3>& world, std::uint32_t terrain, double rise,
                       std::span<const std::uint32_t> bodies_near, Bodies<3>& bodies) {
    const ShapeAt<3> ground{world.collider(terrain).shape, world.collider(terrain).frame()};
    const DVec3 up = ground.frame.basis.axis[1];
    for (const std::uint32_t body : bodies_near) {
        const Collider<3>& collider = world.collider(body);
        if (collider.motion != Motion::dynamic || !world.responds(body, terrain)) continue;
        // What was on top before is clear of it that much higher.
        const Skin skin = world.skin_of(body);
        const double height = rise + skin.end();
        const ShapeAt<3> raised{collider.shape, {widen(collider.position) + up * height, collider.basis()}};
        SweepHit<3> hit;
        if (!find_sweep_hit(raised, up * -height, ground, 1, hit) || hit.fraction == 0) continue;
        const double lift = height * (1 - widen(hit.fraction));
        if (lift > skin.margin()) bodies.relocate(body, narrow(widen(collider.position) + up * (lift + skin.gap)));
    }
}

template bool unbury(const StepView<2>&, const PairList<2>&, ObstacleScratch<2>&, Bodies<2>&, Tracks<2>&);
template bool unbury(const StepView<3>&, const PairList<3>&, ObstacleScratch<3>&, Bodies<3>&, Tracks<3>&);

}  // namespace graze::detail
