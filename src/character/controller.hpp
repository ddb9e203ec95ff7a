// The character controller: one convex shape walks, climbs and falls among obstacles that stand still meanwhile.
#pragma once

#include "character/surroundings.hpp"

namespace graze::detail {

// What a character is asked to do in one move.
template <int D>
struct Intent {
    DVec<D> walk;  // its part along `up` is ignored
    DVec<D> gravity;
    double dt;
    bool flown = false;  // its own velocity and gravity have moved it already, so that only the walk is left
};

// The cosine that Gait::min_ground_up holds. A slope of just this angle is walkable, however its corners were rounded.
double min_ground_up(double max_slope_degrees);

// The answer does not depend on the order of the obstacles, nor on any that are gathered beyond those asked for.
// Nothing is allocated once `scratch` and `journey` have grown.
template <int D>
void move_character(const Gait<D>& gait, const Intent<D>& intent, const Scenery<D>& scenery,
                    ObstacleScratch<D>& scratch, Stance<D>& stance, Journey<D>& journey);

}  // namespace graze::detail
