// World's members that hash, save and restore it.
#pragma once

#include "world/api/call.hpp"
#include "world/persist/snapshot.hpp"

namespace graze {

using namespace detail;

namespace detail {

template <int D>
void restore_world(WorldState<D>& world, const SavedWorld<D>& saved) {
    const DVec<D> offset = world.settings.origin - saved.settings.origin;
    if (world.history && !is_zero(offset)) world.history->shift(offset);
    saved.restore(world, world.characters);
    world.stages.tracks.make_slots(world.bodies.slots());
}

}  // namespace detail

template <int D>
std::uint64_t World<D>::hash() const {
    const Question<D> question(state_, "hash");
    if (!question.allowed()) return 0;
    const std::lock_guard lock(state_->reading_journals);
    const Charge charge(state_->account.get());
    return state_->hasher.hash(*state_, state_->characters);
}

template <int D>
Result<> World<D>::save(Checkpoint<D>& into) const {
    const Question<D> question(state_, "save");
    if (!question.allowed()) return question.error();
    if (!into.saved_) into.saved_ = Counted::make<SavedWorld<D>>();
    const std::lock_guard lock(state_->reading_journals);
    Counted::unshare<SavedWorld<D>>(into.saved_).save(*state_, state_->characters);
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

template <int D>
std::vector<std::byte> World<D>::snapshot(List<Shape<D>> left_out) const {
    const Question<D> question(state_, "snapshot");
    if (!question.allowed()) return {};
    return write_snapshot<D>(*state_, state_->characters, left_out);
}

template <int D>
Result<> World<D>::load(List<std::byte> snapshot, List<Shape<D>> left_out) {
    const Change<D> change(state_, "load");
    if (!change.allowed()) return change.error();
    SavedWorld<D> saved;
    if (ByteReader in(snapshot, snapshot_format); !read_snapshot(in, left_out, saved)) {
        change.check(in.error().c_str());
        return change.error();
    }
    if (state_->history) state_->history->clear();
    restore_world(*state_, saved);
    state_->bodies.forget_saves();
    state_->pairs.forget_saves();
    return {};
}

}  // namespace graze
