#include <fmt/core.h>

#include <algorithm>
#include <istream>
#include <nlohmann/json.hpp>

#include "io/text/json.hpp"

namespace graze::io {
namespace {

constexpr std::string_view spaces = " \t\r\n";
constexpr std::size_t npos = std::string_view::npos;

/// Just past the string that opens at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start) {
    std::size_t i = start + 1;
    while (i < text.size() && text[i] != '"') i += text[i] == '\\' ? 2 : 1;
    return std::min(i + 1, text.size());
}

/// Just past the comment that opens at `start`, or `start` if none does. One that never closes is left to the parser.
std::size_t end_of_comment(std::string_view text, std::size_t start) {
    const std::string_view rest = text.substr(start);
    if (rest.starts_with('#') || rest.starts_with("//")) return std::min(text.find('\n', start), text.size());
    if (!rest.starts_with("/*")) return start;
    const std::size_t close = text.find("*/", start + 2);
    return close == npos ? npos : close + 2;
}

/// Overwrites comments and trailing commas with spaces, which keeps everything else in its place. Returns how many
/// values the text holds, so that too many can be refused before any memory is spent on them.
std::size_t blank_extensions(std::string& text) {
    std::size_t comma = npos, values = 0;
    char last = ',';
    for (std::size_t i = 0; i < text.size();) {
        const char c = text[i];
        const std::size_t end = end_of_comment(text, i);
        if (end == npos) break;
        if (end > i) {
            for (; i < end; ++i)
                if (text[i] != '\n') text[i] = ' ';
            continue;
        }
        if (spaces.find(c) == npos) {
            if ((c == ']' || c == '}') && comma != npos) text[comma] = ' ';
            if ((last == ',' || last == '[' || last == '{') && c != ']' && c != '}') ++values;
            comma = c == ',' && last != ',' && last != '[' && last != '{' ? i : npos;
            last = c;
        }
        i = c == '"' ? end_of_string(text, i) : i + 1;
    }
    return values;
}

/// Shows the parser a text, and us how far it has read.
class TextBuffer : public std::streambuf {
public:
    explicit TextBuffer(std::string_view text) {
        char* const begin = const_cast<char*>(text.data());  // a get area is never written to
        setg(begin, begin, begin + text.size());
    }
    std::size_t last_read() const {
        return static_cast<std::size_t>(std::max<std::ptrdiff_t>(gptr() - eback() - 1, 0));
    }
};

/// Builds a Json from the parser's calls.
class TreeBuilder {
public:
    TreeBuilder(std::string_view text, Json& root) : buffer_(text), root_(root) {}

    /// Returns what is wrong with the text, if anything, and leaves in the root what came before the fault.
    std::string parse(bool to_the_end) {
        std::istream in(&buffer_);
        nlohmann::json::sax_parse(in, this, nlohmann::json::input_format_t::json, to_the_end);
        return error_;
    }
    std::size_t last_read() const { return buffer_.last_read(); }

    bool null() { return add(Json::Kind::null); }
    bool boolean(bool truth) { return add(Json::Kind::boolean, truth ? 1 : 0); }
    bool number_integer(std::int64_t number) { return add(Json::Kind::number, static_cast<double>(number)); }
    bool number_unsigned(std::uint64_t number) { return add(Json::Kind::number, static_cast<double>(number)); }
    bool number_float(double number, const std::string&) { return add(Json::Kind::number, number); }
    bool string(std::string& text) { return add(Json::Kind::string, 0, std::move(text)); }
    bool binary(nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return add(Json::Kind::object); }
    bool start_array(std::size_t) { return add(Json::Kind::array); }
    bool end_object() { return end_array(); }
    bool end_array() {
        open_.pop_back();
        return true;
    }
    bool key(std::string& name) {
        key_ = std::move(name);
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) {
        // Its words follow a place that counts from the start of one query, and end with as much input as it likes.
        constexpr int syntax_error = 101;
        constexpr std::size_t longest = 240;
        const std::string_view words = error.what();
        const std::size_t start = words.find(error.id == syntax_error ? ": " : "] ") + 2;
        return stop("not valid JSON: " + std::string(words.substr(start, longest)));
    }

private:
    bool stop(std::string cause) {
        error_ = std::move(cause);
        return false;
    }

