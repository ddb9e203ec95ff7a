// graze bake
#pragma once

#include "commands.hpp"
#include "input.hpp"

namespace graze::cli {

struct BakeArguments {
    InputOptions input;
    std::string output;
};

ExitStatus bake(const BakeArguments& arguments);

}  // namespace graze::cli
