#include "io/tiled/cells.hpp"

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <functional>
#include <memory>

namespace graze::io::tiled {
namespace {

constexpr std::string_view spaces = " \t\r\n";
constexpr std::int64_t largest_id = 0xFFFFFFFF;

[[noreturn]] void refuse_count(const Json& data, std::string_view found, std::size_t count) {
    data.fail(fmt::format("there are {} tiles where the width and height call for {}", found, count));
}

std::vector<std::uint32_t> from_csv(const Json& data, std::size_t count) {
    std::vector<std::uint32_t> cells;
    const std::string_view text = data.text;
    for (std::size_t start = text.find_first_not_of(spaces); start != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(",\n", start), text.size());
        const std::string_view word = text.substr(start, end - start);
        const double id = parse_number(word).value_or(-1);
        if (id < 0 || id > largest_id || id != std::floor(id))
            data.fail(fmt::format("tile {} is {}, which is no tile id", cells.size() + 1, quote(word)));
        if (cells.size() == count) refuse_count(data, "more", count);
        cells.push_back(static_cast<std::uint32_t>(id));
        start = text.find_first_not_of(spaces, end);
        if (start != std::string_view::npos && text[start] == ',') start = text.find_first_not_of(spaces, start + 1);
    }
    return cells;
}

std::string from_base64(const Json& data) {
    static constexpr auto digits = [] {
        constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> table{};
        table.fill(-1);
        for (int i = 0; i < 64; ++i) table[static_cast<unsigned char>(alphabet[i])] = i;
        return table;
    }();
    std::string bytes;
    unsigned bits = 0, count = 0;
    for (const char c : std::string_view(data.text).substr(0, data.text.find_last_not_of("= \t\r\n") + 1)) {
        const int digit = digits[static_cast<unsigned char>(c)];
        if (digit < 0 && spaces.find(c) == std::string_view::npos) data.fail("the tiles are not valid base64");
        if (digit < 0) continue;
        bits = (bits & 0xFF) << 6 | static_cast<unsigned>(digit);
        if ((count += 6) >= 8) bytes += static_cast<char>(bits >> (count -= 8) & 0xFF);
    }
    return bytes;
}

/// Gives back a piece of what has been unpacked.
using Sink = std::function<void(std::string_view)>;
using Buffer = std::array<char, 1 << 14>;

/// Takes both zlib and gzip.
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

/// Unpacks piece by piece, so that neither a false size nor endless data costs more than the layer would.
std::vector<std::uint32_t> from_bytes(const Element& format, const Json& data, std::size_t count) {
    std::vector<std::uint32_t> cells;
    std::size_t bytes = 0;
    const Sink sink = [&](std::string_view piece) {
        if (piece.size() > 4 * count - bytes) refuse_count(data, "more", count);
        cells.resize((bytes + piece.size() + 3) / 4);
        for (const unsigned char byte : piece) {
            cells[bytes / 4] |= std::uint32_t{byte} << (bytes % 4 * 8);
            ++bytes;
        }
    };
    const std::string packed = from_base64(data);
    const std::string_view compression = format.text("compression");
    if (compression.empty())
        sink(packed);
    else if (compression == "zlib" || compression == "gzip")
        inflate_into(sink, packed, data);
    else if (compression == "zstd")
        unzstd_into(sink, packed, data);
    else
        format.value("compression")->fail(unknown_name("compression", compression, {"gzip", "zlib", "zstd"}));
    cells.resize(bytes / 4);
    return cells;
}

}  // namespace

std::vector<std::uint32_t> read_cells(const Element& format, const Json& data, std::size_t count) {
    const std::string_view encoding = format.text("encoding");
    if (!encoding.empty() && encoding != "csv" && encoding != "base64")
        format.value("encoding")->fail(unknown_name("encoding", encoding, {"csv", "base64"}));

    std::vector<std::uint32_t> cells;
    if (!format.is_xml && (data.kind != Json::Kind::string || encoding != "base64")) {
        for (const Json& id : data.array()) cells.push_back(id.count<std::uint32_t>());
    } else if (encoding.empty()) {
        for (const Element& tile : Element{data, true}.list("", "tile"))
            cells.push_back(static_cast<std::uint32_t>(tile.integer("gid", 0, largest_id, 0)));
    } else {
        cells = encoding == "csv" ? from_csv(data, count) : from_bytes(format, data, count);
    }
    if (cells.size() != count) refuse_count(data, std::to_string(cells.size()), count);
    return cells;
}

}  // namespace graze::io::tiled
