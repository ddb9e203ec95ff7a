#include "io/text/text.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <iterator>
#include <system_error>

namespace graze::io {
namespace {

[[noreturn]] void refuse_as_too_large(std::string_view name) {
    throw InputError(fmt::format("{}: the file is larger than {} MiB", name, max_text_bytes >> 20));
}

/// `before` is the text up to the fault.
[[noreturn]] void refuse_text(std::string_view name, std::size_t first_line, std::string_view before,
                              std::string_view encoding) {
    throw InputError(fmt::format("{}:{}: this is not valid {}: save the file as UTF-8", name,
                                 first_line + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')),
                                 encoding));
}

}  // namespace

// Assimp has a call for this, but in 5.2 that leaves UTF-16 as it is.
std::string without_mark(std::string bytes, std::string_view name) {
    if (bytes.size() > max_text_bytes) refuse_as_too_large(name);
    if (utf8::starts_with_bom(bytes.begin(), bytes.end())) return bytes.substr(3);
    const bool is_big_endian = bytes.starts_with("\xFE\xFF");
    if (!is_big_endian && !bytes.starts_with("\xFF\xFE")) return bytes;
    std::u16string units;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2)
        units += static_cast<char16_t>((bytes[i + !is_big_endian] & 0xFF) << 8 | (bytes[i + is_big_endian] & 0xFF));
    std::string text;
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::exception&) {
        refuse_text(name, 1, text, "UTF-16");
    }
    if (bytes.size() % 2 != 0) refuse_text(name, 1, text, "UTF-16");
    return text;
}

void require_utf8(std::string_view text, std::string_view name, std::size_t first_line) {
    const auto fault = utf8::find_invalid(text.begin(), text.end());
    if (fault != text.end())
        refuse_text(name, first_line, text.substr(0, static_cast<std::size_t>(fault - text.begin())), "UTF-8");
}

std::string decode_text(std::string bytes, std::string_view name) {
    std::string text = without_mark(std::move(bytes), name);
    for (std::size_t i = text.find('\r'); i != std::string::npos; i = text.find('\r', i + 1))
        if (text[i + 1] != '\n') text[i] = '\n';
    std::erase(text, '\r');
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos)
        refuse_text(name, 1, std::string_view(text).substr(0, zero), "text, as it holds a zero byte");
    return text;
}

std::string read_text(std::istream& in, std::string_view name) {
    std::string bytes;
    std::array<char, 1 << 14> piece{};
    while (bytes.size() <= max_text_bytes && (in.read(piece.data(), piece.size()), in.gcount() > 0))
        bytes.append(piece.data(), static_cast<std::size_t>(in.gcount()));
    return decode_text(std::move(bytes), name);
}

LineReader::LineReader(std::istream& in, std::string_view name) : bytes_(in.rdbuf()), name_(name) {
    if (bytes_->sgetc() < 0xFE) return;
    decoded_.str(read_text(in, name));
    bytes_ = &decoded_;
}

bool LineReader::next(std::string& line) {
    constexpr int end_of_input = std::char_traits<char>::eof();
    line.clear();
    ++line_number_;
    int byte = bytes_->sbumpc();
    if (after_return_ && byte == '\n') byte = bytes_->sbumpc();
    if (byte == end_of_input) return false;
    for (; byte != end_of_input && byte != '\n' && byte != '\r'; byte = bytes_->sbumpc()) {
        if (byte == 0) refuse_text(name_, line_number_, {}, "text, as it holds a zero byte");
        if (line.size() == max_text_bytes)
            throw InputError(
                fmt::format("{}:{}: the line is longer than {} MiB", name_, line_number_, max_text_bytes >> 20));
        line += static_cast<char>(byte);
    }
    after_return_ = byte == '\r';
    line = without_mark(std::move(line), name_);  // on any line, as files get joined
    return true;
}

std::ifstream open_file(const std::filesystem::path& file) {
    std::error_code unknown;
    if (std::filesystem::is_directory(file, unknown))
        throw InputError(fmt::format("{}: this is a folder, not a file", to_text(file)));
    std::ifstream in(file, std::ios::binary);
    if (!in) {
        const std::string cause = std::generic_category().message(errno);
        throw InputError(fmt::format("{}: cannot open the file: {}", to_text(file), cause));
    }
    return in;
}

std::ifstream open_text(const std::filesystem::path& file) {
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(file, unknown);
    if (!unknown && size > max_text_bytes) refuse_as_too_large(to_text(file));
    return open_file(file);
}

std::string to_text(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path to_path(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string ascii_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

std::string extension_of(const std::filesystem::path& file) {
    return ascii_lower(to_text(file.extension()));
}

}  // namespace graze::io
