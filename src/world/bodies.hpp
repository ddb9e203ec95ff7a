// The bodies of a world, as flat arrays that a handle's index points into.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "graze/body.hpp"
#include "math/frame.hpp"
#include "world/archive.hpp"
#include "world/sparse_array.hpp"

namespace graze::detail {

inline constexpr std::uint32_t no_index = ~0u;
inline constexpr std::size_t most_slots = 1 << 26;
inline constexpr std::uint32_t worn_out = no_index - 1;  // a generation after which old handles would revive

// Which tree a body is in. Only movers cost anything in a step.
enum class Set : std::uint8_t {
    absent,  // removed or disabled
    fixed,
    idle,  // a sleeping dynamic body, or a kinematic one that has stood still for a while
    moving,
};

// What detection needs of a body, in one cache line.
template <int D>
struct Collider {
    Shape<D> shape;
    Vec<D> position;
    Rotation<D> rotation{};
    std::uint8_t layer = 0;
    Motion motion = Motion::fixed;
    Set set = Set::absent;
    bool trigger : 1 = false;
    bool one_way : 1 = false;
    bool vetoes : 1 = false;
    bool ignores_some : 1 = false;  // it is in the list of ignored pairs
    bool listed : 1 = false;        // in the list of movers, which is tidied only when a step begins
    bool propelled : 1 = false;     // a kinematic body with a velocity or a target

    bool is_dynamic_solid() const { return motion == Motion::dynamic && !trigger; }
    // Whether solid contacts hold it back.
    bool yields() const { return motion >= Motion::dynamic && !trigger; }
    bool is_asleep() const { return set == Set::idle && motion == Motion::dynamic; }

    GRAZE_INLINE Basis<D> basis() const {
        return shape.kind() == ShapeKind::ball ? Basis<D>::identity() : basis_of(rotation);
    }
    GRAZE_INLINE Frame<D> frame() const { return {widen(position), basis()}; }
};

template <int D>
struct Dynamics {
    Vec<D> velocity;
    Turn<D> angular_velocity{};
    float mass = 1, gravity_scale = 1, bounce = 0, friction = 0.5f;
    Vec<D> residue;        // what rounding took off its last free move, so that slow bodies get somewhere far out
    Vec<D> rest_position;  // it has stayed close to here for `rest_time`
    float rest_time = 0;
    Vec<D> footing{};            // the normal of the contact that last bore it most
    bool in_large_pile = false;  // when it was last awake

    bool has_velocity() const { return !is_zero(widen(velocity)) || !is_zero(widen(angular_velocity)); }
};

struct Name : Counted {
    std::string text;
};
Shared<Name> name_of(std::string_view text);

struct Label {
    std::uint64_t user = 0;
    Shared<Name> name;
    std::uint32_t added_at = 1;   // the number of the first step that it is part of
    std::uint32_t teleports = 0;  // counted while there is a history, which does not blend across one

    std::string_view text() const { return name.get() ? name->text : std::string_view(); }
};

// All of one slot.
template <int D>
struct BodyRecord {
    Collider<D> collider;
    Dynamics<D> dynamics;
    Label label;
    std::uint32_t edited_at = 0, generation = 0;
};

// Of each slot that holds no mover, as of the last hash of the world.
struct RestingHashes {
    Journal journal;
    std::vector<std::uint64_t> each;
    std::uint64_t sum = 0;
};

template <int D>
class Bodies {
public:
    std::vector<Collider<D>> colliders;
    SparseArray<Dynamics<D>>
        dynamics;  // stored for every body that moves by itself, so a step may edit those on threads
    SparseArray<Label> labels;
    std::vector<std::uint32_t> edited_at;    // the number of the step that follows its last teleport or change
    std::vector<std::uint32_t> generations;  // odd while the slot is in use
    std::vector<std::uint32_t> vacant;       // the last is reused first
    std::vector<std::uint32_t> retired;      // removed, but pairs may name them until the next step reports their exits

    std::size_t slots() const { return generations.size(); }
    std::size_t count() const { return count_; }

    bool contains(Body body) const {
        return body.index < slots() && generations[body.index] == body.generation && body.generation % 2 == 1;
    }
    bool is_alive(std::uint32_t index) const { return generations[index] % 2 == 1; }
    // For a removed body, the handle that it had.
    Body handle(std::uint32_t index) const { return {index, (generations[index] - 1) | 1}; }
    Body find(std::string_view name) const;

    std::uint32_t create(const Label& label);
    void destroy(std::uint32_t index, bool may_be_paired);
    void recycle();

    // Saves, the hash and the history look at every mover, but at other slots only when told. So call this for any
    // change to a slot that holds no mover, or that begins or ceases to hold one.
    GRAZE_INLINE void touch(std::uint32_t index) {
        mirror_.note(index);
        resting_hashes.journal.note(index);
        history_journal.note(index);
    }
    RestingHashes resting_hashes;
    Journal history_journal;

    void resize(std::size_t slots);
    // These store nothing for default values. The collider must be set first.
    void set_dynamics(std::uint32_t index, const Dynamics<D>& value);
    void set_label(std::uint32_t index, const Label& label);
    void get(std::uint32_t index, BodyRecord<D>& record) const;
    void put(std::uint32_t index, const BodyRecord<D>& record);

    struct Saved {
        Archive<BodyRecord<D>> slots;  // of a mover's, only its set
        std::vector<std::uint32_t> vacant, retired;
    };
    void save(Saved& saved);
    // Has `put_back` write each slot that may differ, but for the movers', which `put_movers` must write.
    void restore(const Saved& saved, FunctionRef<void(std::uint32_t, const BodyRecord<D>&)> put_back,
                 FunctionRef<void()> put_movers);
    void forget_saves() { mirror_ = {}; }

private:
    void release(std::uint32_t index);
    void rename(std::uint32_t index, const Shared<Name>& name);

    std::map<std::string, std::uint32_t, std::less<>> names_;
    std::size_t count_ = 0;
    Mirror<BodyRecord<D>> mirror_;
};

}  // namespace graze::detail
