// The controller's view of a world, for the step and for characters driven by hand.
#pragma once

#include "world/characters/character.hpp"
#include "world/characters/triangle_cache.hpp"
#include "world/motion/trace.hpp"

namespace graze::detail {

// One character's share of a step. The character itself holds where carrying left it, until the step ends.
template <int D>
struct CharacterPlan {
    DVec<D> walk;
    Stance<D> end;
    CharacterState<D> result;
    Aabb<D> reach;        // around wherever its walk can take it
    std::uint32_t group;  // the first of the characters that it can reach, directly or through others
    std::uint32_t first_carry_leg, carry_leg_count;
    std::uint32_t first_hit, hit_count;  // of its walk, in Tracks::hits
    bool walks, flown, crushed;
    bool met_dynamic, only_ground;
};

// For one chunk of a stage.
template <int D>
struct CharacterSpace : TraceSpace<D> {
    ObstacleScratch<D> obstacles;
    Journey<D> journey{};
    std::vector<Waypoint<D>> path;
};

// How fast a point of a body moves. Within a step, at the end of the body's track.
template <int D>
DVec<D> velocity_at(const StepView<D>& world, std::uint32_t body, const DVec<D>& point);

// Where a moving character finds the other bodies.
enum class Moment : std::uint8_t {
    between_steps,
    before_dynamics,  // kinematic bodies at the ends of their tracks, and so are dynamic ones that the solver has moved
    after_dynamics,
};

// Within a step, the other characters are where their plans have left them so far.
template <int D>
struct OtherWalkers {
    const BoxTree<D>* reaches = nullptr;  // of plans; null if no two characters' layers meet
    std::span<const CharacterPlan<D>> plans{};
    std::span<const Character<D>> characters{};
    std::uint32_t group = no_index;  // only this one is seen, as others are being moved on other threads
};

// Offers a character the pieces of the bodies that block it.
template <int D>
struct WorldScenery {
    const StepView<D>& world;
    CharacterSpace<D>& space;
    const Character<D>& character;
    Moment moment;
    const BoxTree<D>* movers;  // null if none can be in the way
    OtherWalkers<D> others;
    TriangleCache* triangles;  // in 3D

    void operator()(const Bounds<D>& box, std::vector<Obstacle<D>>& out) const;
    bool operator()(const Obstacle<D>& obstacle, const Gap<D>& gap) const;

    // Moves the character from `stance`. The journey is left in the workspace.
    CharacterState<D> move(const DVec<D>& walk, double dt, bool flown, Stance<D>& stance) const;
};

template <int D>
Hit<D> hit_of(const StepView<D>& world, std::uint32_t body, const Bump<D>& bump);

}  // namespace graze::detail
