#pragma once

#include "io/import/imported.hpp"
#include "io/text/json.hpp"

namespace graze::io::gltf {

/// Refuses a required extension that may bear on geometry and is not read, and notes those that are only used.
void check_extensions(const Json& root, ImportedModel& model);

}  // namespace graze::io::gltf
