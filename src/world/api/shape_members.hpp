// World's members that change a body's shape.
#pragma once

#include "world/api/call.hpp"
#include "world/dynamics/burial.hpp"

namespace graze {

using namespace detail;

namespace detail {

template <int D>
Result<> replace_shape(WorldState<D>& world, const Change<D>& change, std::uint32_t body, const Shape<D>& shape) {
    const Dynamics<D>& dynamics = world.dynamics(body);
    if (!change.check(
            fault_of_mover(shape, world.collider(body).motion, dynamics.velocity, dynamics.angular_velocity)) ||
        !change.check(fault_of_turner(shape, dynamics.inertia_is_given)) || !change.knows(part_layers_of(shape)))
        return change.error();
    world.bodies.set_shape(body, shape);
    return {};
}

// For an edit that may leave a shape which the body cannot have: it is made to a copy.
template <int D>
Result<> rebuild_shape(WorldState<D>* world, const char* call, Body body, FunctionRef<const char*(Shape<D>&)> edit) {
    const Change<D> change(world, call);
    if (!change.allowed(body)) return change.error();
    Shape<D> shape = world->collider(body.index).shape;
    if (!change.check(edit(shape))) return change.error();
    const bool is_same =
        ShapeAccess::data(shape).geometry == ShapeAccess::data(world->collider(body.index).shape).geometry;
    return is_same ? Result<>{} : replace_shape(*world, change, body.index, shape);
}

// `edit` changes only the part of the shape in `region()`, so a static body's other neighbours are left to sleep.
// Those near it are left in `near_edit`.
template <int D, class Region>
Result<> edit_locally(WorldState<D>& world, const Change<D>& change, std::uint32_t body,
                      FunctionRef<Result<>(Shape<D>&)> edit, Region region) {
    using Disturbs = typename Bodies<D>::Disturbs;
    const bool is_fixed = world.collider(body).set == Set::fixed;
    if (!change.check(world.bodies.edit_shape(body, edit, is_fixed ? Disturbs::nothing : Disturbs::body).error()))
        return change.error();

    const Bounds<D> changed = region();
    const Bounds<D> reach =
        changed.grown(skin_at(highest(absolute(changed.min), absolute(changed.max)), world.settings.unit).end());
    world.bodies.prepare_queries();
    world.near_edit.clear();
    for (const BoxTree<D>* tree : world.bodies.trees().all())
        tree->overlap(round_outward(reach), world.view().layers_met_by(body), [&](std::uint32_t other) {
            if (other != body && world.view().kind_of(body, other) != PairKind::unrelated &&
                bounds_of(world.collider(other)).overlaps(reach))
                world.near_edit.push_back(other);
            return true;
        });
    std::sort(world.near_edit.begin(), world.near_edit.end());
    for (const std::uint32_t other : world.near_edit) world.bodies.disturb(other);
    return {};
}

}  // namespace detail

template <int D>
Result<> World<D>::set_shape(Body body, const Shape<D>& shape) {
    const Change<D> change(state_, "set_shape");
    return change.allowed(body) ? replace_shape(*state_, change, body.index, shape) : change.error();
}

template <int D>
Result<> World<D>::set_tile(Body body, int column, int row, std::uint16_t kind) {
    const Change<D> change(state_, "set_tile");
    if (!change.allowed(body) || !change.require(D == 2, "only a 2D world has tiles")) return change.error();
    if constexpr (D == 2) {
        const Collider<D>& collider = state_->collider(body.index);
        return edit_locally<D>(
            *state_, change, body.index, [&](Shape<D>& shape) { return graze::set_tile(shape, column, row, kind); },
            [&] { return bounds_of_tile(collider.shape, collider.frame(), column, row); });
    }
    return {};
}

template <int D>
Result<> World<D>::set_height(Body body, int column, int row, float height) {
    const Change<D> change(state_, "set_height");
    if (!change.allowed(body) || !change.require(D == 3, "only a 3D world has heightfields")) return change.error();
    if constexpr (D == 3) {
        const Collider<D>& collider = state_->collider(body.index);
        const auto region = [&] { return bounds_of_height(collider.shape, collider.frame(), column, row); };
        const Result<float> old_height = height_at(collider.shape, column, row);
        if (!change.check(old_height.error())) return change.error();
        const Bounds<D> before = region();
        const auto edit = [&](Shape<D>& shape) { return graze::set_height(shape, column, row, height); };
        if (const Result<> done =
                edit_locally<D>(*state_, change, body.index, edit, [&] { return before.joined(region()); });
            !done)
            return done;
        if (height > *old_height)
            lift_onto_terrain(state_->view(), body.index, widen(height) - widen(*old_height), state_->near_edit,
                              state_->bodies);
    }
    return {};
}

template <int D>
Result<> World<D>::set_part_poses(Body body, List<Pose<D>> poses) {
    const Change<D> change(state_, "set_part_poses");
    const auto edit = [&](Shape<D>& shape) { return graze::set_part_poses(shape, poses); };
    if (!change.allowed(body) || !change.check(state_->bodies.edit_shape(body.index, edit).error()))
        return change.error();
    return {};
}

template <int D>
Result<> World<D>::set_hole(Body body, int column, int row, bool hole) {
    const Change<D> change(state_, "set_hole");
    if (!change.allowed(body) || !change.require(D == 3, "only a 3D world has heightfields")) return change.error();
    if constexpr (D == 3) {
        const Collider<D>& collider = state_->collider(body.index);
        return edit_locally<D>(
            *state_, change, body.index, [&](Shape<D>& shape) { return graze::set_hole(shape, column, row, hole); },
            [&] { return bounds_of_height(collider.shape, collider.frame(), column, row); });
    }
    return {};
}

template <int D>
Result<> World<D>::set_part_role(Body body, std::uint32_t part, const PartRole& role) {
    return rebuild_shape<D>(state_, "set_part_role", body,
                            [&](Shape<D>& shape) { return graze::set_part_role(shape, part, role).error(); });
}

template <int D>
Result<std::uint32_t> World<D>::add_part(Body body, const Placed<D>& part) {
    Result<std::uint32_t> number;
    const Result<> added = rebuild_shape<D>(
        state_, "add_part", body, [&](Shape<D>& shape) { return (number = graze::add_part(shape, part)).error(); });
    return added ? number : Error{added.error()};
}

template <int D>
Result<> World<D>::remove_part(Body body, std::uint32_t part) {
    return rebuild_shape<D>(state_, "remove_part", body,
                            [&](Shape<D>& shape) { return graze::remove_part(shape, part).error(); });
}

}  // namespace graze
