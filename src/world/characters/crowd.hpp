// Moves a world's characters: in the stages of a step, or one at a time by hand. What it holds changes no result.
#pragma once

#include "world/characters/jostle.hpp"
#include "world/characters/pushes.hpp"

namespace graze::detail {

template <int D>
class Crowd {
public:
    // The stages, in the order in which a step runs them.

    // Wakes the sleepers that moving characters may touch.
    void wake(const StepView<D>& world, const Characters<D>& characters, Bodies<D>& bodies);
    // Grounds carry their riders, and kinematic bodies push what is in their way. It may fit `obstacles`.
    void carry(const StepView<D>& world, PathTree<D>& obstacles, Characters<D>& characters, Tracks<D>& tracks);
    // For the solver. It may fit `paths`.
    StandIns<D>& stand_in(const StepView<D>& world, const Characters<D>& characters, PathTree<D>& paths,
                          const PairList<D>& pairs) {
        return pushes_.make_stand_ins(world, characters, plans(characters), paths, pairs);
    }
    // Before dynamic bodies are traced, characters take on what the solver did to their stand-ins, and walk among the
    // other bodies' end poses. It may fit `paths`.
    void walk(const StepView<D>& world, Characters<D>& characters, PathTree<D>& paths, PairStore<D>& pairs,
              Tracks<D>& tracks);
    // Those that met a dynamic body walk again once it has moved, so that they stay against what they push and on what
    // they ride. Returns their bodies; if there are any, it has fitted `paths`.
    std::span<const std::uint32_t> follow_dynamic_bodies(const StepView<D>& world, const Characters<D>& characters,
                                                         PathTree<D>& paths, Tracks<D>& tracks);
    // As KnownContact. A character's contact with the static ground that alone it touches spares a second search of
    // the level.
    bool know_contact(const StepView<D>& world, const Characters<D>& characters, PairKey key,
                      Array<PairContact<D>>& contacts, DVec<D>& leaning) const;
    // After the tracks are finished, keeps what the characters did.
    void finish(const StepView<D>& world, Characters<D>& characters, Bodies<D>& bodies);

    // Between steps. The trees must be ready for queries.

    CharacterState<D> move_by_hand(const StepView<D>& world, Characters<D>& characters, std::uint32_t body,
                                   const DVec<D>& walk, double dt, Bodies<D>& bodies);
    // Gives it a new shape with its feet where they are, if there is room.
    bool resize(const StepView<D>& world, Characters<D>& characters, std::uint32_t body, const Shape<D>& shape,
                Bodies<D>& bodies);

private:
    std::span<CharacterPlan<D>> plans(const Characters<D>& characters) {
        return std::span(plans_).first(characters.all().size());
    }
    void carry_all(const StepView<D>& world, const BoxTree<D>& obstacles, std::span<Character<D>> all,
                   Tracks<D>& tracks);
    void adopt_carrying(const StepView<D>& world, Character<D>& character, CharacterPlan<D>& plan,
                        std::span<const Leg<D>> legs, std::span<const Hit<D>> hits, Tracks<D>& tracks);
    DVec<D> late_ride(const StepView<D>& world, const Characters<D>& characters, std::uint32_t index) const;
    void walk_one(const StepView<D>& world, const Characters<D>& characters, const BoxTree<D>* movers,
                  std::uint32_t index, Moment moment, CharacterSpace<D>& space);
    double least_clear_of(const Fence<D>& partner, const CharacterPlan<D>& plan) const;
    void raise_walls(const CharacterPlan<D>& plan, const DVec<D>& position, Array<Fence<D>>& walls) const;
    bool has_run_into_a_partner(const StepView<D>& world, const Character<D>& character,
                                const CharacterPlan<D>& plan) const;
    void note_route(const StepView<D>& world, const Character<D>& character, std::uint32_t index,
                    CharacterSpace<D>& space);
    void walk_groups(const StepView<D>& world, const Characters<D>& characters, const BoxTree<D>* movers,
                     const Chunk& chunk, CharacterSpace<D>& space);
    void adopt_walks(const StepView<D>& world, std::span<const Character<D>> all, const CharacterSpace<D>& space,
                     Tracks<D>& tracks);
    WorldScenery<D> scenery_between_steps(const StepView<D>& world, const Characters<D>& characters,
                                          std::uint32_t body);

    Array<CharacterPlan<D>> plans_;   // one for each character
    Array<TriangleCache> triangles_;  // the same, in 3D
    Array<Leg<D>> carry_legs_;
    Array<std::uint32_t> followers_;
    Pushes<D> pushes_;
    Jostle<D> jostle_;
    Workspaces<CharacterSpace<D>> spaces_;
    bool any_trail_ = false;
};

}  // namespace graze::detail
