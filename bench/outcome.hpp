// Judges where a simulation left its bodies, from their positions alone, so in the same way for every engine.
#pragma once

#include "engine.hpp"

namespace bench {

// Lengths are in metres, and leave out the bodies that escaped.
struct Outcome {
    std::int64_t inside = 0, escapes = 0;
    double mean_height = 0;                        // above the bottom of the scene's bounds
    double mean_overlap = 0, deepest_overlap = 0;  // of the pairs of balls that overlap
};

// Of the dynamic bodies, in their order among the items.
Points starting_centres(const workloads::Simulation& scene);

Outcome outcome_of(const workloads::Simulation& scene, const Points& centres);

bool heights_agree(const Outcome& a, const Outcome& b);

}  // namespace bench
