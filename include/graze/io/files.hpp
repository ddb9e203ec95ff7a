// Whole files of bytes, such as snapshots.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <vector>

#include "graze/io/loaded.hpp"
#include "graze/shape.hpp"

namespace graze::io {

/// A regular file of up to 1 GiB.
Loaded<std::vector<std::byte>> read_file(const std::filesystem::path& file);

/// Replaces the file in one stroke: whatever goes wrong, it holds either all of its old bytes or all of the new ones.
/// Returns what went wrong, if anything did.
[[nodiscard]] std::optional<Failure> write_file(const std::filesystem::path& file, List<std::byte> bytes);

/// Why `write_file` would fail, as far as that can be told before long work.
[[nodiscard]] std::optional<Failure> check_writable(const std::filesystem::path& file);

}  // namespace graze::io
