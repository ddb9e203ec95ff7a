// In place of src/io/tiled/unpack.cpp, which needs zlib and zstd.
#include "io/tiled/unpack.hpp"

#include "host.hpp"

namespace graze::io::tiled {
namespace {

void pour(const player::host::Answer& bytes, const Sink& sink, const Json& data) {
    if (!bytes) data.fail("the compressed tiles are damaged: " + bytes.error());
    sink(*bytes);
}

}  // namespace

void inflate_into(const Sink& sink, std::string_view packed, const Json& data) {
    pour(player::host::inflate(packed), sink, data);
}

void unzstd_into(const Sink& sink, std::string_view packed, const Json& data) {
    pour(player::host::unzstd(packed), sink, data);
}

}  // namespace graze::io::tiled
