#pragma once

#include "io/map/plan.hpp"
#include "io/text/sources.hpp"

namespace graze::io {

bool is_ldtk(const Sources::Source& source);

/// Reads an LDtk project, or one of its separate level files, into `plan`.
void read_ldtk(const Sources::Source& source, Sources& sources, Plan& plan);

}  // namespace graze::io
