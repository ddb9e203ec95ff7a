// What a world tells of its own work.
#pragma once

#include <cstddef>

#include "graze/callback.hpp"

namespace graze {

/// The seconds that each stage of a step took. A stage's zone has its name.
struct StepTimes {
    float plan = 0;        ///< Waking, free flight, and the contacts of edited bodies.
    float characters = 0;  ///< Carrying and walking them.
    float solve = 0;       ///< The contacts that the step began with.
    float pair = 0;        ///< The broad phase.
    float trace = 0;       ///< Dynamic bodies against those that they cannot push.
    float collide = 0;     ///< Hits between dynamic bodies, in order of time.
    float report = 0;      ///< The contacts at the end, and the events.
    float finish = 0;      ///< Moving the bodies, and sleep.
    float total = 0;       ///< The sum.
};

/// What a world measures as it steps. Whatever is left out costs nothing.
struct Profiler {
    bool times = false;  ///< Whether WorldStats::times is filled in.
    /// Called round each stage, on the thread that steps. Zones do not nest, and the name is a string literal.
    Callback<void(const char*name)> begin_zone{}, end_zone{};
};

/// How much work a world has.
struct WorldStats {
    std::size_t bodies = 0;
    std::size_t asleep = 0;
    /// The pairs that the last step looked at closely: near each other, not both at rest, on layers that meet. It is
    /// for profiling, and may differ after a restore or in another release.
    std::size_t pairs_tested = 0;
    /// The bytes that it holds, but for checkpoints and for the shapes that it was given.
    std::size_t memory = 0;
    StepTimes times{};  ///< Of the last step; all zero unless Profiler::times is set.
};

}  // namespace graze
