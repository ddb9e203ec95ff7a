// From the paths of characters to the tracks that the rest of a step sees.
#pragma once

#include "world/characters/scenery.hpp"

namespace graze::detail {

// Appends the legs of a character that makes the walk in `space`'s journey while it is carried along `carry` (which may
// be empty). They end at `end`. Nothing is appended if it stays where it is.
template <int D>
void append_legs(CharacterSpace<D>& space, std::span<const Leg<D>> carry, const Vec<D>& start, const Vec<D>& end,
                 double leeway);

// Gives a character's body these legs in place of any that it had.
template <int D>
Track<D>& set_track(const StepView<D>& world, Tracks<D>& tracks, std::uint32_t body, std::span<const Leg<D>> legs,
                    const Vec<D>& end);

// Shows triggers where a character was driven by hand since the last step, ahead of any track that it has, and reports
// what it hit. `legs` is scratch memory.
template <int D>
void show_trail(const StepView<D>& world, Tracks<D>& tracks, Array<Leg<D>>& legs, Character<D>& character);

}  // namespace graze::detail
