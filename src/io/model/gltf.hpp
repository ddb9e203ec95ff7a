// What graze reads of glTF for itself.
#pragma once

#include "io/model/imported.hpp"

namespace graze::io {

/// The name and the custom properties (`extras`) of each node of the default scene, depth first.
using GltfExtras = std::vector<std::pair<std::string, Properties>>;

/// Reads the JSON of a .gltf or .glb file before Assimp does, which gives no place for a syntax error, recurses without
/// limit, allocates whatever size an accessor claims, and in some versions drops `extras`.
GltfExtras check_gltf(std::string_view bytes, std::string_view name, Budget& budget);

void give_extras(const GltfExtras& extras, ImportedModel& model);

}  // namespace graze::io
