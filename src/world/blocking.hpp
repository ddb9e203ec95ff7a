// Whether a contact between two solids counts: one-way bodies, the game's veto, and ghosts of flush neighbours.
#pragma once

#include "world/state.hpp"

namespace graze::detail {

template <int D>
struct Side {
    std::uint32_t body;
    const Convex<D>& piece;
    const Frame<D>& frame;
};

template <int D>
bool is_one_way(const WorldState<D>& world, const Side<D>& side) {
    return side.piece.one_way || world.collider(side.body).one_way;
}

// A ball's frame is not turned with its body.
template <int D>
DVec<D> one_way_up(const WorldState<D>& world, const Side<D>& side) {
    return (side.piece.core == Core::point ? basis_of(world.collider(side.body).rotation) : side.frame.basis)
        .to_world(world.up);
}

template <int D>
bool ask_the_game(const WorldState<D>& world, Workspace<D>& space, const Side<D>& a, const Side<D>& b,
                  const Gap<D>& gap) {
    const bool a_vetoes = world.collider(a.body).vetoes, b_vetoes = world.collider(b.body).vetoes;
    if (!(a_vetoes || b_vetoes) || !world.def.allow_contact) return true;
    if (b_vetoes && (!a_vetoes || b.body < a.body))
        return ask_the_game(world, space, b, a, {gap.distance, -gap.normal, gap.point_b()});
    if (!space.may_ask) return space.must_redo = true;
    return world.def.allow_contact({{narrow(gap.distance), narrow(gap.normal), narrow(gap.point_a),
                                     narrow(gap.point_b()), a.piece.piece, b.piece.piece},
                                    world.bodies.handle(a.body),
                                    world.bodies.handle(b.body)});
}

// A body that is already partly through a one-way body goes on through it.
template <int D>
bool blocks(const WorldState<D>& world, Workspace<D>& space, const Side<D>& a, const Side<D>& b, const Gap<D>& gap,
            const Skin& skin) {
    const auto lets_through = [&](const Side<D>& side, const DVec<D>& outward) {
        return dot(outward, one_way_up(world, side)) < one_way_cosine || gap.distance < -skin.end();
    };
    if (is_one_way(world, a) && lets_through(a, gap.normal)) return false;
    if (is_one_way(world, b) && lets_through(b, -gap.normal)) return false;
    return ask_the_game(world, space, a, b, gap);
}

// Flat pieces that just touch have no inside to tell which is on which side, and several normals part them equally
// well. This takes `other` instead if it is one of those, and better suits the middle of each body that yields.
template <int D>
void prefer_normal(const WorldState<D>& world, const Side<D>& a, const Side<D>& b, Gap<D>& gap, const DVec<D>& other,
                   const Skin& skin) {
    if (std::abs(gap.distance) > skin.noise() || separation(a.piece, b.piece, other) < -skin.noise()) return;
    const auto from_middle = [&](const Side<D>& side) {
        const Collider<D>& collider = world.collider(side.body);
        return collider.yields() ? gap.point_a - bounds_of(collider.shape, side.frame).center() : DVec<D>{};
    };
    if (dot(from_middle(a) - from_middle(b), other - gap.normal) > skin.noise()) gap.normal = other;
}

// A contact as one of its two bodies meets it.
template <int D>
struct Facing {
    DVec<D> normal;  // towards that body
    DVec<D> point;   // on the other
    double distance;
    bool lasting;  // the body met the same normal a step ago, which a rim's never is while the body moves
};

// Whether `edge` is only the rim of something flush with `face`, which a body that keeps clear of `face` cannot hit. It
// takes no knowledge of how pieces are joined, so it holds across T-junctions, unwelded vertices and separate bodies.
// In an overlap the distances cannot tell, and `clears` must say whether a lift would end the contact at `edge`. To be
// wrong is harmless: tracing still finds whatever is really in the way.
template <int D, class Clears>
bool is_ghost(const Facing<D>& edge, const Facing<D>& face, const Skin& skin, Clears clears) {
    const double alike = dot(edge.normal, face.normal), height = dot(edge.point - face.point, face.normal);
    if (alike > 1 - 1e-6 || height > skin.gap || height < std::min(face.distance, 0.0) - skin.end()) return false;
    if (alike > -0.1 && face.distance > -skin.noise()) {
        if (edge.lasting != face.lasting && face.distance > 0) return face.lasting && height <= skin.margin();
        const double further = edge.distance - face.distance;
        if (further > 0 && height <= further / 4) return true;
    }
    return edge.distance < skin.least() && face.distance < edge.distance + skin.noise() &&
           clears(face.normal * (skin.gap - face.distance), 0.95 * skin.gap);
}

}  // namespace graze::detail
