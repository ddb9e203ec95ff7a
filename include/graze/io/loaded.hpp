// How graze::io answers. Like the core, it reports bad input and never throws for it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace graze::io {

/// Why something could not be read, as "file:line: key path: cause".
struct Failure {
    std::string message;
};

/// What was read, or why nothing was.
template <class T>
class [[nodiscard]] Loaded {
public:
    Loaded(T value) : value_(std::move(value)) {}
    Loaded(Failure failure) : error_(std::move(failure.message)) {}

    explicit operator bool() const { return value_.has_value(); }
    T& operator*() & { return *value_; }
    const T& operator*() const& { return *value_; }
    T operator*() && { return std::move(*value_); }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }
    /// Empty if reading succeeded.
    const std::string& error() const { return error_; }

private:
    std::optional<T> value_;
    std::string error_;
};

/// Whether something was done, and if not, why.
class [[nodiscard]] Outcome {
public:
    /// Success.
    Outcome() = default;
    Outcome(Failure failure) : error_(std::move(failure.message)), done_(false) {}

    /// True on success.
    explicit operator bool() const { return done_; }
    /// Empty on success.
    const std::string& error() const { return error_; }

private:
    std::string error_;
    bool done_ = true;
};

/// Gives the bytes of a file, or the cause why not, in place of the file system: for levels in an archive, or to keep
/// a stranger's level from naming files outside its folder. Paths are lexically normal, so ".." can only lead one.
using FileReader = std::function<Loaded<std::vector<std::byte>>(const std::filesystem::path&)>;

/// Gives the names of the files in a folder, beside a FileReader. A Tiled map's project is found that way, and the maps
/// of a world that has patterns. The current folder has an empty path.
using FolderLister = std::function<std::vector<std::string>(const std::filesystem::path&)>;

}  // namespace graze::io
