#pragma once

#include "io/tiled/element.hpp"

namespace graze::io::tiled {

/// The `count` global tile ids of a layer or a chunk. `format` has the `encoding` and the `compression`. `data` is the
/// XML element that holds the ids, or the JSON list or string.
std::vector<std::uint32_t> read_cells(const Element& format, const Json& data, std::size_t count);

}  // namespace graze::io::tiled
