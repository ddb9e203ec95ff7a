// A few walkers, props and movers that are thrown together in one place of a level, and the checks on how they press on
// each other. These use only poses, events and shape queries.
#pragma once

#include "character/soak/level.hpp"
#include "graze/world.hpp"

namespace graze::soak {

struct BustleTally {
    enum Fault { left_the_level, sank_into_the_level, merged, passed_through, gained_speed, fault_count };
    static constexpr const char* fault_names[] = {"left the level", "sank into the level", "merged",
                                                  "passed through each other", "gained speed"};

    std::array<long, fault_count> faults{};
    long steps = 0, pushes = 0, rides = 0, crushes = 0;
};

// What happens depends only on the number.
void run_bustle(const Level& level, const Shape3& mesh, float unit, int number, BustleTally& tally);

}  // namespace graze::soak
