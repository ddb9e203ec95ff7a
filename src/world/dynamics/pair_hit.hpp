// What one hit between two dynamic bodies does to their paths.
//
// Bodies that are pressed together would trade ever smaller hits without end. So after a few, a body keeps its velocity
// and only gets a limit on its path: it loses distance, and the next step's solver finishes the exchange. A limit
// carries the rank of whatever backs the other body, which passes a wall or a piston along a row in one hit each. Hits
// are counted, and a body that has had its share moves no further by itself, so the work is bounded by the number of
// bodies.
#pragma once

#include "world/motion/limits.hpp"
#include "world/motion/time_of_impact.hpp"

namespace graze::detail {

// What a body has been through in this step.
template <int D>
struct HitTally {
    std::uint32_t hits = 0, limit_count = 0;
    std::uint32_t last_other = no_index, repeats = 0;
    double last_time = 0;
    Limit<D> all_limits[4];

    // From other bodies, for the rest of the step.
    std::span<const Limit<D>> limits() const { return {all_limits, limit_count}; }
};

// One of the two bodies of a hit.
template <int D>
struct Party {
    std::uint32_t body;
    HitTally<D>& tally;
    DVec<D> toward;  // the other
    Leg<D> leg;      // from the hit on
    bool in_large_pile;
    Rank backing = Rank::dynamic;  // what keeps it from giving way
    bool squarely_backed = false;
    double drive = 0;  // how far a kinematic body behind it advances
    bool spent = false;
};

// It counts the hit. The body must have a track.
template <int D>
Party<D> party_of(const StepView<D>& world, std::uint32_t body, HitTally<D>& tally, const DVec<D>& toward, double time);

// Changes the parties' legs and limits, and fills in the hit. False if nothing is to come of it.
template <int D>
bool take_hit(const StepView<D>& world, const TimeOfImpact<D>& impact, Party<D>& a, Party<D>& b, Hit<D>& hit);

}  // namespace graze::detail
