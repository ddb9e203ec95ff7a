// The controller's view of a world, for the step and for characters driven by hand.
#pragma once

#include "world/state.hpp"

namespace graze::detail {

template <int D>
const char* fault_of(const CharacterDef<D>& def);
template <int D>
CharacterSettings<D> settings_of(const WorldState<D>& world, const CharacterDef<D>& def);
template <int D>
Gait<D> gait_of(const WorldState<D>& world, const Character<D>& character);

// Takes over the position and the velocity that the game has given the body since the last move.
template <int D>
void catch_up(const WorldState<D>& world, Character<D>& character);

// For a new origin, once the body has been shifted.
template <int D>
void shift_character(const WorldState<D>& world, Character<D>& character, const DVec<D>& offset);

// How fast a point of a body moves. Within a step, at the end of the body's track.
template <int D>
DVec<D> velocity_at(const WorldState<D>& world, std::uint32_t body, const DVec<D>& point);

// Where a moving character finds the other bodies.
enum class Moment : std::uint8_t {
    between_steps,
    before_dynamics,  // kinematic bodies at the ends of their tracks, dynamic ones at the start
    after_dynamics,
};

// Offers a character the pieces of the bodies that block it. Within a step, `group` is that of its plan.
template <int D>
struct WorldScenery {
    const WorldState<D>& world;
    Workspace<D>& space;
    const Character<D>& character;
    Moment moment;
    std::uint32_t group = no_index;
    Patch* patch = nullptr;

    void operator()(const Bounds<D>& box, std::vector<Obstacle<D>>& out) const;
    bool operator()(const Obstacle<D>& obstacle, const Gap<D>& gap) const;

    // Moves the character from `stance`. The journey is left in the workspace.
    CharacterState<D> move(const DVec<D>& walk, double dt, bool flown, Stance<D>& stance) const;
};

template <int D>
Hit<D> hit_of(const WorldState<D>& world, std::uint32_t body, const Bump<D>& bump);

// Appends what a walk that ended in `journey` does to the dynamic bodies in its way.
template <int D>
void list_shoves(const Character<D>& character, const DVec<D>& walk, double dt, const Journey<D>& journey,
                 std::vector<Shove<D>>& shoves);
// Makes them and clears the list.
template <int D>
void apply_shoves(WorldState<D>& world, std::vector<Shove<D>>& shoves);

}  // namespace graze::detail
