#include "io/text/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace graze::io {

std::string read_bytes(const std::filesystem::path& file, const FileReader& reader) {
    const auto refusal = [&](std::string_view cause) {
        return InputError(fmt::format("{}: {}", to_text(file), cause));
    };
    if (reader) {
        const auto bytes = reader(file.lexically_normal());
        if (!bytes) throw refusal("cannot open the file: " + bytes.error());
        return {reinterpret_cast<const char*>(bytes->data()), bytes->size()};
    }
    std::error_code unknown;
    if (std::filesystem::is_other(file, unknown)) throw refusal("this is a device or a pipe, not a file");
    std::ifstream in = open_file(file);
    const std::uintmax_t size = std::filesystem::file_size(file, unknown);
    if (unknown) throw refusal("cannot read the file: " + unknown.message());
    if (size > max_file_bytes) throw refusal(fmt::format("the file is larger than {} MiB", max_file_bytes >> 20));
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (!in.read(bytes.data(), static_cast<std::streamsize>(size))) throw refusal("cannot read the whole file");
    return bytes;
}

std::vector<std::string> files_in(const std::filesystem::path& folder, const FileReader& reader,
                                  const FolderLister& lister) {
    std::vector<std::string> names;
    std::error_code unreadable;
    if (lister) {
        names = lister(folder);
    } else if (!reader) {
        for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, unreadable), end; entry != end;
             entry.increment(unreadable))
            names.push_back(to_text(entry->path().filename()));
    }
    std::sort(names.begin(), names.end());
    return names;
}

std::filesystem::path locate(const std::filesystem::path& folder, const Json& name) {
    constexpr std::size_t longest_path = 4096;
    std::string text = name.string();
    if (text.empty() || text.size() > longest_path || text.find('\0') != std::string::npos)
        name.fail_expecting("the name of a file");
    std::replace(text.begin(), text.end(), '\\', '/');
    return folder / to_path(text);
}

std::string from_base64(std::string_view text, const Json& source) {
    static constexpr auto digits = [] {
        constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> table{};
        table.fill(-1);
        for (int i = 0; i < 64; ++i) table[static_cast<unsigned char>(alphabet[i])] = i;
        return table;
    }();
    std::string bytes;
    unsigned bits = 0, count = 0;
    for (const char c : text.substr(0, text.find_last_not_of("= \t\r\n") + 1)) {
        const int digit = digits[static_cast<unsigned char>(c)];
        if (digit < 0 && std::string_view(" \t\r\n").find(c) == std::string_view::npos)
            source.fail("the data is not valid base64");
        if (digit < 0) continue;
        bits = (bits & 0xFF) << 6 | static_cast<unsigned>(digit);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes += static_cast<char>(bits >> count & 0xFF);
    }
    return bytes;
}

Sources::Source Sources::source_of(const Entries::value_type& entry) {
    const auto& [document, is_xml] = entry.second;
    return {is_xml ? document.root().children.front() : document.root(), is_xml, entry.first.parent_path()};
}

Sources::Source Sources::add(const std::filesystem::path& file, std::string bytes) {
    const std::string name = to_text(file);
    std::string text = without_mark(std::move(bytes), name);
    text_bytes_ += text.size();
    if (text_bytes_ > max_text_bytes)
        throw InputError(fmt::format("{}: the level's files hold more than {} MiB in all", name, max_text_bytes >> 20));
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    const bool is_xml = start != std::string::npos && text[start] == '<';
    Document document =
        is_xml ? Document::from_xml(std::move(text), name) : Document(decode_text(std::move(text), name), name);
    static_cast<void>(document.root());
    values_ += document.value_count();
    if (values_ > max_json_values)
        throw InputError(fmt::format("{}: the level's files hold more than {} values in all", name, max_json_values));
    return source_of(*entries_.emplace(file.lexically_normal(), Entry{std::move(document), is_xml}).first);
}

Sources::Source Sources::open(const std::filesystem::path& file) {
    const std::filesystem::path normal = file.lexically_normal();
    const auto known = entries_.find(normal);
    return known == entries_.end() ? add(normal, read_bytes(normal, reader_)) : source_of(*known);
}

std::optional<Sources::Source> Sources::open_if_there(const std::filesystem::path& file) {
    std::string bytes;
    try {
        bytes = read_bytes(file.lexically_normal(), reader_);
    } catch (const InputError&) {
        return std::nullopt;
    }
    return add(file.lexically_normal(), std::move(bytes));
}

Sources::Source Sources::open(const std::filesystem::path& folder, const Json& name) try {
    return open(locate(folder, name));
} catch (const InputError& error) {
    name.fail(error.what());
}

}  // namespace graze::io
