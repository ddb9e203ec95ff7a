// XML as a Document. The parser expands no entities but the five of XML itself, and opens no other file.
#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "io/text/json.hpp"

namespace graze::io {
namespace {

struct TooDeep {
    std::size_t offset;
};

void copy_element(pugi::xml_node element, Json& object, std::size_t depth) {
    const auto offset = static_cast<std::uint32_t>(element.offset_debug());
    if (depth > max_json_depth) throw TooDeep{offset};
    object = {Json::Kind::object, offset, 0, element.name(), {}, {}};
    object.children.reserve(
        static_cast<std::size_t>(std::distance(element.attributes_begin(), element.attributes_end()) +
                                 std::distance(element.begin(), element.end())));
    for (const pugi::xml_attribute attribute : element.attributes()) {
        const auto place = offset + static_cast<std::uint32_t>(attribute.name() - element.name());
        object.children.push_back({Json::Kind::string, place, 0, attribute.name(), attribute.value(), {}});
    }
    for (const pugi::xml_node child : element) {
        if (child.type() == pugi::node_element)
            copy_element(child, object.children.emplace_back(), depth + 1);
        else
            object.text += child.value();
    }
}

/// No fewer than the text's elements and attributes, found before any memory is spent on them.
std::size_t most_values(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t i = 0; i + 1 < text.size(); ++i) count += text[i] == '=' || (text[i] == '<' && text[i + 1] != '/');
    return count;
}

}  // namespace

Document Document::from_xml(std::string text, std::string_view name) {
    Document document;
    document.text_ = std::move(text);
    document.name_ = name;
    document.value_count_ = most_values(document.text_);
    if (!document.has_room()) return document;

    pugi::xml_document xml;
    const pugi::xml_parse_result parsed = xml.load_buffer(document.text_.data(), document.text_.size());
    if (parsed.encoding == pugi::encoding_utf8) require_utf8(document.text_, name);
    if (!parsed) {
        document.note_syntax_error(static_cast<std::size_t>(parsed.offset),
                                   "not valid XML: " + ascii_lower(parsed.description()));
        return document;
    }
    try {
        document.root_.kind = Json::Kind::object;
        copy_element(xml.document_element(), document.root_.children.emplace_back(), 1);
    } catch (const TooDeep& place) {
        document.note_syntax_error(place.offset, fmt::format("nested more than {} deep", max_json_depth));
    }
    return document;
}

}  // namespace graze::io
