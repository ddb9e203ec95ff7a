#pragma once

#include "io/map/plan.hpp"
#include "io/text/sources.hpp"

namespace graze::io {

/// Reads a Tiled map, in XML or JSON, or a world of maps, into `plan`.
void read_tiled(const Sources::Source& source, Sources& sources, Plan& plan);

}  // namespace graze::io
