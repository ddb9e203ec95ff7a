// Whether a contact between two solids counts: the layers of parts, one-way bodies, one-sided facets, and the game's
// veto.
#pragma once

#include "convex/core.hpp"
#include "world/motion/step_view.hpp"
#include "world/motion/workspace.hpp"

namespace graze::detail {

template <int D>
struct Side {
    std::uint32_t body;
    const Convex<D>& piece;
    const Frame<D>& frame;
};

template <int D>
bool is_one_way(const StepView<D>& world, const Side<D>& side) {
    return side.piece.one_way || world.collider(side.body).has(flag::one_way);
}

// Whether a body can come through it from behind.
template <int D>
bool has_open_back(const StepView<D>& world, const Side<D>& side) {
    return side.piece.front != 0 || is_one_way(world, side);
}

// A ball's frame is not turned with its body.
template <int D>
DVec<D> one_way_up(const StepView<D>& world, const Side<D>& side) {
    return (side.piece.core == Core::point ? basis_of(world.collider(side.body).rotation) : side.frame.basis)
        .to_world(world.settings.up);
}

template <int D>
bool ask_the_game(const StepView<D>& world, VetoAccess& access, const Side<D>& a, const Side<D>& b, const Gap<D>& gap) {
    const bool a_vetoes = world.collider(a.body).has(flag::vetoes), b_vetoes = world.collider(b.body).has(flag::vetoes);
    if (!(a_vetoes || b_vetoes) || !world.allow_contact) return true;
    if (b_vetoes && (!a_vetoes || b.body < a.body))
        return ask_the_game(world, access, b, a, {gap.distance, -gap.normal, gap.point_b()});
    if (!access.may_ask) return access.must_redo = true;
    return world.allow_contact({{narrow(gap.distance), narrow(gap.normal), narrow(gap.point_a), narrow(gap.point_b()),
                                 a.piece.piece, b.piece.piece},
                                world.bodies.handle(a.body),
                                world.bodies.handle(b.body)});
}

template <int D>
bool blocks(const StepView<D>& world, VetoAccess& access, const Side<D>& a, const Side<D>& b, const Gap<D>& gap,
            const Skin& skin) {
    const auto lets_through = [&](const Side<D>& side, const DVec<D>& outward) {
        // A one-sided facet never pushes backward, and what is partly through it only forward.
        const double least = gap.distance < -skin.noise() ? cosines::upright : -cosines::upright;
        if (side.piece.front != 0 && dot(outward, facet_normal(side.piece)) * side.piece.front < least) return true;
        return is_one_way(world, side) && !one_way_blocks(one_way_up(world, side), outward, gap.distance, skin);
    };
    if (!world.pieces_meet(a.body, a.piece.piece, b.body, b.piece.piece) || lets_through(a, gap.normal) ||
        lets_through(b, -gap.normal))
        return false;
    return ask_the_game(world, access, a, b, gap);
}

// Flat pieces that just touch have no inside to tell which is on which side, and several normals part them equally
// well. This takes `other` instead if it is one of those, and better suits the middle of each body that yields.
template <int D>
void prefer_normal(const StepView<D>& world, const Side<D>& a, const Side<D>& b, Gap<D>& gap, const DVec<D>& other,
                   const Skin& skin) {
    if (std::abs(gap.distance) > skin.noise() || separation(a.piece, b.piece, other) < -skin.noise()) return;
    const auto from_middle = [&](const Side<D>& side) {
        const Collider<D>& collider = world.collider(side.body);
        return collider.yields() ? gap.point_a - bounds_of(collider.shape, side.frame).center() : DVec<D>{};
    };
    if (dot(from_middle(a) - from_middle(b), other - gap.normal) > skin.noise()) gap.normal = other;
}

}  // namespace graze::detail
