#pragma once

#include "graze/io/files.hpp"

namespace graze::io {

/// Whether `write_file` would succeed, as far as that can be told before long work.
Outcome check_writable(const std::filesystem::path& file);

}  // namespace graze::io
