// Writes JSON straight into a string. A document tree would cost more than the step that it reports.
#pragma once

#include <charconv>
#include <concepts>
#include <string>
#include <string_view>

#include "graze/query.hpp"

namespace graze::io {

class JsonWriter {
public:
    explicit JsonWriter(std::string& out) : out_(out) {}

    /// Opens with '{' or '[', and closes with its partner.
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);
    JsonWriter& key(std::string_view name);
    /// Text that is JSON already.
    JsonWriter& raw(std::string_view json);

    JsonWriter& value(std::string_view text);
    JsonWriter& value(const char* text) { return value(std::string_view(text)); }
    JsonWriter& value(bool truth) { return raw(truth ? "true" : "false"); }
    /// The shortest decimal that reads back as the same float.
    JsonWriter& value(float number);
    template <std::integral T>
    JsonWriter& value(T number) {
        char digits[24];
        const char* end = std::to_chars(digits, digits + sizeof digits, number).ptr;
        return raw({digits, static_cast<std::size_t>(end - digits)});
    }
    JsonWriter& value(Vec2 v) { return open('[').value(v.x).value(v.y).close(']'); }
    JsonWriter& value(Vec3 v) { return open('[').value(v.x).value(v.y).value(v.z).close(']'); }
    JsonWriter& value(Quat q) { return open('[').value(q.x).value(q.y).value(q.z).value(q.w).close(']'); }

    template <class T>
    JsonWriter& member(std::string_view name, const T& content) {
        return key(name).value(content);
    }
    /// The members `part`, `element` and `material`, each with `suffix` after its name.
    JsonWriter& piece(const Piece& piece, std::string_view suffix = {});

private:
    std::string& out_;
    bool needs_comma_ = false;
};

/// Appends an object, whose members `write_members` gives, and a line end.
template <class Members>
void write_json_line(std::string& out, const Members& write_members) {
    JsonWriter json(out);
    write_members(json.open('{'));
    json.close('}');
    out += '\n';
}

}  // namespace graze::io
