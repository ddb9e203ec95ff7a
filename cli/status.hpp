// What every command shares: how it ends, and the name of standard input.
#pragma once

#include <string>

namespace graze::cli {

enum ExitStatus { success = 0, some_queries_refused = 1, has_warnings = 1, failure = 2 };

/// Stands for standard input in place of a file.
inline constexpr const char* standard_input = "-";
inline constexpr const char* standard_input_name = "standard input";

/// Writes the message to standard error.
ExitStatus fail(const std::string& message);
/// `status`, unless something written to standard output has been lost.
ExitStatus finish(ExitStatus status);

}  // namespace graze::cli
