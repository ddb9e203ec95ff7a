#include "io/text/text.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <cerrno>
#include <iterator>
#include <sstream>
#include <system_error>

namespace graze::io {
namespace {

constexpr int end_of_input = std::char_traits<char>::eof();
constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

std::string from_windows_1252(std::string_view bytes) {
    // From 0xA0 on, the code page is Unicode's first block.
    constexpr std::u16string_view from_0x80 = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    static_assert(from_0x80.size() == 0x20);
    std::string text;
    for (const unsigned char byte : bytes)
        utf8::append(byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte, std::back_inserter(text));
    return text;
}

[[noreturn]] void refuse_as_too_large(std::string_view name) {
    throw InputError(fmt::format("{}: the file is larger than {} MiB", name, max_text_bytes >> 20));
}

}  // namespace

// Every format read here starts in ASCII, so a zero byte gives away UTF-16 that has no mark.
int LineReader::first_unit() {
    encoding_ = Encoding::bytes;
    const int first = bytes_.sbumpc();
    if (first == end_of_input) return first;
    const int second = bytes_.sgetc();
    if ((first == 0xFF && second == 0xFE) || (first != 0 && second == 0)) encoding_ = Encoding::utf16_little;
    if ((first == 0xFE && second == 0xFF) || (first == 0 && second > 0)) encoding_ = Encoding::utf16_big;
    if (encoding_ == Encoding::bytes) return first;
    bytes_.sbumpc();
    return encoding_ == Encoding::utf16_little ? second << 8 | first : first << 8 | second;
}

int LineReader::next_unit() {
    if (encoding_ == Encoding::unknown) return first_unit();
    const int first = bytes_.sbumpc();
    if (encoding_ == Encoding::bytes || first == end_of_input) return first;
    const int second = bytes_.sbumpc();
    if (second == end_of_input) fail("the UTF-16 text ends in the middle of a character");
    return encoding_ == Encoding::utf16_little ? second << 8 | first : first << 8 | second;
}

void LineReader::fail(std::string_view cause) const {
    throw InputError(fmt::format("{}:{}: {}", name_, line_number_, cause));
}

bool LineReader::next(std::string& line) {
    line.clear();
    ++line_number_;
    int unit = next_unit();
    if (after_return_ && unit == '\n') unit = next_unit();
    if (unit == end_of_input) return false;

    std::u16string wide;
    for (; unit != end_of_input && unit != '\n' && unit != '\r'; unit = next_unit()) {
        if (unit == 0) fail("this is not text in UTF-8 or UTF-16: it holds a zero byte");
        if (line.size() + wide.size() == max_text_bytes)
            fail(fmt::format("the line is longer than {} MiB", max_text_bytes >> 20));
        if (encoding_ == Encoding::bytes)
            line += static_cast<char>(unit);
        else
            wide += static_cast<char16_t>(unit);
    }
    after_return_ = unit == '\r';

    try {
        utf8::utf16to8(wide.begin(), wide.end(), std::back_inserter(line));
    } catch (const utf8::exception&) {
        fail("the UTF-16 text holds half of a surrogate pair");
    }
    if (line.starts_with(utf8_mark)) line.erase(0, utf8_mark.size());  // on any line, as files get joined
    if (!utf8::is_valid(line.begin(), line.end())) line = from_windows_1252(line);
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

std::string read_text(std::istream& in, std::string_view name) {
    LineReader lines(in, name);
    std::string text;
    for (std::string line; lines.next(line);) {
        if (text.size() + line.size() > max_text_bytes) refuse_as_too_large(name);
        text.append(line) += '\n';
    }
    return text;
}

std::string decode_text(std::string bytes, std::string_view name) {
    if (bytes.size() > max_text_bytes) refuse_as_too_large(name);
    const auto holds = [&](auto part) { return bytes.find(part) != std::string::npos; };
    if (holds('\0') || holds('\r') || holds(utf8_mark) || !utf8::is_valid(bytes.begin(), bytes.end())) {
        std::istringstream in(std::move(bytes));
        return read_text(in, name);
    }
    if (!bytes.empty() && bytes.back() != '\n') bytes += '\n';
    return bytes;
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
