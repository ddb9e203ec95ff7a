// An inspection as JSON lines.
#pragma once

#include "graze/io/inspect.hpp"

namespace graze::io {

const char* name_of(Flaw flaw);

/// Appends JSON lines: the whole, then each body, object and warning. `level` gives the objects, the properties and the
/// names of materials, and may be empty.
template <int D>
void write_inspection(const Inspection<D>& inspection, const World<D>& world, const Level<D>& level, std::string& out);

}  // namespace graze::io
