// The files that make up one level.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "graze/io/loaded.hpp"
#include "io/text/json.hpp"

namespace graze::io {

inline constexpr std::uint64_t max_file_bytes = std::uint64_t{1} << 30;

/// From `reader` if there is one. Otherwise only from a regular file: a device or a pipe might never end.
std::string read_bytes(const std::filesystem::path& file, const FileReader& reader);

/// The sorted names of the files in a folder: from `lister`, or with no `reader` from the file system.
std::vector<std::string> files_in(const std::filesystem::path& folder, const FileReader& reader,
                                  const FolderLister& lister);

/// The file that the string `name` stands for in a file of `folder`. Either kind of slash parts folders.
std::filesystem::path locate(const std::filesystem::path& folder, const Json& name);

/// The little-endian number of `size` bytes that starts at `offset`, where there must be room for it.
inline std::uint32_t word_at(std::string_view bytes, std::size_t offset, std::size_t size = 4) {
    std::uint32_t word = 0;
    while (size-- > 0) word = word << 8 | static_cast<unsigned char>(bytes[offset + size]);
    return word;
}

/// The bytes that base64 text stands for. `source` takes the blame if it is not valid.
std::string from_base64(std::string_view text, const Json& source);

/// Keeps every document that it has read, so that a Fault in any of them gets its place. Together they may be as large
/// as one text.
class Sources {
public:
    struct Source {
        const Json& root;  ///< Of XML, the root element.
        bool is_xml;
        std::filesystem::path folder;
    };

    explicit Sources(const FileReader& reader) : reader_(reader) {}

    /// JSON or XML, whichever `bytes` holds.
    Source add(const std::filesystem::path& file, std::string bytes);
    /// Reads a file once, however often it is asked for.
    Source open(const std::filesystem::path& file);
    /// Nothing if the file cannot be opened. One that is broken is still refused.
    std::optional<Source> open_if_there(const std::filesystem::path& file);
    /// As `open`, for a file that `name` names, which takes the blame if it cannot be read.
    Source open(const std::filesystem::path& folder, const Json& name);

    /// Calls `work`. A Fault in one of the documents comes out as an InputError.
    template <class Work>
    auto read(const Work& work) {
        try {
            return work();
        } catch (const Fault& fault) {
            for (const auto& entry : entries_) entry.second.document.blame(fault);
            throw;
        }
    }

private:
    struct Entry {
        Document document;
        bool is_xml;
    };
    using Entries = std::map<std::filesystem::path, Entry>;
    static Source source_of(const Entries::value_type& entry);

    const FileReader& reader_;
    Entries entries_;
    std::size_t text_bytes_ = 0, values_ = 0;
};

}  // namespace graze::io