    bool add(Json::Kind kind, double scalar = 0, std::string text = {}) {
        Json& value = open_.empty() ? root_ : open_.back()->children.emplace_back();
        value = {kind, static_cast<std::uint32_t>(last_read()), scalar, std::exchange(key_, {}), std::move(text), {}};
        if (kind == Json::Kind::array || kind == Json::Kind::object) open_.push_back(&value);
        return open_.size() <= max_json_depth || stop(fmt::format("nested more than {} deep", max_json_depth));
    }

    TextBuffer buffer_;
    Json& root_;
    std::vector<Json*> open_;
    std::string key_, error_;
};

/// Prepends to `path` the way from `from` down to `target`.
bool find_path(const Json& from, const Json* target, std::string& path) {
    if (&from == target) return true;
    for (const Json& child : from.children) {
        if (!find_path(child, target, path)) continue;
        const std::string key = quote(child.key);
        path.insert(0, from.kind == Json::Kind::array ? fmt::format("[{}]", &child - from.children.data())
                                                      : "." + key.substr(1, key.size() - 2));
        return true;
    }
    return false;
}

}  // namespace

Document::Document(std::string text, std::string_view name, std::size_t first_line)
    : text_(std::move(text)), name_(name), first_line_(first_line) {
    value_count_ = blank_extensions(text_);
    if (!has_room()) return;
    if (content().empty()) {
        syntax_error_ = fmt::format("{}: the file is empty", name_);
        return;
    }
    TreeBuilder builder(text_, root_);
    if (const std::string cause = builder.parse(true); !cause.empty()) note_syntax_error(builder.last_read(), cause);
}

bool Document::has_room() {
    if (value_count_ <= max_json_values) return true;
    syntax_error_ = fmt::format("{}:{}: there are more than {} values", name_, first_line_, max_json_values);
    return false;
}

void Document::note_syntax_error(std::size_t offset, std::string_view cause) {
    const std::string_view before = std::string_view(text_).substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto column = 1 + std::count_if(line.begin(), line.end(), [](char c) { return (c & 0xC0) != 0x80; });
    syntax_error_ = fmt::format("{}:{}:{}: {}", name_, line_at(offset), column, cause);
}

const Json& Document::root() const {
    if (!syntax_error_.empty()) throw InputError(syntax_error_);
    return root_;
}

std::string_view Document::content() const {
    const std::string_view text = std::string_view(text_).substr(0, text_.find_last_not_of(spaces) + 1);
    return text.substr(std::min(text.find_first_not_of(spaces), text.size()));
}

std::size_t Document::start_of_member(std::string_view key) const {
    const std::string quoted = quote(key);
    int depth = 0;
    for (std::size_t i = 0; i < text_.size();) {
        const char c = text_[i];
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        const bool is_key = c == '"' && depth == 1 && text_.compare(i, quoted.size(), quoted) == 0;
        i = c == '"' ? end_of_string(text_, i) : i + 1;
        if (!is_key) continue;
        if (const std::size_t colon = text_.find_first_not_of(spaces, i); colon != npos && text_[colon] == ':')
            return colon + 1;
    }
    return npos;
}

std::string Document::salvage(std::string_view key) const {
    const std::size_t start = start_of_member(key);
    if (start == npos || value_count_ > max_json_values) return "null";
    const std::string_view rest = std::string_view(text_).substr(start);
    if (Json checked; !TreeBuilder(rest, checked).parse(false).empty()) return "null";
    TextBuffer buffer(rest);
    std::istream in(&buffer);
    nlohmann::ordered_json value;
    in >> value;
    return value.dump();
}

std::size_t Document::line_at(std::size_t offset) const {
    const std::string_view before = std::string_view(text_).substr(0, offset);
    return first_line_ + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
}

void Document::blame(const Fault& fault) const {
    std::string path;
    if (!find_path(root_, fault.value, path)) return;
    if (path.starts_with('.')) path.erase(0, 1);
    throw InputError(
        fmt::format("{}:{}: {}{}{}", name_, line_at(fault.value->offset), path, path.empty() ? "" : ": ", fault.cause));
}

}  // namespace graze::io
