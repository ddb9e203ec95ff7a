// The one owner of a world's bodies. No collider can be changed but through it, so it alone keeps these true:
//
// - Every enabled body is in the set that suits its motion, and in that set's tree. Every mover is in `movers`.
// - A body whose contacts may have changed between two steps is in `edited`, and is not idle.
// - A body that has woken is in `woken` until its pairs are live again.
// - A dynamic body's centre of mass and inertia are those of its shape, unless the game has given them.
// - `part_layers` knows of every part that has a layer of its own, and `yielding_layers` of every dynamic body and
//   character.
// - Only an enabled dynamic body has a force or a torque.
//
// Arguments are already checked.
#pragma once

#include "world/store/body_trees.hpp"
#include "world/store/ignored_pairs.hpp"
#include "world/store/layer_rules.hpp"
#include "world/store/newcomer.hpp"
#include "world/store/slots.hpp"

namespace graze::detail {

template <int D>
class Bodies : public Slots<D> {
public:
    using Slots<D>::collider, Slots<D>::dynamics, Slots<D>::slots;

    // Of the next step, or of the one that is running. Edits are dated by it.
    std::uint32_t step_number() const { return step_number_; }
    GRAZE_INLINE bool is_edited(std::uint32_t body) const { return this->edited_at(body) == step_number_; }
    std::span<const std::uint32_t> edited() const { return edited_; }
    std::span<const std::uint32_t> woken() const { return woken_; }

    // In order of index after `tidy_movers`. Before that, newcomers are at the end and leavers are still listed.
    std::span<const std::uint32_t> movers() const { return movers_; }
    // It changes whenever a body ceases to be a mover.
    std::uint64_t departures() const { return departures_; }
    // False only if no kinematic mover has a velocity or a target.
    bool any_is_propelled() const { return any_is_propelled_; }
    std::size_t sleepers() const { return sleepers_; }
    const PartLayers& part_layers() const { return part_layers_; }
    // At least those of the bodies that contacts hold back. It forgets none.
    Layers yielding_layers() const { return yielding_layers_; }
    const BodyTrees<D>& trees() const { return trees_; }
    // Makes all three trees true. Many threads may call it at once.
    GRAZE_INLINE void prepare_queries() { trees_.catch_up(movers_, this->colliders()); }

    // Edits, between steps

    void reserve(std::size_t count);
    // Gives back the room that it does not use, but for the slots, whose generations must last.
    void shrink();
    std::uint32_t add(const Newcomer<D>& newcomer);
    // Fills `added` with their indices.
    void add(const PreparedBodies<D>& chunk, Array<std::uint32_t>& added);
    void remove(std::uint32_t body);
    void set_enabled(std::uint32_t body, bool enabled);
    void set_motion(std::uint32_t body, Motion motion);
    void set_layer(std::uint32_t body, Layer layer);
    // For flag::trigger, flag::one_way, flag::vetoes and flag::immovable.
    void set_flag(std::uint32_t body, std::uint8_t bit, bool value);
    void set_velocities(std::uint32_t body, const Vec<D>& velocity, const Turn<D>& angular_velocity);
    void set_target(std::uint32_t body, const Pose<D>& pose);
    void set_part_targets(std::uint32_t body, List<Pose<D>> poses);
    void set_center_of_mass(std::uint32_t body, const std::optional<Vec<D>>& center);
    void set_inertia(std::uint32_t body, const std::optional<Turn<D>>& inertia);
    // It stops turning about the axes that this locks.
    void set_locks(std::uint32_t body, bool lock_rotation, std::uint8_t locked_axes);
    // Of a dynamic body, about its pivot.
    void apply_impulse(std::uint32_t body, const DVec<D>& linear, const DTurn<D>& angular);
    void apply_force(std::uint32_t body, const DVec<D>& force, const DTurn<D>& torque);

    void set_shape(std::uint32_t body, const Shape<D>& shape);
    // What an edit of a shape disturbs. With `nothing`, the caller must `disturb` the bodies near the change.
    enum class Disturbs : std::uint8_t { body, nothing };
    Result<> edit_shape(std::uint32_t body, FunctionRef<Result<>(Shape<D>&)> edit, Disturbs disturbs = Disturbs::body);

    void teleport(std::uint32_t body, const Pose<D>& pose);
    // `Item` is a position or a pose. If `split` has several chunks, no body may come twice.
    template <class Item>
    void teleport(List<Body> bodies, List<Item> items, Workers& workers, const Split& split);
    // For a character that has walked there: it is no teleport to the history.
    void relocate(std::uint32_t body, const Vec<D>& position);
    void shift_origin(const DVec<D>& origin);

    // Has the next step find the body's contacts anew.
    void disturb(std::uint32_t body);
    // Makes an idle body a mover. Those that it rests against follow when its pairs are made live.
    void wake(std::uint32_t body);
    // Wakes it, and has its rest start anew even if it was awake.
    void rouse(std::uint32_t body);

