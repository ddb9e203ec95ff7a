#include "io/tiled/unpack.hpp"

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <memory>

namespace graze::io::tiled {

using Buffer = std::array<char, 1 << 14>;

void inflate_into(const Sink& sink, std::string_view packed, const Json& data) {
    constexpr int either_header = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, either_header) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    Buffer buffer;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream.avail_out = static_cast<uInt>(buffer.size());
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            data.fail(
                fmt::format("the compressed tiles are damaged: {}", stream.msg ? stream.msg : "they end too soon"));
        sink({buffer.data(), buffer.size() - stream.avail_out});
    }
}

void unzstd_into(const Sink& sink, std::string_view packed, const Json& data) {
    const std::unique_ptr<ZSTD_DStream, std::size_t (*)(ZSTD_DStream*)> stream(ZSTD_createDStream(), ZSTD_freeDStream);
    if (!stream) throw std::bad_alloc();
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    Buffer buffer;
    for (std::size_t pending = 1; pending != 0 || in.pos < in.size;) {
        ZSTD_outBuffer out{buffer.data(), buffer.size(), 0};
        pending = ZSTD_decompressStream(stream.get(), &out, &in);
        if (ZSTD_isError(pending) != 0)
            data.fail("the compressed tiles are damaged: " + ascii_lower(ZSTD_getErrorName(pending)));
        if (pending != 0 && in.pos == in.size && out.pos < out.size)
            data.fail("the compressed tiles are damaged: they end too soon");
        sink({buffer.data(), out.pos});
    }
}

}  // namespace graze::io::tiled
