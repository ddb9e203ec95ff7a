// The workloads and the engines, by name.
#pragma once

#include "measure.hpp"

namespace bench {

// How to measure an engine on inputs that have been made already.
using Planner = std::function<Plan(const Engine& engine, Threads threads)>;

struct Sources {
    double scale;
    const workloads::Level* map;  // the user's, if one was given
};

struct Workload {
    enum class Uses : std::uint8_t { nothing, threads, map, solver };  // a simulation uses the solver, and threads

    std::string_view name;
    std::string_view unit;
    double units_per_second;
    bool (*is_run_by)(const Engine& engine);
    Planner (*prepare)(const Sources& sources);
    Uses uses = Uses::nothing;
};

const std::vector<Workload>& all_workloads();

// graze comes first.
const std::vector<Engine>& all_engines();

}  // namespace bench
