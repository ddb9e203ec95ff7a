#pragma once

#include "io/import/imported.hpp"

namespace graze::io {

/// `bytes` are those of `file`. Other files that it names come from `reader`, or from disk if there is none.
ImportedModel import_with_assimp(const std::filesystem::path& file, std::string bytes, const FileReader& reader,
                                 Budget& budget);

}  // namespace graze::io
