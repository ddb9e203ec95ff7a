// What the command needs to know about where its text goes.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace graze::cli {

bool is_terminal(std::FILE* stream);

/// `text` with spaces for its control characters, so that a name from a file cannot steer the terminal.
std::string printable(std::string_view text);

}  // namespace graze::cli
