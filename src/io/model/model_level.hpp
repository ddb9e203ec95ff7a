#pragma once

#include "io/import/imported.hpp"

namespace graze::io {

/// An object for each node of a model, and a body for each that collides.
Level3 read_model_level(const std::filesystem::path& file, std::string bytes, const LevelOptions& options);

}  // namespace graze::io
