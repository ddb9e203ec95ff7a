// Text as people save it, turned into UTF-8 with plain line ends.
#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <span>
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

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, and takes lines that are not UTF-8 for Windows-1252. It
/// never waits for more than the line that it returns, so it suits a pipe.
class LineReader {
public:
    LineReader(std::istream& in, std::string_view name) : bytes_(*in.rdbuf()), name_(name) {}

    /// False at the end of the input.
    bool next(std::string& line);
    /// Of the last line read, from 1.
    std::size_t line_number() const { return line_number_; }

private:
    enum class Encoding { unknown, bytes, utf16_little, utf16_big };

    int first_unit();
    int next_unit();
    [[noreturn]] void fail(std::string_view cause) const;

    std::streambuf& bytes_;
    std::string name_;
    Encoding encoding_ = Encoding::unknown;
    bool after_return_ = false;
    std::size_t line_number_ = 0;
};

std::ifstream open_file(const std::filesystem::path& file);
/// The same for a file that is to be held whole, which is refused at once if it is too large.
std::ifstream open_text(const std::filesystem::path& file);
std::string read_text(std::istream& in, std::string_view name);
/// The same for bytes that are in memory.
std::string decode_text(std::string bytes, std::string_view name);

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
