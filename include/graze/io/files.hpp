// Whole files of bytes, such as snapshots.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>
#include <vector>

#include "graze/io/loaded.hpp"
#include "graze/shape.hpp"

namespace graze::io {

/// A regular file of up to 1 GiB.
Loaded<std::vector<std::byte>> read_file(const std::filesystem::path& file);

/// Replaces the file in one stroke: whatever goes wrong, it holds either all of its old bytes or all of the new ones.
Outcome write_file(const std::filesystem::path& file, List<std::byte> bytes);
/// The same for text.
Outcome write_file(const std::filesystem::path& file, std::string_view text);

}  // namespace graze::io
