// A Tiled world: maps, each at its place.
#pragma once

#include "io/map/plan.hpp"
#include "io/text/sources.hpp"

namespace graze::io::tiled {

struct WorldMap {
    std::string name;  ///< That of its file, without the extension.
    DVec2 position;
    Sources::Source source;
};

bool is_world(const Sources::Source& source);

/// Those that the world lists and those that its patterns match, or the one that the option `level` names.
std::vector<WorldMap> maps_of_world(const Sources::Source& world, Sources& sources, Draft<2>& draft);

}  // namespace graze::io::tiled
