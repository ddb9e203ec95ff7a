// How characters make way for each other.
//
// Two that stand side by side are parted by an upright plane, whatever they climb or fall. So the gap between them is
// shared out beforehand, each keeps to its side of a fence, and neither has to sweep against the other or wait for it.
// No force passes from one to the next, so nothing has to converge, however large the crowd.
//
// That alone would lock in a doorway. So the one that is ahead, or the heavier, has the right of way, and the other
// backs off for it, and so on through the crowd in that order (Maury and Faure, "Crowds in Equations", the
// inhibition-based model). One that cannot back off, for a wall or for others, may still leave those ahead wedged in an
// arch. Whoever has been stuck for a while therefore stops throwing its weight about and, if one from behind is in its
// way, steps back. Each does so at its own time, which takes the arch apart.
//
// Those that are not side by side, or do more than walk, see each other and move in turns.
#pragma once

#include "broad/column_sweep.hpp"
#include "broad/key_sorter.hpp"
#include "world/characters/plan.hpp"

namespace graze::detail {

template <int D>
class Jostle {
public:
    // Changes the walks of the plans. `late_ride` bounds how far else a plan may be moved.
    void run(const StepView<D>& world, Characters<D>& characters, std::span<CharacterPlan<D>> plans,
             FunctionRef<double(std::uint32_t)> late_ride);

    // Plans that see each other follow each other here, with mounts before their riders.
    std::span<const std::uint32_t> order() const { return order_; }
    std::uint32_t group_of(std::uint32_t plan) const { return groups_[plan]; }
    std::span<const std::uint32_t> seen_by(std::uint32_t plan) const {
        return is_idle_ ? std::span<const std::uint32_t>{} : part_of(seen_, walkers_[plan].seen);
    }
    // Fills `fences`, if a plan has ended beyond one of its own.
    bool oversteps(std::uint32_t plan, const DVec<D>& end, Array<Fence<D>>& fences) const;
    // The fenced neighbour that held a walk back the most, as the controller would have told of it.
    std::optional<Bump<D>> bump_of(const StepView<D>& world, std::uint32_t plan) const;

private:
    struct Walker {
        DVec<D> position, up;  // the second is zero if it floats
        DVec<D> wish, heading;
        DVec<D> wall;           // level; or zero
        DVec<D> aim{}, move{};  // once it has made way; within its fences
        DVec<D> parting{};
        double radius, half_core;  // the first is 0 unless it is round and upright
        double mass, gap;
        std::uint32_t body;
        std::uint32_t waiting = 0;  // for this many with the right of way
        Range sides{}, seen{};
        bool is_plain, by_hand, is_immovable;
        bool is_solved;  // the solver has undone its overlaps
        bool is_meek, steps_back;
        bool has_aimed = false;
    };
    // A neighbour, as one of a pair sees it.
    struct Side {
        DVec<D> normal;  // towards it
        double gap;
        float right_of_way;  // the share of its own advance by which the other backs off; or minus the reverse
        std::uint32_t other;
        std::int8_t lead;  // 1 if the other is behind it in a stream, -1 if ahead, and 0 if they are in none
        bool is_level, is_fenced;
    };

    void read_walker(const StepView<D>& world, const Character<D>& character, const CharacterPlan<D>& plan,
                     std::uint32_t index, double late_ride);
    bool measure(const StepView<D>& world, const Walker& a, const Walker& b, Side& side) const;
    void find_sides(const StepView<D>& world, std::span<const CharacterPlan<D>> plans);
    void form_groups(std::span<const CharacterPlan<D>> plans);
    void aim(Walker& walker) const;
    void aim_in_order();
    double room_for(const Walker& walker, const Side& side) const;
    void keep_to_fences(Walker& walker) const;
    void lose_patience(const Walker& walker, double dt, Patience& patience) const;
    void adopt(const StepView<D>& world, const Walker& walker, Character<D>& character, CharacterPlan<D>& plan) const;

    Array<Walker> walkers_;
    Array<Aabb<D>> reaches_;
    Array<std::uint8_t> layers_;
    Array<std::uint32_t> present_, order_, groups_, depths_, seen_, queue_;
    Array<PairKey> keys_;
    Array<Side> pairs_, sides_;
    ColumnSweep<D> sweep_;
    KeySorter sorter_;
    double most_yield_ = 0;  // in this step
    bool is_idle_ = true;    // no two characters' layers meet
};

}  // namespace graze::detail
