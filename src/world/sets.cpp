#include "world/sets.hpp"

#include "base/buffer.hpp"

namespace graze::detail {

template <int D>
void update_box(WorldState<D>& world, std::uint32_t body) {
    const Collider<D>& collider = world.collider(body);
    if (collider.set == Set::absent) return world.broad.remove(body);
    if (collider.set == Set::moving && world.trees.moving_is_stale) return;
    const Aabb<D> box = round_outward(bounds_of(collider));
    world.trees.of(collider.set).set(body, box, collider.layer);
    if (collider.set != Set::moving) world.broad.stand_still(body, box, collider.layer);
    world.trees_are_ready.store(false, std::memory_order_relaxed);
}

template <int D>
void move_to_set(WorldState<D>& world, std::uint32_t body, Set set) {
    Collider<D>& collider = world.collider(body);
    if (collider.set == set) return;
    world.bodies.touch(body);
    if (collider.set != Set::absent) world.trees.of(collider.set).remove(body);
    world.sleepers -= collider.is_asleep();
    world.movers_are_tidy &= collider.set != Set::moving && set != Set::moving;
    collider.set = set;
    world.sleepers += collider.is_asleep();
    world.trees_are_ready.store(false, std::memory_order_relaxed);

    if (set == Set::moving) {
        if (!collider.listed) world.movers.push_back(body);
        collider.listed = true;
        world.any_self_moving |= collider.motion != Motion::kinematic || collider.propelled;
        world.trees.make_room_for_movers(world.movers.size(), world.bodies.slots());
        if (world.trees.moving.size() == 0) world.trees.moving_is_stale = true;
    }
    // Within a step the moving tree holds paths, which whoever wakes a body must add.
    if (set != Set::moving || !world.stepping) update_box(world, body);
}

template <int D>
void wake(WorldState<D>& world, std::uint32_t body) {
    if (world.collider(body).set != Set::idle) return;
    move_to_set(world, body, Set::moving);
    if (world.bodies.dynamics[body].rest_time != 0) world.bodies.dynamics.edit(body).rest_time = 0;
    world.woken.push_back(body);
}

template <int D>
void forget_moving_boxes(WorldState<D>& world) {
    world.trees.moving_is_stale = true;
    world.trees_are_ready.store(false, std::memory_order_relaxed);
}

template <int D>
void tidy_movers(WorldState<D>& world) {
    if (std::exchange(world.movers_are_tidy, true)) return;
    std::vector<std::uint32_t>& movers = world.movers;
    std::erase_if(movers, [&](std::uint32_t body) {
        Collider<D>& collider = world.collider(body);
        collider.listed = collider.set == Set::moving;
        return !collider.listed;
    });
    const auto newcomers = std::is_sorted_until(movers.begin(), movers.end());
    if (newcomers == movers.end()) return;
    std::sort(newcomers, movers.end());
    std::vector<std::uint32_t>& merged = world.step.found_bodies;
    refill(merged, movers.size(), 0u);
    std::merge(movers.begin(), newcomers, newcomers, movers.end(), merged.begin());
    std::copy(merged.begin(), merged.end(), movers.begin());
}

template <int D>
void catch_up_trees(WorldState<D>& world) {
    if (world.trees_are_ready.load(std::memory_order_acquire)) return;
    const std::lock_guard lock(world.catching_up);
    if (world.trees_are_ready.load(std::memory_order_relaxed)) return;
    BodyTrees<D>& trees = world.trees;
    if (std::exchange(trees.moving_is_stale, false))
        for (const std::uint32_t body : world.movers)
            if (const Collider<D>& collider = world.collider(body); collider.set == Set::moving)
                trees.moving.set(body, round_outward(bounds_of(collider)), collider.layer);
    for (BoxTree<D>* tree : {&trees.fixed, &trees.idle, &trees.moving}) tree->commit();
    world.trees_are_ready.store(true, std::memory_order_release);
}

template <int D>
void fit_moving_tree_to_paths(WorldState<D>& world) {
    for (const std::uint32_t body : world.movers)
        world.trees.moving.set(body, round_outward(world.course(body).bounds_from(0)), world.collider(body).layer);
    world.trees.moving.commit();
    forget_moving_boxes(world);
}

#define GRAZE_INSTANTIATE(D)                                       \
    template void update_box(WorldState<D>&, std::uint32_t);       \
    template void move_to_set(WorldState<D>&, std::uint32_t, Set); \
    template void wake(WorldState<D>&, std::uint32_t);             \
    template void forget_moving_boxes(WorldState<D>&);             \
    template void tidy_movers(WorldState<D>&);                     \
    template void catch_up_trees(WorldState<D>&);                  \
    template void fit_moving_tree_to_paths(WorldState<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
