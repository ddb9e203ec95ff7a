// Questions about placed shapes, asked and answered in JSON lines. docs/command.md has the format.
#pragma once

#include <cstddef>
#include <filesystem>
#include <iosfwd>
#include <string_view>

#include "graze/io/loaded.hpp"

namespace graze::io {

/// Answers each line of `in` with a line on `out`, as soon as it has arrived, and returns how many lines were refused.
/// Messages call the input `name`, and model files are looked for in `folder`.
Loaded<std::size_t> answer_queries(std::istream& in, std::ostream& out, std::string_view name,
                                   const std::filesystem::path& folder = {});

/// The same for a file.
Loaded<std::size_t> answer_queries(const std::filesystem::path& file, std::ostream& out);

}  // namespace graze::io
