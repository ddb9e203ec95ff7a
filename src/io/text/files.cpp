// A file is written beside its place, flushed to the disk, and then renamed.
#include "io/text/files.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <random>

#include "io/text/sources.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace graze::io {
namespace {

namespace fs = std::filesystem;

// Only if there is no such file yet.
std::FILE* create(const fs::path& file) {
#ifdef _WIN32
    return _wfopen(file.c_str(), L"wbx");
#else
    return std::fopen(file.c_str(), "wbx");
#endif
}

bool flush_to_disk(std::FILE* stream) {
#ifdef _WIN32
    return std::fflush(stream) == 0 && _commit(_fileno(stream)) == 0;
#else
    return std::fflush(stream) == 0 && fsync(fileno(stream)) == 0;
#endif
}

std::error_code last_error() {
    return {errno, std::generic_category()};
}

std::error_code fill_and_close(std::FILE* stream, List<std::byte> bytes) {
    const bool whole = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
    const std::error_code error = whole && flush_to_disk(stream) ? std::error_code() : last_error();
    return std::fclose(stream) == 0 || error ? error : last_error();
}

Outcome write_beside(const fs::path& file, List<std::byte> bytes, bool replace) {
    const auto failure = [&](const std::string& cause) {
        return Failure{fmt::format("{}: cannot write the file: {}", to_text(file), cause)};
    };
    std::error_code error, ignored;
    const fs::file_status old = fs::status(file, ignored);
    if (fs::is_directory(old) || !file.has_filename()) return failure("it is a folder, or has no name");
    if (fs::exists(old) && !fs::is_regular_file(old)) return failure("it is not a regular file");
    const fs::path place = fs::exists(old) ? fs::canonical(file, error) : file;  // a link stays a link
    if (error) return failure(error.message());

    const fs::path draft = place.parent_path() / fmt::format(".graze-{:08x}.part", std::random_device()());
    std::FILE* stream = create(draft);
    if (!stream) return failure(last_error().message());
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
    error = fill_and_close(stream, bytes);
    if (!error && replace) fs::rename(draft, place, error);
    if (error || !replace) fs::remove(draft, ignored);
    if (error) return failure(error.message());
    return {};
}

}  // namespace

Loaded<std::vector<std::byte>> read_file(const fs::path& file) {
    try {
        return bytes_of(read_bytes(file, {}));
    } catch (const InputError& error) {
        return Failure{error.what()};
    }
}

Outcome write_file(const fs::path& file, List<std::byte> bytes) {
    return write_beside(file, bytes, true);
}

Outcome write_file(const fs::path& file, std::string_view text) {
    return write_beside(file, std::as_bytes(std::span(text)), true);
}

Outcome check_writable(const fs::path& file) {
    return write_beside(file, {}, false);
}

}  // namespace graze::io
