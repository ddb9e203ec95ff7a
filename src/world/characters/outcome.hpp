// What the game is told of a character's move.
#pragma once

#include "world/characters/scenery.hpp"

namespace graze::detail {

template <int D>
CharacterState<D> state_after(const StepView<D>& world, const Character<D>& character, const Stance<D>& stance,
                              const Journey<D>& journey, const DVec<D>& ground_velocity);

// CharacterState::turned, once the step's tracks are final.
template <int D>
float turn_by_ground(const StepView<D>& world, const Character<D>& character);

}  // namespace graze::detail
