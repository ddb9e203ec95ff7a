// graze view
#pragma once

#include <vector>

#include "graze/io/view.hpp"
#include "input.hpp"
#include "status.hpp"

namespace graze::cli {

/// As typed. Lists of numbers and of parts have commas between their items.
struct ViewArguments {
    InputOptions input;
    std::string output;
    std::optional<int> step;
    std::string size, region, eye, target, cut, font;
    std::optional<std::string> title;
    std::vector<std::string> focus, hide, layers, with, without;
    io::ViewCamera camera;  ///< Only its angles.
    bool whole = false;
    float zoom = 1;
    int samples = 2, threads = 0;
};

ExitStatus view(const ViewArguments& arguments);

}  // namespace graze::cli
