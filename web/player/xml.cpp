// In place of src/io/text/xml.cpp, which needs pugixml.
#include "host.hpp"
#include "io/text/json.hpp"

namespace graze::io {
namespace {

Json copy_element(const Json& element) {
    const std::span<const Json> fields = element.array();
    const auto offset = fields[1].count<std::uint32_t>();
    Json object{Json::Kind::object, offset, 0, fields[0].text, fields[3].text, {}};
    for (const Json& pair : fields[2].array())
        object.children.push_back({Json::Kind::string, offset, 0, pair.array()[0].text, pair.array()[1].text, {}});
    for (const Json& child : fields[4].array()) object.children.push_back(copy_element(child));
    return object;
}

}  // namespace

Document Document::from_xml(std::string text, std::string_view name) {
    Document document;
    document.text_ = decode_text(std::move(text), name);
    require_utf8(document.text_, name);
    document.name_ = name;

    player::host::Answer answer = player::host::parse_xml(document.text_);
    if (!answer) throw InputError(document.name_ + ": " + answer.error());
    const Document tree(std::move(*answer), name);
    document.value_count_ = tree.value_count();
    if (const std::span<const Json> fields = tree.root().array(); fields[0].kind == Json::Kind::null) {
        document.note_syntax_error(fields[1].count<std::uint32_t>(), "not valid XML: " + fields[2].text);
    } else {
        document.root_.kind = Json::Kind::object;
        document.root_.children.push_back(copy_element(tree.root()));
    }
    return document;
}

}  // namespace graze::io
