#pragma once

#include <optional>
#include <string>

#include "status.hpp"

namespace graze::cli {

struct RunOptions {
    std::string scene;
    std::optional<std::string> save, resume;
    std::optional<int> steps;
    int threads = 0;
    bool trace = false;
    bool json = false, summary = false;
};

ExitStatus run(const RunOptions& options);

}  // namespace graze::cli
