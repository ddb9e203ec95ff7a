#include <CLI/CLI.hpp>

#include "contest.hpp"
#include "suite.hpp"

namespace {

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& all) {
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const Named& one : all) names.emplace_back(one.name);
    return names;
}

// CLI::Range lets a NaN through.
template <int Most>
std::string check_factor(const std::string& text) {
    const double factor = std::strtod(text.c_str(), nullptr);
    return factor >= 0.001 && factor <= Most ? "" : text + " is not a number from 0.001 to " + std::to_string(Most);
}

}  // namespace

int main(int argc, char** argv) {
    bench::Options options;
    CLI::App app("Times graze beside other collision engines on the same inputs, and checks that their counts agree.",
                 "graze-bench");
    app.add_option("workload", options.workloads, "The workloads to run; all by default")
        ->check(CLI::IsMember(names_of(bench::all_workloads())));
    app.add_option("--engine", options.engines, "Run only this engine; may be repeated")
        ->check(CLI::IsMember(names_of(bench::all_engines())))
        ->allow_extra_args(false);
    app.add_option("--scale", options.scale, "Multiply the numbers of bodies, triangles and queries (1)")
        ->check(check_factor<100>);
    app.add_option("--map", options.map, "A model file with Y up, for map_rays and map_sweeps");
    app.add_option("--map-unit", options.map_unit, "The map's length units to the metre (1)")
        ->check(check_factor<10'000>);
    app.add_option("--threads", options.threads, "Also time graze, and peers' simulations, on this many threads (1)")
        ->check(CLI::Range(1, 256));
    app.add_option("--rounds", options.rounds, "How many turns each engine gets; the best time counts (3)")
        ->check(CLI::Range(1, 1000));
    app.add_flag("--json", options.json, "Print one line of JSON for each workload and engine");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    return bench::run_contests(options);
}
