#include "status.hpp"

#include <iostream>

#include "terminal.hpp"

namespace graze::cli {

ExitStatus fail(const std::string& message) {
    std::cerr << "graze: " << printable(message) << '\n';
    return failure;
}

ExitStatus finish(ExitStatus status) {
    return std::cout.flush() ? status : fail("cannot write to standard output");
}

}  // namespace graze::cli
