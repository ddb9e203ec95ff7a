// Between characters and the solver: makes the stand-ins and their meetings, and reads what became of them.
#pragma once

#include "world/characters/touches.hpp"
#include "world/motion/path_tree.hpp"

namespace graze::detail {

template <int D>
class Pushes {
public:
    using Plans = std::span<CharacterPlan<D>>;

    // stand_ins.cpp
    StandIns<D>& make_stand_ins(const StepView<D>& world, const Characters<D>& characters, Plans plans,
                                PathTree<D>& paths, const PairList<D>& pairs);

    // pushes.cpp

    // After the solver: changes the plans and the characters' own velocities, and adds the hits.
    void read_outcome(const StepView<D>& world, Characters<D>& characters, Plans plans, PairStore<D>& pairs,
                      Tracks<D>& tracks);
    std::span<const Fence<D>> partners_of(const CharacterPlan<D>& plan) const {
        return part_of(partners_, plan.partners);
    }
    std::span<const std::uint32_t> loads_of(const CharacterPlan<D>& plan) const { return part_of(loads_, plan.loads); }
    // After the walks: what lies on a head goes along with it.
    void carry_loads(const StepView<D>& world, const Characters<D>& characters, Plans plans, Tracks<D>& tracks) const;

    // How far its walk took a character, without its ground and whatever pushed it.
    DVec<D> walked_by(const Character<D>& character, const CharacterPlan<D>& plan) const;
    // Null if it has none.
    const Track<D>* stand_in_of(const CharacterPlan<D>& plan) const {
        return plan.stand_in == no_index ? nullptr : &stand_ins_.tracks[plan.stand_in];
    }

private:
    class Maker;
    class Reader;

    // A character that something may set moving at this velocity.
    struct Impetus {
        std::uint32_t plan;
        DVec<D> velocity;
        bool is_forced = false;  // by a mover or out of an overlap, which stop for nobody
    };

    StandIns<D> stand_ins_;
    Array<Touching<D>> touches_;  // one for each meeting, but for the braces at the end
    Array<Impetus> impetuses_;
    Array<std::uint32_t> near_;
    Array<PairKey> pairs_;  // of plans
    Array<std::uint64_t> sides_;
    Array<Fence<D>> partners_;
    Array<std::uint32_t> loads_;
    Workspaces<TouchSpace<D>> spaces_;
};

// The blows that traces dealt to characters: see give_of_character.
template <int D>
void take_blows(const StepView<D>& world, const Characters<D>& characters, Bodies<D>& bodies);

}  // namespace graze::detail
