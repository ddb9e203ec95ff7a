// Times one engine on one workload, in a process of its own.
#pragma once

#include <algorithm>
#include <numeric>
#include <optional>

#include "outcome.hpp"

namespace bench {

struct Figures {
    double serial_share = 0;  // of the engine's time, spent outside jobs
    double setup_seconds = 0;
    double peak_bytes = 0, held_bytes = 0;  // beyond the inputs; 0 where the system does not tell
    Tally tally;
    Outcome outcome;  // of a simulation
};

struct Measurement : Figures {
    std::vector<double> steps;  // seconds for each step, or for each query in it

    double seconds() const { return std::reduce(steps.begin(), steps.end()) / static_cast<double>(steps.size()); }
    double worst_seconds() const { return *std::max_element(steps.begin(), steps.end()); }
};

struct Plan {
    std::function<Run()> set_up;
    int warmup = 0, steps = 1;
    std::size_t queries = 1;                // in each step
    std::function<void()> advance = [] {};  // before each step, untimed
    std::function<Tally()> check{};         // after the last step, in place of the sum of the steps' tallies
    std::function<Outcome()> outcome{};     // the same for a simulation
};

// Nothing if the process died. `job_seconds` is where the plan's jobs add their time, if they do.
std::optional<Measurement> measure(const Plan& plan, const double& job_seconds);

// The exit code that `work` returns, or 1 if its process died. What one workload frees changes how the allocator treats
// the next, and with that the peaks.
int run_in_own_process(const std::function<int()>& work);

}  // namespace bench