    const IgnoredPairs& ignored_pairs() const { return ignored_pairs_; }
    bool ignores(PairKey key) const { return ignored_pairs_.contains(key); }
    void ignore(PairKey key, bool ignored);

    // While it is on, teleports are counted. The history's journal starts afresh.
    void keep_history(bool on);

    // Within a step

    void begin_step();
    void tidy_movers();
    void commit_resting_trees() { trees_.commit_resting(); }
    // A later one for the same body counts. Some may be of bodies that are gone, or no longer kinematic.
    std::span<const Target<D>> targets() const { return targets_; }
    std::span<const PartTarget<D>> part_targets() const { return part_targets_; }
    // Gives a mover's parts the poses of one run of those.
    void pose_parts(std::span<const PartTarget<D>> run);
    void forget_part_targets() { part_targets_.clear(); }
    // Forgets the targets, and shows the kinematic movers that have a velocity, each with its chunk of `split`.
    template <class Visit>
    void spend_targets(Workers& workers, const Split& split, Visit has_velocity);
    // Shows each of `woken` and clears the list. `visit` may wake more.
    void drain_woken(FunctionRef<void(std::uint32_t)> visit);
    template <class Source>
    void find_pairs(const LayerMatrix& matrix, Workers& workers, const Source& source, Array<PairKey>& keys) {
        GRAZE_ASSERT(movers_are_tidy_);
        trees_.find_pairs(movers_, matrix, workers, source, keys);
    }
    // Many threads may place different movers at once.
    GRAZE_INLINE void place(std::uint32_t mover, const Pose<D>& pose) {
        GRAZE_ASSERT(collider(mover).set == Set::moving && !trees_.follows_movers());
        GRAZE_ASSERT(is_finite(pose.position) && is_valid_rotation(pose.rotation));
        Collider<D>& placed = this->edit_collider(mover);
        placed.position = pose.position;
        placed.rotation = pose.rotation;
    }
    // Has a dynamic body pass through the others of which this is said, for this step. The next one finds it edited.
    void make_surplus(std::uint32_t mover);
    void make_idle(std::uint32_t mover);
    void finish_step();

    // Saves

    struct Saved {
        typename Slots<D>::Saved slots;
        Array<std::uint32_t> movers, edited, woken;
        Array<BodyRecord<D>> mover_records;
        std::size_t sleepers = 0;
        Array<Target<D>> targets;
        Array<PartTarget<D>> part_targets;
        IgnoredPairs ignored_pairs;
        std::uint32_t step_number = 1;
    };
    void save(Saved& saved);
    void restore(const Saved& saved);

    // What is wrong with the slots, the sets or the trees, or null.
    const char* find_fault() const;

private:
    friend struct Saboteur;

    void move_to_set(std::uint32_t body, Set set);
    void set_presence(std::uint32_t body, bool present);
    void set_in_motion(std::uint32_t body);
    void follow_shape(std::uint32_t body);
    void set_mass_spread(std::uint32_t body, Dynamics<D> changed);
    void note_edit(std::uint32_t body);
    void note_layers(std::uint32_t body);
    void note_ignoring(std::uint32_t body, bool any) { this->edit_collider(body).put(flag::ignores_some, any); }
    template <class Item>
    void teleport_plain_movers_first(List<Body> bodies, List<Item> items, Workers& workers, const Split& split);

    BodyTrees<D> trees_;
    Array<std::uint32_t> movers_, edited_, woken_, surplus_;
    Array<Target<D>> targets_;
    Array<PartTarget<D>> part_targets_;
    PartLayers part_layers_;
    Layers yielding_layers_{};
    IgnoredPairs ignored_pairs_;
    std::size_t sleepers_ = 0;
    std::uint64_t departures_ = 0;
    std::uint32_t step_number_ = 1;
    bool movers_are_tidy_ = true, any_is_propelled_ = false, counts_teleports_ = false;

    Array<std::uint32_t> merged_movers_;
    Array<Array<std::uint32_t>> put_off_teleports_;  // for each chunk
};

template <int D>
template <class Visit>
void Bodies<D>::spend_targets(Workers& workers, const Split& split, Visit has_velocity) {
    GRAZE_ASSERT(movers_are_tidy_ && split.items == movers_.size());
    targets_.clear();
    std::atomic<bool> any = false;
    workers.run(split, [&](const Chunk& chunk) {
        bool any_in_chunk = false;
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const std::uint32_t body = movers_[i];
            const Collider<D>& mover = collider(body);
            if (mover.is_propelled()) {
                const Dynamics<D>& coming = dynamics(movers_[min_of(i + 16, chunk.end - 1)]);
                prefetch(&coming.velocity), prefetch(&coming.residue);
                if (dynamics(body).has_velocity())
                    has_velocity(chunk, body), any_in_chunk = true;
                else
                    this->edit_collider(body).put(flag::propelled, false);
            }
        }
        if (any_in_chunk) any = true;
    });
    any_is_propelled_ = any;
}

}  // namespace graze::detail
