// Moves a world's characters: in the stages of a step, or one at a time by hand. What it holds changes no result.
#pragma once

#include "world/characters/scenery.hpp"
#include "world/characters/shoves.hpp"
#include "world/motion/path_tree.hpp"

namespace graze::detail {

template <int D>
class Crowd {
public:
    // The stages, in the order in which a step runs them.

    // Before the solver, grounds carry their riders and kinematic bodies push what is in their way. It may fit
    // `obstacles`.
    void carry(const StepView<D>& world, PathTree<D>& obstacles, Characters<D>& characters, Tracks<D>& tracks,
               Bodies<D>& bodies);
    // Before dynamic bodies are traced, characters walk among the kinematic bodies' end poses. It may fit `paths`.
    void walk(const StepView<D>& world, const Characters<D>& characters, PathTree<D>& paths, Tracks<D>& tracks);
    // Those that met a dynamic body walk again once it has moved, so that they stay against what they push and on what
    // they ride. Returns their bodies; if there are any, it has fitted `paths`.
    std::span<const std::uint32_t> follow_dynamic_bodies(const StepView<D>& world, const Characters<D>& characters,
                                                         PathTree<D>& paths, Tracks<D>& tracks);
    // Appends the pair's contact, if it is of a character and the static ground that alone it touches. That spares a
    // second search of the level.
    bool reuse_ground_contact(const StepView<D>& world, const Characters<D>& characters, PairKey key,
                              std::vector<PairContact<D>>& contacts) const;
    // After the tracks are finished, keeps what the characters did, and lets them push.
    void finish(Workers& workers, Characters<D>& characters, Bodies<D>& bodies);

    // Between steps. The trees must be ready for queries.

    CharacterState<D> move_by_hand(const StepView<D>& world, Characters<D>& characters, std::uint32_t body,
                                   const DVec<D>& walk, double dt, Bodies<D>& bodies);
    // Gives it a new shape with its feet where they are, if there is room.
    bool resize(const StepView<D>& world, Characters<D>& characters, std::uint32_t body, const Shape<D>& shape,
                Bodies<D>& bodies);

private:
    void carry_all(const StepView<D>& world, const BoxTree<D>& obstacles, std::span<Character<D>> all,
                   Tracks<D>& tracks);
    void adopt_carrying(const StepView<D>& world, Character<D>& character, CharacterPlan<D>& plan,
                        std::span<const Leg<D>> legs, std::span<const Hit<D>> hits, Tracks<D>& tracks);
    void form_groups(const StepView<D>& world, std::span<const Character<D>> all);
    void walk_one(const StepView<D>& world, std::span<const Character<D>> all, const BoxTree<D>* movers,
                  std::uint32_t index, Moment moment, CharacterSpace<D>& space);
    void walk_groups(const StepView<D>& world, std::span<const Character<D>> all, const BoxTree<D>* movers,
                     const Chunk& chunk, CharacterSpace<D>& space);
    void adopt_walks(const StepView<D>& world, std::span<const Character<D>> all, const CharacterSpace<D>& space,
                     Tracks<D>& tracks);
    WorldScenery<D> scenery_between_steps(const StepView<D>& world, const Characters<D>& characters,
                                          std::uint32_t body);

    std::vector<CharacterPlan<D>> plans_;   // one for each character
    std::vector<TriangleCache> triangles_;  // the same, in 3D
    std::vector<Leg<D>> carry_legs_;
    std::vector<std::uint32_t> order_;  // of plans, by group
    std::vector<std::uint32_t> followers_;
    std::vector<Shove<D>> shoves_;
    BoxTree<D> reaches_{BoxTree<D>::Use::moving};  // of plans; empty if no two characters' layers meet
    Workspaces<CharacterSpace<D>> spaces_;
};

}  // namespace graze::detail
