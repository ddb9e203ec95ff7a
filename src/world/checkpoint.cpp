#include "world/checkpoint.hpp"

#include "base/buffer.hpp"
#include "world/checks.hpp"
#include "world/history.hpp"
#include "world/instantiate.hpp"
#include "world/sets.hpp"

namespace graze {

using namespace detail;

namespace {

template <int D>
void restore_bodies(WorldState<D>& world, const SavedWorld<D>& saved) {
    forget_moving_boxes(world);
    world.broad.make_slots(saved.bodies.slots.size());
    const auto put = [&](std::uint32_t body, const BodyRecord<D>& record) {
        const Set before = world.collider(body).set;
        if (before != Set::absent && before != record.collider.set) world.trees.of(before).remove(body);
        world.bodies.put(body, record);
        if (record.collider.set != Set::moving) update_box(world, body);
    };
    for (const std::uint32_t body : world.movers) world.collider(body).listed = false;
    world.bodies.restore(saved.bodies, put, [&] {
        for (std::size_t i = 0; i < saved.movers.size(); ++i) put(saved.movers[i], saved.mover_records[i]);
    });
    copy_to(world.movers, saved.movers);
    world.movers_are_tidy = false;
    world.any_self_moving = true;
    world.sleepers = saved.sleepers;
    world.trees.make_room_for_movers(world.movers.size(), world.bodies.slots());
    world.step.tracks.make_slots(world.bodies.slots());
}

}  // namespace

template <int D>
void detail::save_world(WorldState<D>& world, SavedWorld<D>& saved) {
    saved.gravity = world.def.gravity;
    saved.up = world.up;
    saved.origin = world.origin;
    saved.unit = world.unit;
    saved.impact_speed = world.impact_speed;
    saved.sleep = world.def.sleep;
    saved.step_number = world.step_number;
    saved.rules = world.rules;

    world.bodies.save(saved.bodies);
    saved.movers.clear();
    make_room(saved.movers, world.movers.size());
    for (const std::uint32_t body : world.movers)
        if (world.collider(body).set == Set::moving) saved.movers.push_back(body);
    make_room(saved.mover_records, saved.movers.size());
    saved.mover_records.resize(saved.movers.size());
    for (std::size_t i = 0; i < saved.movers.size(); ++i) world.bodies.get(saved.movers[i], saved.mover_records[i]);
    saved.sleepers = world.sleepers;
    copy_to(saved.edited, world.edited);
    copy_to(saved.woken, world.woken);
    copy_to(saved.targets, world.targets);
    saved.characters = world.characters;
    world.pairs.save(saved.pairs);
}

template <int D>
void detail::restore_world(WorldState<D>& world, const SavedWorld<D>& saved) {
    if (world.history && !(world.origin == saved.origin)) world.history->shift(world.origin - saved.origin);
    world.def.gravity = saved.gravity;
    world.up = saved.up;
    world.origin = saved.origin;
    world.unit = saved.unit;
    world.impact_speed = saved.impact_speed;
    world.def.sleep = saved.sleep;
    world.step_number = saved.step_number;
    world.rules = saved.rules;

    restore_bodies(world, saved);
    copy_to(world.edited, saved.edited);
    copy_to(world.woken, saved.woken);
    copy_to(world.targets, saved.targets);
    world.characters = saved.characters;
    world.pairs.restore(saved.pairs);
    world.pairs_are_linked.store(false, std::memory_order_relaxed);
}

template <int D>
Checkpoint<D>::Checkpoint(const Checkpoint& other) : saved_(other.saved_) {
    if (saved_) saved_->add_user();
}

template <int D>
Checkpoint<D>::~Checkpoint() {
    if (saved_) saved_->drop_user();
}

template <int D>
Result<> World<D>::save(Checkpoint<D>& into) const {
    const Question<D> question(state_, "save");
    if (!question.allowed()) return question.error();
    if (!into.saved_) into.saved_ = Counted::make<SavedWorld<D>>();
    const std::lock_guard lock(state_->catching_up);
    save_world(*state_, Counted::unshare<SavedWorld<D>>(into.saved_));
    return {};
}

template <int D>
Checkpoint<D> World<D>::save() const {
    Checkpoint<D> checkpoint;
    save(checkpoint);
    return checkpoint;
}

template <int D>
Result<> World<D>::restore(const Checkpoint<D>& checkpoint) {
    const Change<D> change(state_, "restore");
    if (!change.allowed() || !change.require(checkpoint.saved_, "nothing was saved in this checkpoint"))
        return change.error();
    restore_world(*state_, *checkpoint.saved_);
    return {};
}

#define GRAZE_INSTANTIATE(D)                                                   \
    template void detail::save_world(WorldState<D>&, SavedWorld<D>&);          \
    template void detail::restore_world(WorldState<D>&, const SavedWorld<D>&); \
    template class Checkpoint<D>;
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

GRAZE_INSTANTIATE_WORLD

}  // namespace graze
