// A baked file, as one more kind of level that can be read.
#pragma once

#include "graze/io/level.hpp"

namespace graze::io {

/// By its first bytes or its extension, so that a damaged one is refused as what it is.
bool is_baked_file(const std::filesystem::path& file, std::string_view bytes);

AnyLevel read_baked_level(const std::filesystem::path& file, std::string_view bytes, const LevelOptions& options);

}  // namespace graze::io
