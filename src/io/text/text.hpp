// Text as people save it, turned into UTF-8 with plain line ends.
#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace graze::io {

/// Bad input, with a finished message. Public functions turn it into a Failure.
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The most text held at once: a scene, an OBJ file or one query.
inline constexpr std::size_t max_text_bytes = std::size_t{512} << 20;

/// UTF-8 without its byte-order mark, from UTF-8 or from UTF-16 that has one.
std::string without_mark(std::string bytes, std::string_view name);
/// The same with plain line ends. Whoever keeps a part of it checks that, so a comment may hold any bytes but zero.
std::string decode_text(std::string bytes, std::string_view name);
std::string read_text(std::istream& in, std::string_view name);
/// Refuses, with the line, what is not UTF-8.
void require_utf8(std::string_view text, std::string_view name, std::size_t first_line = 1);

/// With UTF-8 it never waits for more than the line that it returns, so it suits a pipe.
class LineReader {
public:
    LineReader(std::istream& in, std::string_view name);

    /// False at the end of the input.
    bool next(std::string& line);
    /// Of the last line read, from 1.
    std::size_t line_number() const { return line_number_; }

private:
    std::stringbuf decoded_;
    std::streambuf* bytes_;
    std::string name_;
    bool after_return_ = false;
    std::size_t line_number_ = 0;
};

std::ifstream open_file(const std::filesystem::path& file);
/// The same for a file that is to be held whole, which is refused at once if it is too large.
std::ifstream open_text(const std::filesystem::path& file);

inline std::vector<std::byte> bytes_of(std::string_view text) {
    const auto bytes = std::as_bytes(std::span(text.data(), text.size()));
    return {bytes.begin(), bytes.end()};
}

/// Paths cross into and out of text as UTF-8 on every platform.
std::string to_text(const std::filesystem::path& path);
std::filesystem::path to_path(std::string_view text);

std::string ascii_lower(std::string_view text);
/// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& file);

}  // namespace graze::io
