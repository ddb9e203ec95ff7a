// A real level from a model file, and queries that suit it.
#pragma once

#include <string>

#include "engine.hpp"
#include "graze/io/loaded.hpp"

namespace bench {

// Only the vertices and the triangles are filled in. The file has Y up, and `unit` lengths to the metre.
graze::io::Loaded<workloads::Level> read_map(const std::string& file, double unit);

// As the rays of mesh_rays and the moves of sweeps, from above the map's floors. Some peers see only the fronts of
// triangles, so queries that first meet a back are left out. There are fewer than `count` if the map has no room.
Rays map_rays(const workloads::Level& map, std::size_t count);
Rays map_sweeps(const workloads::Level& map, std::size_t count);

}  // namespace bench
