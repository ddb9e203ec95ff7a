// Tiled's XML and JSON hold the same things under much the same names. This hides the rest of the difference.
#pragma once

#include <functional>
#include <optional>

#include "io/map/plan.hpp"

namespace graze::io::tiled {

/// Adds the defaults that a class gives its members, each with `prefix` before its name.
using ClassDefaults = std::function<void(Properties&, const std::string& prefix, std::string_view class_name)>;

struct Element {
    const Json& json;
    bool is_xml;

    /// An attribute or a plain member, or null.
    const Json* value(std::string_view key) const;
    std::string_view text(std::string_view key) const;
    double number(std::string_view key, double fallback = 0) const;
    DVec2 pair(std::string_view x, std::string_view y, double fallback = 0) const;
    /// It must be there, unless there is a fallback.
    std::int64_t integer(std::string_view key, std::int64_t min, std::int64_t max,
                         std::optional<std::int64_t> fallback = std::nullopt) const;
    /// In XML an empty element, in JSON a member that is true.
    bool has_mark(std::string_view key) const;

    std::optional<Element> child(std::string_view key) const;
    /// In JSON the items of the list `key`; in XML the elements with the tag, or all if it is empty.
    std::vector<Element> list(std::string_view key, std::string_view tag) const;

    /// Tiled 1.9 alone wrote `class` for the `type` of objects and tiles.
    std::string_view type() const;
    /// Its own. One whose value is a class gets the members that are left out from `defaults`.
    Properties properties(Budget& budget, const ClassDefaults& defaults) const;
};

/// Adds a property as JSON lists it: an object with a name, a type and a value.
void add_listed(Properties& properties, const std::string& prefix, const Json& property, Budget& budget,
                const ClassDefaults& defaults);

/// A finite number in C's notation, whatever the locale, with nothing but spaces around it.
std::optional<double> parse_number(std::string_view text);

}  // namespace graze::io::tiled
