#pragma once

#include "io/import/imported.hpp"

namespace graze::io {

/// Reads a model of any format. `bytes` are those of `file`. Other files that it names come from `reader`, or from disk
/// if there is none.
ImportedModel import_model(const std::filesystem::path& file, std::string bytes, const FileReader& reader,
                           Budget& budget);

}  // namespace graze::io
