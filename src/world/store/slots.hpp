// The arrays that a handle's index points into.
//
// Saves, the hash and the history read every mover, but any other slot only when their journal names it. So the arrays
// are private, and whatever hands out a slot for changing also notes it in the journals. A mover needs no note, which
// lets a step edit movers on many threads.
#pragma once

#include <span>

#include "base/buffer.hpp"
#include "base/function_ref.hpp"
#include "base/map.hpp"
#include "world/store/archive.hpp"
#include "world/store/body.hpp"
#include "world/store/sparse_array.hpp"

namespace graze::detail {

// Who follows the changes to slots, besides saves.
enum class Follower : std::uint8_t { hash, history };

template <int D>
class Slots {
public:
    std::size_t slots() const { return generations_.size(); }
    std::size_t count() const { return count_; }

    bool contains(Body body) const {
        return body.index < slots() && generations_[body.index] == body.generation && body.generation % 2 == 1;
    }
    bool is_alive(std::uint32_t index) const { return generations_[index] % 2 == 1; }
    // For a removed body, the handle that it had.
    Body handle(std::uint32_t index) const { return {index, (generations_[index] - 1) | 1}; }
    Body find(std::string_view name) const;

    GRAZE_INLINE const Collider<D>& collider(std::uint32_t index) const { return colliders_[index]; }
    GRAZE_INLINE const Dynamics<D>& dynamics(std::uint32_t index) const { return dynamics_[index]; }
    GRAZE_INLINE const Label& label(std::uint32_t index) const { return labels_[index]; }
    GRAZE_INLINE std::uint32_t edited_at(std::uint32_t index) const { return edited_at_[index]; }
    BodyView<D> view(std::uint32_t index) const {
        return {colliders_[index], dynamics_[index], labels_[index], edited_at_[index], generations_[index]};
    }
    std::span<const Collider<D>> colliders() const { return colliders_; }
    std::span<const std::uint32_t> generations() const { return generations_; }
    // The last is reused first.
    std::span<const std::uint32_t> vacant() const { return vacant_; }
    // Removed, but pairs may name them until the next step reports their exits.
    std::span<const std::uint32_t> retired() const { return retired_; }

    // It allocates nothing for a body that moves by itself.
    GRAZE_INLINE Dynamics<D>& edit_dynamics(std::uint32_t index) {
        note_unless_moving(index);
        return dynamics_.edit(index);
    }
    void set_user(std::uint32_t index, std::uint64_t user) { edit_label(index).user = user; }
    // The history does not blend across one.
    void count_teleport(std::uint32_t index) { ++edit_label(index).teleports; }

    // Shows the slots that are new, or that changed while they held no mover, since the follower's last call.
    template <class Visit>
    void catch_up(Follower follower, Visit visit) {
        journal_of(follower).catch_up(slots(), visit);
    }
    bool will_show(Follower follower, std::uint32_t index) const {
        return journals_[static_cast<int>(follower)].will_show(index);
    }
    // A game that never saves should not keep a second copy of every body.
    void forget_saves() { mirror_ = {}; }

    struct Saved {
        Archive<BodyRecord<D>> records;  // of a mover's, only its set counts
        Array<std::uint32_t> vacant, retired;
    };

protected:
    GRAZE_INLINE Collider<D>& edit_collider(std::uint32_t index) {
        note_unless_moving(index);
        return colliders_[index];
    }
    GRAZE_INLINE std::uint32_t& edit_edited_at(std::uint32_t index) {
        note_unless_moving(index);
        return edited_at_[index];
    }
    // For a loop that changes only movers.
    struct MoverArrays {
        Collider<D>* colliders;
        std::uint32_t* edited_at;
    };
    MoverArrays mover_arrays() { return {colliders_.data(), edited_at_.data()}; }
    void assign_set(std::uint32_t index, Set set) {
        note(index);
        colliders_[index].set = set;
    }
    // No save has this flag, so it needs no note.
    void set_listed(std::uint32_t index, bool listed) { colliders_[index].put(flag::listed, listed); }
    // It stores nothing for default values. The collider must be set first.
    void set_dynamics(std::uint32_t index, const Dynamics<D>& value);

    void reserve_slots(std::size_t slots) {
        colliders_.reserve(slots), edited_at_.reserve(slots), generations_.reserve(slots);
    }
    void shrink_slots() { detail::shrink(retired_); }
    std::uint32_t create(const Label& label);
    void destroy(std::uint32_t index, bool may_be_paired);
    void recycle_retired();
    void restart(Follower follower) { journal_of(follower) = {}; }

    void get(std::uint32_t index, BodyRecord<D>& record) const;
    void put(std::uint32_t index, const BodyRecord<D>& record);

    void save_slots(Saved& saved);
    // Has `put_back` write each slot that may differ, but for the movers', which `put_movers` must write.
    void restore_slots(const Saved& saved, FunctionRef<void(std::uint32_t, const BodyRecord<D>&)> put_back,
                       FunctionRef<void()> put_movers);

    const char* find_fault_in_slots() const;

private:
    friend struct Saboteur;

    GRAZE_INLINE void note(std::uint32_t index) {
        mirror_.note(index);
        for (Journal& journal : journals_) journal.note(index);
    }
    GRAZE_INLINE void note_unless_moving(std::uint32_t index) {
        GRAZE_ASSERT(index < slots());
        if (colliders_[index].set != Set::moving) note(index);
    }
    Journal& journal_of(Follower follower) { return journals_[static_cast<int>(follower)]; }
    Label& edit_label(std::uint32_t index) {
        note_unless_moving(index);
        return labels_.edit(index);
    }
    void resize(std::size_t slots);
    void set_label(std::uint32_t index, const Label& label);
    void release(std::uint32_t index);
    void rename(std::uint32_t index, const Shared<Name>& name);

    Array<Collider<D>> colliders_;
    SparseArray<Dynamics<D>> dynamics_;
    SparseArray<Label> labels_;
    Array<std::uint32_t> edited_at_, generations_;
    Array<std::uint32_t> vacant_, retired_;
    Map<String, std::uint32_t> names_;
    std::size_t count_ = 0;

    Mirror<BodyRecord<D>> mirror_;
    Journal journals_[2];
};

}  // namespace graze::detail
