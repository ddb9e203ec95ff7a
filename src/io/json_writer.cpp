#include "io/json_writer.hpp"

#include <fmt/core.h>

#include <cmath>

namespace graze::io {

JsonWriter& JsonWriter::raw(std::string_view json) {
    if (needs_comma_) out_ += ',';
    out_ += json;
    needs_comma_ = true;
    return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
    raw({&bracket, 1});
    needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    out_ += bracket;
    needs_comma_ = true;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    out_ += ':';
    needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
    raw("\"");
    for (const char c : text) {
        if (c == '"' || c == '\\') out_ += '\\';
        if (static_cast<unsigned char>(c) < 0x20)
            out_ += fmt::format("\\u{:04x}", static_cast<int>(c));
        else
            out_ += c;
    }
    out_ += '"';
    return *this;
}

JsonWriter& JsonWriter::value(float number) {
    if (number == 0) return raw("0");
    if (!std::isfinite(number)) return raw("null");
    char digits[24];
    return raw({digits, std::to_chars(digits, digits + sizeof digits, number).ptr});
}

JsonWriter& JsonWriter::piece(const Piece& piece, std::string_view suffix) {
    member(std::string("part").append(suffix), piece.part);
    member(std::string("element").append(suffix), piece.element);
    return member(std::string("material").append(suffix), piece.material);
}

}  // namespace graze::io
