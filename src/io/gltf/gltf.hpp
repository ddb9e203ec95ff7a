// glTF 2, with its colliders. docs/architecture.md says why no glTF library reads it.
#pragma once

#include "io/import/imported.hpp"

namespace graze::io {

/// The default scene of a .gltf or .glb file, at rest; nothing for version 1. Its buffers come from `reader`, or from
/// disk if there is none.
std::optional<ImportedModel> import_gltf(const std::filesystem::path& file, std::string_view bytes,
                                         const FileReader& reader, Budget& budget);

}  // namespace graze::io
