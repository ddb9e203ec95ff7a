// What a run of a scene did, as JSON lines.
#pragma once

#include "io/scene/performer.hpp"

namespace graze::io {

// Each of these appends to `out`.

/// The ray hits and the events of the last step.
template <int D>
void write_events(const Performer<D>& performer, std::string& out);
/// Where every body that is not static is now.
template <int D>
void write_state(const Performer<D>& performer, std::string& out);
/// The state and the world's hash.
template <int D>
void write_end(const Performer<D>& performer, std::string& out);

}  // namespace graze::io
