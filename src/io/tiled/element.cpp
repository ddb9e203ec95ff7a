#include "io/tiled/element.hpp"

#include <fmt/core.h>

#include <charconv>
#include <sstream>

#include "io/level/json_properties.hpp"
#include "io/text/values.hpp"

namespace graze::io::tiled {
namespace {

/// JSON from other tools has numbers in quotes, as XML does.
double number_of(const Json& value) {
    const std::optional<double> number = value.kind == Json::Kind::number   ? value.scalar
                                         : value.kind == Json::Kind::string ? parse_number(value.text)
                                                                            : std::nullopt;
    if (!number) value.fail_expecting("a number");
    return *number;
}

/// A property of type `object` holds an id, which LevelObject has as text.
std::string id_of(const Json& value) {
    return fmt::format("{}", number_of(value));
}

/// In JSON a property, and an item of a list, is an object with a `type` and a `value`.
const Json* unwrap_typed(const Json& object, Property::Value& value) {
    constexpr std::string_view types[] = {"string", "int", "float", "bool", "color", "file", "object", "class", "list"};
    const Json *type = object.find("type"), *inner = object.find("value");
    if (!type || !inner || std::count(std::begin(types), std::end(types), type->text) == 0) return nullptr;
    if (type->text != "object") return inner;
    value = id_of(*inner);
    return &object;
}

void add_xml_properties(Properties& properties, const std::string& prefix, const Element& holder, Budget& budget,
                        const ClassDefaults& defaults);

void add_xml_value(Properties& properties, const std::string& name, const Element& element, Budget& budget,
                   const ClassDefaults& defaults) {
    const std::string_view type = element.text("type");
    const Json* value = element.value(element.value("value") ? "value" : "default");  // as object types have it
    budget.spend(Budget::per_point + name.size() + (value ? value->text : element.json.text).size());
    if (type == "class") {
        defaults(properties, name + '.', element.text("propertytype"));
        add_xml_properties(properties, name + '.', element, budget, defaults);
    } else if (type == "list") {
        int index = 0;
        for (const Element& item : element.list("", "item"))
            add_xml_value(properties, fmt::format("{}[{}]", name, index++), item, budget, defaults);
    } else if (type == "bool") {
        properties.all.push_back({name, value && (ascii_lower(value->text) == "true" || value->text == "1")});
    } else if (type == "int" || type == "float") {
        properties.all.push_back({name, value && !value->text.empty() ? number_of(*value) : 0.0});
    } else if (type == "object") {
        properties.all.push_back({name, value && !value->text.empty() ? id_of(*value) : "0"});
    } else {
        properties.all.push_back({name, value ? value->text : element.json.text});
    }
}

void add_xml_properties(Properties& properties, const std::string& prefix, const Element& holder, Budget& budget,
                        const ClassDefaults& defaults) {
    std::vector<Element> lists = holder.list("", "properties");
    lists.push_back(holder);  // an object type holds them itself
    for (const Element& list : lists)
        for (const Element& property : list.list("", "property"))
            add_xml_value(properties, prefix + std::string(property.text("name")), property, budget, defaults);
}

}  // namespace

void add_listed(Properties& properties, const std::string& prefix, const Json& property, Budget& budget,
                const ClassDefaults& defaults) {
    const Element element{property, false};
    const Json* value = property.find("value");
    if (!value) return;
    const std::string name = prefix + property.at("name").string();
    if (element.text("type") == "class")  // a project spells the key one way, and a map another
        defaults(properties, name + '.', element.text(property.find("propertyType") ? "propertyType" : "propertytype"));
    add_property(properties, name, element.text("type") == "object" ? property : *value, budget, unwrap_typed);
}

std::optional<double> parse_number(std::string_view text) {
    std::int64_t whole = 0;
    const char *const begin = text.data(), *const end = begin + text.size();
    if (const auto read = std::from_chars(begin, end, whole); read.ec == std::errc() && read.ptr == end)
        return static_cast<double>(whole);
    std::istringstream in{std::string(text)};  // from_chars for doubles is missing from many standard libraries
    in.imbue(std::locale::classic());
    double number = 0;
    char more = 0;
    if (!(in >> number) || in >> more || !std::isfinite(number)) return std::nullopt;
    return number;
}

const Json* Element::value(std::string_view key) const {
    if (!is_xml) return json.find(key);
    for (const Json& member : json.children) {
        if (member.kind != Json::Kind::string) break;  // attributes come first
        if (member.key == key) return &member;
    }
    return nullptr;
}

std::string_view Element::text(std::string_view key) const {
    const Json* member = value(key);
    return member ? std::string_view(member->string()) : std::string_view();
}

double Element::number(std::string_view key, double fallback) const {
    const Json* member = value(key);
    if (!member && !is_xml) {
        // JavaScript writes NaN as null, which must not pass for 0.
        for (const Json& null : json.children)
            if (null.key == key) null.fail_expecting("a number");
    }
    if (!member) return fallback;
    const double found = number_of(*member);
    if (std::abs(found) > max_pixels) member->fail_expecting(fmt::format("a number from -{0} to {0}", max_pixels));
    return found;
}

DVec2 Element::pair(std::string_view x, std::string_view y, double fallback) const {
    return {number(x, fallback), number(y, fallback)};
}

std::int64_t Element::integer(std::string_view key, std::int64_t min, std::int64_t max,
                              std::optional<std::int64_t> fallback) const {
    const Json* member = value(key);
    if (!member && fallback) return *fallback;
    if (!member) json.fail(fmt::format("the {} \"{}\" is missing", is_xml ? "attribute" : "key", key));
    const double found = number_of(*member);
    if (found != std::floor(found) || found < static_cast<double>(min) || found > static_cast<double>(max))
        member->fail_expecting(fmt::format("a whole number from {} to {}", min, max));
    return static_cast<std::int64_t>(found);
}

bool Element::has_mark(std::string_view key) const {
    if (is_xml) return child(key).has_value();
    const Json* member = json.find(key);
    return member && member->boolean();
}

std::optional<Element> Element::child(std::string_view key) const {
    if (!is_xml) return json.find(key) ? std::optional(Element{json.at(key), false}) : std::nullopt;
    for (const Json& member : json.children)
        if (member.key == key && member.kind == Json::Kind::object) return Element{member, true};
    return std::nullopt;
}

std::vector<Element> Element::list(std::string_view key, std::string_view tag) const {
    std::vector<Element> items;
    for (const Json& item : is_xml ? std::span<const Json>(json.children) : optional_list(json, key))
        if (!is_xml || (item.kind == Json::Kind::object && (tag.empty() || item.key == tag)))
            items.push_back({item, is_xml});
    return items;
}

std::string_view Element::type() const {
    return text("class").empty() ? text("type") : text("class");
}

Properties Element::properties(Budget& budget, const ClassDefaults& defaults) const {
    Properties found;
    if (is_xml) {
        add_xml_properties(found, "", *this, budget, defaults);
    } else if (const Json* all = json.find("properties"); all && all->kind == Json::Kind::object) {
        add_property(found, "", *all, budget);  // before Tiled 1.2
    } else {
        for (const Json& property : optional_list(json, "properties"))
            add_listed(found, "", property, budget, defaults);
    }
    settle(found);
    return found;
}

}  // namespace graze::io::tiled
