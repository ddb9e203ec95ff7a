// What the page is told, as the JSON of src/scene/protocol.ts.
#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "io/scene/performer.hpp"

namespace graze::player {

template <int D>
std::string report_overview(const io::Performer<D>& performer);

/// What happened in the last step.
template <int D>
std::string report_step(const io::Performer<D>& performer);

/// The world as it is, with the geometry of the shapes whose hashes are not yet in `known_shapes`.
template <int D>
std::string report_frame(const io::Performer<D>& performer, std::set<std::uint64_t>& known_shapes);

}  // namespace graze::player
