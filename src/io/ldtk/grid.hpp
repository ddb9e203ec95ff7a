#pragma once

#include "io/ldtk/definitions.hpp"
#include "io/map/plan.hpp"

namespace graze::io::ldtk {

/// Gives `layer` the cells and the tiles of an IntGrid, tile or auto layer.
void read_grid(const Json& json, const Definitions& definitions, Plan& plan, TileLayer& layer);

}  // namespace graze::io::ldtk
