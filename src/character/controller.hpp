// The character controller: one convex shape walks, climbs and falls among obstacles that stand still meanwhile.
#pragma once

#include "character/surroundings.hpp"

namespace graze::detail {

// What a character is asked to do in one move.
template <int D>
struct Intent {
    DVec<D> walk;  // its part along `up` is ignored, unless it floats
    DVec<D> gravity;
    double dt;
    bool flown = false;         // its own velocity and gravity have moved it already, so that only the walk is left
    bool drifts_apart = false;  // something else moves it by its drift, as the ground did before
};

// The part of a walk that counts.
template <int D>
DVec<D> level_part(const Gait<D>& gait, const DVec<D>& walk) {
    return gait.floats ? walk : flatten(walk, gait.up);
}

// Whether its own velocity, or gravity, takes it off its ground in a move of `dt`.
template <int D>
bool takes_off(const Gait<D>& gait, const Stance<D>& stance, const DVec<D>& gravity, double dt) {
    const DVec<D> lift = stance.velocity + gravity * (dot(gravity, gait.up) > 0 ? dt : 0);
    return dot(lift, gait.up) > 1e-4 * length(lift) && dot(lift, stance.ground_normal) > 0;
}

// A knock-back over one move. It slows evenly, so it goes equally far at any time step.
template <int D>
struct Skid {
    DVec<D> mean{}, left{};

    Skid() = default;
    Skid(const DVec<D>& velocity, double braking, double dt) {
        if (is_zero(velocity)) return;
        const double speed = length(velocity), lost = braking * dt;
        mean = velocity * (lost < speed ? 1 - lost / (2 * speed) : speed / (2 * lost));
        if (lost < speed) left = velocity * (1 - lost / speed);
    }
};

// The cosine that Gait::min_ground_up holds. A slope of just this angle is walkable, however its corners were rounded.
double min_ground_up(double max_slope_degrees);

// The answer does not depend on the order of the obstacles, nor on any that are gathered beyond those asked for.
// Nothing is allocated once `scratch` and `journey` have grown.
template <int D>
void move_character(const Gait<D>& gait, const Intent<D>& intent, const Scenery<D>& scenery,
                    ObstacleScratch<D>& scratch, Stance<D>& stance, Journey<D>& journey);

// Where a character ends that is shifted from outside, sliding along whatever is in the way. Nothing turns it into
// its ground, of which that is the normal, or zero.
template <int D>
DVec<D> slide_character(const Gait<D>& gait, const Scenery<D>& scenery, ObstacleScratch<D>& scratch, DVec<D> position,
                        const DVec<D>& shift, const DVec<D>& ground);

}  // namespace graze::detail
