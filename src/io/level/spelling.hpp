// A property as text, and as a flag.
#pragma once

#include <fmt/core.h>

#include "graze/level.hpp"
#include "io/text/text.hpp"

namespace graze::io {

inline std::string spell(const Property::Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
    return {};
}

/// Old maps have only text, and some exporters write a flag as a number.
inline std::optional<bool> truth_of(const Property::Value& value) {
    const std::string text = ascii_lower(spell(value));
    if (text == "true" || text == "1") return true;
    if (text == "false" || text == "0") return false;
    return std::nullopt;
}

}  // namespace graze::io
