// Keeps the trees and the list of movers true as bodies change, wake and fall asleep.
#pragma once

#include "world/state.hpp"

namespace graze::detail {

template <int D>
GRAZE_INLINE Bounds<D> bounds_of(const Collider<D>& collider) {
    return bounds_of(collider.shape, collider.frame());
}

template <int D>
void move_to_set(WorldState<D>& world, std::uint32_t body, Set set);

// Makes an idle body a mover. Those that it rests against follow when the next step begins.
template <int D>
void wake(WorldState<D>& world, std::uint32_t body);

// The body's box has changed, though not by an edit.
template <int D>
void update_box(WorldState<D>& world, std::uint32_t body);

// Has the next step find the body's contacts anew.
template <int D>
GRAZE_INLINE void note_edit(WorldState<D>& world, std::uint32_t body) {
    if (world.is_edited(body)) return;
    world.bodies.edited_at[body] = world.step_number;
    world.edited.push_back(body);
}

// Call after changing anything that decides what a body touches.
template <int D>
GRAZE_INLINE void mark_edited(WorldState<D>& world, std::uint32_t body) {
    note_edit(world, body);
    const Set set = world.collider(body).set;
    if (set != Set::moving) world.bodies.touch(body);
    if (set == Set::idle)
        wake(world, body);
    else if (set == Set::fixed || (set == Set::moving && !world.trees.moving_is_stale))
        update_box(world, body);
}

// For when many movers change at once.
template <int D>
void forget_moving_boxes(WorldState<D>& world);

// Drops those that left from the list of movers, and sorts it.
template <int D>
void tidy_movers(WorldState<D>& world);

// Makes all three trees true for queries. Many threads may call it at once.
template <int D>
void catch_up_trees(WorldState<D>& world);

// Within a step: makes the moving tree hold each mover's whole path, as far as it is known.
template <int D>
void fit_moving_tree_to_paths(WorldState<D>& world);

// Offers the bodies of all three trees that may meet `box`.
template <int D, class Visit>
void for_each_body_near(const WorldState<D>& world, const Bounds<D>& box, std::uint64_t layers, Visit visit) {
    const Aabb<D> rounded = round_outward(box);
    for (const BoxTree<D>* tree : {&world.trees.fixed, &world.trees.idle, &world.trees.moving})
        tree->overlap(rounded, layers, [&](std::uint32_t body) { return visit(body), true; });
}

}  // namespace graze::detail
