#include "io/text/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace graze::io {
namespace {

std::string in_words(const Json& value) {
    switch (value.kind) {
        case Json::Kind::boolean: return value.boolean() ? "true" : "false";
        case Json::Kind::number: return fmt::format("{}", value.scalar);
        case Json::Kind::string: return "the text " + quote(value.text);
        case Json::Kind::array: return fmt::format("a list of {}", value.children.size());
        case Json::Kind::object: return "an object";
        default: return "null";
    }
}

}  // namespace

void Json::fail(std::string cause) const {
    throw Fault{this, std::move(cause)};
}

void Json::fail_expecting(std::string_view wanted) const {
    fail(fmt::format("expected {}, found {}", wanted, in_words(*this)));
}

bool Json::boolean() const {
    if (kind != Kind::boolean) fail_expecting("true or false");
    return scalar != 0;
}

float Json::number() const {
    if (kind != Kind::number) fail_expecting("a number");
    constexpr double rounds_to_infinity = 0x1.ffffffp127;
    if (std::abs(scalar) >= rounds_to_infinity) fail(fmt::format("{} is not finite as a 32-bit float", scalar));
    return static_cast<float>(std::clamp<double>(scalar, -unlimited, unlimited));
}

std::int64_t Json::integer(std::int64_t min, std::int64_t max) const {
    if (kind != Kind::number || scalar != std::floor(scalar) || scalar < static_cast<double>(min) ||
        scalar > static_cast<double>(max))
        fail_expecting(fmt::format("a whole number from {} to {}", min, max));
    return static_cast<std::int64_t>(scalar);
}

const std::string& Json::string() const {
    if (kind != Kind::string) fail_expecting("text in quotes");
    return text;
}

std::span<const Json> Json::array() const {
    if (kind != Kind::array) fail_expecting("a list");
    return children;
}

std::span<const Json> Json::array(std::size_t length, std::string_view wanted) const {
    if (kind != Kind::array || children.size() != length) fail_expecting(wanted);
    return children;
}

const Json* Json::find(std::string_view name) const {
    if (kind != Kind::object) fail_expecting("an object");
    for (const Json& member : children)
        if (member.key == name && member.kind != Kind::null) return &member;
    return nullptr;
}

const Json& Json::at(std::string_view name) const {
    const Json* member = find(name);
    if (!member) fail(fmt::format("the key \"{}\" is missing", name));
    return *member;
}

const Json& Json::selector(std::string_view name) const {
    if (const Json* member = find(name)) return *member;
    for (const Json& member : children)
        if (member.key != name && is_slip_for(member.key, name)) member.fail(unknown_name("key", member.key, {name}));
    return at(name);
}

void Json::allow_keys(Names keys, Names more_keys) const {
    if (kind != Kind::object) fail_expecting("an object");
    for (auto member = children.begin(); member != children.end(); ++member) {
        const auto is_among = [&](Names names) { return std::count(names.begin(), names.end(), member->key) > 0; };
        if (member->key != "note" && !is_among(keys) && !is_among(more_keys)) {
            std::vector<std::string_view> known(keys.begin(), keys.end());
            known.insert(known.end(), more_keys.begin(), more_keys.end());
            known.emplace_back("note");
            member->fail(unknown_name("key", member->key, known));
        }
        if (std::any_of(children.begin(), member, [&](const Json& earlier) { return earlier.key == member->key; }))
            member->fail("the key is given twice");
    }
}

}  // namespace graze::io
