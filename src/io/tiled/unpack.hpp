// Compressed tiles. Nothing else in the readers sees zlib or zstd.
#pragma once

#include <functional>

#include "io/text/json.hpp"

namespace graze::io::tiled {

/// Gives back a piece of what has been unpacked.
using Sink = std::function<void(std::string_view)>;

/// Takes both zlib and gzip. `data` takes the blame for damage.
void inflate_into(const Sink& sink, std::string_view packed, const Json& data);
void unzstd_into(const Sink& sink, std::string_view packed, const Json& data);

}  // namespace graze::io::tiled
