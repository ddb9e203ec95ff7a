// graze inspect
#pragma once

#include "commands.hpp"
#include "input.hpp"

namespace graze::cli {

struct InspectArguments {
    InputOptions input;
    bool json = false;
    bool all = false;     ///< Lists every body and object, not only the first.
    bool strict = false;  ///< A warning makes the exit status 1.
};

ExitStatus inspect(const InspectArguments& arguments);

}  // namespace graze::cli
