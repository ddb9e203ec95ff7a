// graze inspect
#pragma once

#include "input.hpp"
#include "status.hpp"

namespace graze::cli {

struct InspectArguments {
    InputOptions input;
    bool json = false;
    bool all = false;     ///< Lists every body and object, not only the first.
    bool strict = false;  ///< A warning makes the exit status 1.
};

ExitStatus inspect(const InspectArguments& arguments);

}  // namespace graze::cli
