// What the command can do, once its arguments have been read.
#pragma once

#include <optional>
#include <string>

namespace graze::cli {

enum ExitStatus { success = 0, some_queries_refused = 1, has_warnings = 1, failure = 2 };

/// Stands for standard input in place of a file.
inline constexpr const char* standard_input = "-";

struct RunOptions {
    std::string scene;
    std::optional<std::string> save, resume;
    std::optional<int> steps;
    int threads = 0;
    bool trace = false;
    bool json = false, summary = false;
};

ExitStatus run(const RunOptions& options);
ExitStatus query(const std::string& file);

/// Writes the message to standard error.
ExitStatus fail(const std::string& message);
/// `status`, unless something written to standard output has been lost.
ExitStatus finish(ExitStatus status);

}  // namespace graze::cli
