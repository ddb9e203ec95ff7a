// graze bake
#pragma once

#include "input.hpp"
#include "status.hpp"

namespace graze::cli {

struct BakeArguments {
    InputOptions input;
    std::string output;
};

ExitStatus bake(const BakeArguments& arguments);

}  // namespace graze::cli
