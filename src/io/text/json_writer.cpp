#include "io/text/json_writer.hpp"

#include <fmt/core.h>
#include <utf8.h>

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
    // Names in models, and paths, can be any bytes.
    if (!utf8::is_valid(text.begin(), text.end())) {
        std::string mended = std::string(text) + ' ';  // older versions of utfcpp throw for a character cut short
        mended = utf8::replace_invalid(mended);
        return value(std::string_view(mended).substr(0, mended.size() - 1));
    }
    raw("\"");
    std::size_t written = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const unsigned char c = text[i];
        if (c >= 0x20 && c != '"' && c != '\\') continue;
        out_.append(text.substr(written, i - written));
        out_ += c < 0x20 ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string{'\\', text[i]};
        written = i + 1;
    }
    out_.append(text.substr(written)) += '"';
    return *this;
}

JsonWriter& JsonWriter::value(float number) {
    if (number == 0) return raw("0");
    if (!std::isfinite(number)) return raw("null");
#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 14000  // its to_chars takes no floats
    return raw(fmt::format("{}", number));
#else
    char digits[24];
    return raw({digits, std::to_chars(digits, digits + sizeof digits, number).ptr});
#endif
}

JsonWriter& JsonWriter::piece(const Piece& piece, std::string_view suffix) {
    member(std::string("part").append(suffix), piece.part);
    member(std::string("element").append(suffix), piece.element);
    return member(std::string("material").append(suffix), piece.material);
}

}  // namespace graze::io
