// Runs engines against each other, and reports.
#pragma once

#include <string>
#include <vector>

namespace bench {

struct Options {
    std::vector<std::string> workloads, engines;  // none: all
    std::string map;
    double map_unit = 1;
    double scale = 1;
    int threads = 1;
    int rounds = 3;
    bool json = false;
};

// Returns the exit code: 1 if an engine died or answers disagree, and 2 if the options leave nothing to run.
int run_contests(const Options& options);

}  // namespace bench
