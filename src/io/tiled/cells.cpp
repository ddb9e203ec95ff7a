#include "io/tiled/cells.hpp"

#include <fmt/core.h>

#include "io/text/sources.hpp"
#include "io/tiled/unpack.hpp"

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
    const std::string packed = from_base64(data.text, data);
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
