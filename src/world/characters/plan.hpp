// One character's share of a step. The character itself holds where carrying left it, until the step ends.
#pragma once

#include "base/range.hpp"
#include "character/limits.hpp"
#include "world/characters/character.hpp"

namespace graze::detail {

// A closing wedge squeezes a character out at no more than this many times its own speed.
inline constexpr double most_leverage = 4;

// A body that a character goes by a plane instead of by sweeps: it ends with dot(normal, position) >= least.
template <int D>
struct Fence {
    std::uint32_t body;
    DVec<D> normal;  // towards the character
    double least;
    std::uint32_t plan = no_index;  // of a partner that is a character
    double room = 0;                // between the two, as the step begins

    double shortfall(const DVec<D>& position) const { return least - dot(normal, position); }
};

// The move nearest to `wanted` that takes it from `position` to beyond the fences. Those that push come first.
// Two that all but face each other part only far away, where they no longer stand for their bodies.
template <int D>
DVec<D> move_beyond(std::span<const Fence<D>> fences, const DVec<D>& position, const DVec<D>& wanted) {
    Limits<D> way(wanted);
    double most = length(wanted);
    for (const bool pushes : {true, false})
        for (const Fence<D>& fence : fences) {
            const double least = fence.shortfall(position);
            most += pushes ? most_leverage * max_of(least, 0.0) : 0;
            Limits<D> with_this = way;
            if ((least > 0) == pushes && with_this.add(fence.normal, least) && length(with_this.nearest()) <= most)
                way = with_this;
        }
    return way.nearest();
}

template <int D>
struct CharacterPlan {
    DVec<D> start;  // where the step finds it
    DVec<D> walk;
    Stance<D> end;
    CharacterState<D> result;
    DVec<D> ground_normal;  // of the contact at the end, which at an edge is not the result's

    // From carrying.
    DVec<D> foot;           // the point of its ground that takes it along
    DVec<D> ride;           // how far that was then thought to go
    DVec<D> push_velocity;  // see Character
    Range carry_legs, carry_hits;
    std::uint32_t mount;  // the plan of the character that it stands on, or no_index

    // From the solver.
    std::uint32_t stand_in;  // or no_index
    Range partners;          // fences of the bodies that push it, or that are pushed along with it
    Range loads;             // the dynamic bodies that it carries
    DVec<D> shift;           // from where carrying left it to where the solver did, unless that is walked
    Surface<D> pushed;
    double squeeze;  // see Character

    // From walking.
    Range hits;
    DVec<D> ground_velocity, landing_velocity;

    bool is_present;
    bool walks;  // it is not driven by hand
    bool floats, flown, crushed;
    bool is_pushed;  // along its ground, to where its stand-in ends
    bool has_moved, met_dynamic, only_ground;
};

// How far a body takes a rider at `foot` in this step, as far as its track is known. Belts count.
template <int D>
DVec<D> ride_on(const StepView<D>& world, const Character<D>& character, const DVec<D>& foot);

// Being pushed along and walking the same way do not add up.
template <int D>
DVec<D> walk_after_push(const DVec<D>& walk, const DVec<D>& push) {
    const DVec<D> direction = normalize_or(push, {});
    return walk - direction * clamp_between(dot(walk, direction), 0.0, length(push));
}

template <int D>
DVec<D> no_longer_than(const DVec<D>& vector, double most) {
    return length_squared(vector) > most * most ? vector * (most / length(vector)) : vector;
}

template <class T>
std::span<const T> part_of(const Array<T>& all, Range range) {
    return std::span(all).subspan(range.first, range.size());
}

}  // namespace graze::detail
