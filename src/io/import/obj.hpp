#pragma once

#include "io/import/imported.hpp"

namespace graze::io {

/// A node for each object of a Wavefront OBJ file. Materials count from 1, in order of first use.
ImportedModel import_obj(std::string bytes, std::string_view name, Budget& budget);

}  // namespace graze::io
