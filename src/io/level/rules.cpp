#include "io/level/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/level/spelling.hpp"
#include "io/text/nearest.hpp"
#include "io/text/text.hpp"

namespace graze::io {
namespace {

constexpr std::uint16_t bit(Role role) {
    return static_cast<std::uint16_t>(1 << static_cast<int>(role));
}

/// The first role that the traits have, if that says what their thing becomes.
std::optional<Role> leading_role(const Traits& traits) {
    for (const Role role : {Role::ignored, Role::trigger, Role::one_way, Role::dynamic, Role::solid, Role::kinematic,
                            Role::filled, Role::undecided, Role::none})
        if (traits.has(role)) return role;
    return std::nullopt;
}

/// Without what people spell in different ways: "One-way" and "one_way" both give "oneway". The sign of a number stays.
std::string plain(std::string_view text) {
    std::string letters;
    for (const char& c : text)
        if (c != ' ' && c != '_' && (c != '-' || &c == text.data())) letters += c;
    return ascii_lower(letters);
}

/// `pattern` is plain already.
bool matches(std::string_view pattern, std::string_view label) {
    const std::string spelled = plain(label);
    std::string_view rest = spelled;
    std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == rest;
    if (!rest.starts_with(pattern.substr(0, star))) return false;
    for (rest.remove_prefix(star);;) {
        pattern.remove_prefix(star + 1);
        star = pattern.find('*');
        if (star == std::string_view::npos) return rest.ends_with(pattern);
        const std::size_t found = rest.find(pattern.substr(0, star));
        if (found == std::string_view::npos) return false;
        rest.remove_prefix(found + star);
    }
}

}  // namespace

std::string_view name_of(Role role) {
    constexpr std::string_view names[role_count] = {"ignore",    "trigger", "one_way",   "dynamic", "solid",
                                                    "undecided", "none",    "kinematic", "filled"};
    return names[static_cast<int>(role)];
}

Role Traits::role() const {
    const Role first = leading_role(*this).value_or(Role::none);
    return first == Role::ignored ? Role::none : first > Role::none ? Role::solid : first;
}

const std::string* Traits::rule() const {
    return rules[static_cast<std::size_t>(leading_role(*this).value_or(Role::none))];
}

Traits Traits::around(const Traits& inner) const {
    Traits both{inner.rules, static_cast<std::uint16_t>(refused_roles | inner.refused_roles),
                inner.layer >= 0 ? inner.layer : layer, values.around(inner.values),
                inner.material ? inner.material : material};
    for (std::size_t role = 0; role < role_count; ++role)
        if (!both.rules[role] && (inner.refused_roles >> role & 1) == 0) both.rules[role] = rules[role];
    return both;
}

Rules::Selector::Match Rules::Selector::match(const Labels& labels) const {
    const auto is = [&](std::string_view label) { return matches(pattern, label); };
    const auto answer = [](bool matched) { return matched ? Match::yes : Match::no; };
    if (!labels.material.empty()) return answer(field == Field::material && is(labels.material));
    switch (field) {
        case Field::layer: return answer(labels.is_layer && is(labels.name));
        case Field::name: return answer(!labels.is_layer && is(labels.name));
        case Field::type: return answer(!labels.type.empty() && is(labels.type));
        case Field::material: return Match::no;
        default: break;
    }
    if (labels.properties) {
        for (const Property& property : labels.properties->all) {
            if (!is(property.name)) continue;
            if (field == Field::value) {
                if (matches(value, spell(property.value))) return Match::yes;
            } else if (const auto truth = truth_of(property.value)) {
                if (*truth) return Match::yes;
                if (pattern.find('*') == std::string::npos) return Match::denied;
            }
        }
    }
    if (field != Field::any) return Match::no;
    // That a layer is called "Collisions" does not make its ladders solid: see NameMeaning.
    if (is_default && role == Role::solid && labels.is_layer) return Match::no;
    if (is_default && (labels.has_idle_name || (role == Role::solid && labels.is_node))) return answer(is(labels.type));
    return answer(is(labels.name) || is(labels.type) || std::any_of(labels.tags.begin(), labels.tags.end(), is));
}

Rules::Rules(const LevelOptions& options) : default_solids_(options.solid.empty()) {
    const auto add_or = [&](const Selectors& given, Role role, const Selectors& defaults) {
        add(given.empty() ? defaults : given, role, -1, given.empty());
    };
    add_or(options.ignore, Role::ignored, {});
    add_or(options.trigger, Role::trigger, {"trigger", "triggers", "sensor", "sensors"});
    add_or(options.one_way, Role::one_way, {"one_way"});
    add_or(options.dynamic, Role::dynamic, {"bodyType=dynamic"});
    add_or(options.solid, Role::solid,
           {"solid", "solids", "collider", "colliders", "collision", "collisions", "collides", "bodyType=static"});
    add_or(options.kinematic, Role::kinematic, {"bodyType=kinematic"});
    add_or(options.filled, Role::filled, {});
    for (std::size_t i = 0; i < options.layers.size(); ++i)
        add(options.layers[i].members, Role::none, static_cast<int>(i), false);
}

void Rules::add(const Selectors& texts, Role role, int layer, bool is_default) {
    using Field = Selector::Field;
    constexpr std::pair<std::string_view, Field> prefixes[] = {{"layer:", Field::layer},
                                                               {"name:", Field::name},
                                                               {"class:", Field::type},
                                                               {"type:", Field::type},
                                                               {"material:", Field::material}};
    for (std::string_view text : texts) {
        Selector selector{.text = std::string(text), .role = role, .layer = layer, .is_default = is_default};
        selector.optional = is_default || text.ends_with('?');
        if (text.ends_with('?')) text.remove_suffix(1);
        for (const auto& [prefix, field] : prefixes) {
            if (selector.field != Field::any || !text.starts_with(prefix)) continue;
            selector.field = field;
            text.remove_prefix(prefix.size());
        }
        if (const std::size_t sign = text.find('='); selector.field == Field::any && sign != std::string_view::npos) {
            selector.field = Field::value;
            selector.value = plain(text.substr(sign + 1));
            text = text.substr(0, sign);
        }
        selector.pattern = plain(text);
        if (selector.pattern.empty())
            throw InputError(fmt::format("{}: the selector {} names nothing", selector.option(), quote(selector.text)));
        selectors_.push_back(std::move(selector));
    }
}

Traits Rules::judge(const Labels& labels) {
    Traits traits;
    bool all_used = true;
    for (Selector& selector : selectors_) {
        const Selector::Match match = selector.match(labels);
        selector.used |= match != Selector::Match::no;
        all_used &= selector.used || selector.optional;
        if (match == Selector::Match::no) continue;
        if (selector.layer >= 0) {
            if (match == Selector::Match::yes && traits.layer < 0) traits.layer = selector.layer;
        } else if (match == Selector::Match::denied) {
            traits.refused_roles |= bit(selector.role);
            traits.take_back(selector.role);
            if (selector.role == Role::solid) give(traits, Role::none, quote(selector.text) + " is false");
        } else {
            give(traits, selector.role,
                 (selector.is_default ? "it is marked " : "the option names ") + quote(selector.text));
        }
    }
    if (!all_used) remember(labels);

    std::string_view material = labels.is_layer ? std::string_view() : labels.type;
    if (labels.properties) {
        traits.values = body_values_of(*labels.properties);
        material = labels.properties->text("material", material);
    }
    if (!material.empty()) traits.material = kept(material);
    return traits;
}

void Rules::give(Traits& traits, Role role, std::string_view reason) {
    if (!traits.has(role) && (traits.refused_roles & bit(role)) == 0)
        traits.rules[static_cast<std::size_t>(role)] = kept(reason);
}

Traits Rules::as_collider(const Traits& traits) {
    Traits mark = judge({.tags = {collider_tag}});
    if (default_solids_) mark.take_back(Role::solid);  // what a format's colliders mean is for its reader to say
    return mark.around(traits);
}

bool Rules::marks_solidity(const Labels& labels) const {
    return std::any_of(selectors_.begin(), selectors_.end(), [&](const Selector& selector) {
        return selector.role == Role::solid && selector.match(labels) != Selector::Match::no;
    });
}

// For suggestions, should a selector match nothing.
void Rules::remember(const Labels& labels) {
    constexpr std::size_t most_words = 1000, longest_word = 60;
    const auto note = [&](std::string_view word) {
        if (!word.empty() && word.size() <= longest_word && seen_.size() < most_words) seen_.emplace(word);
    };
    note(labels.name);
    note(labels.type);
    for (const std::string_view tag : labels.tags) note(tag);
    if (!labels.material.empty()) note("material:" + std::string(labels.material));
    if (!labels.properties) return;
    for (const Property& property : labels.properties->all)
        note(truth_of(property.value) ? property.name : property.name + '=' + spell(property.value));
}

std::string Rules::unmatched() const {
    for (const Selector& selector : selectors_) {
        if (selector.used || selector.optional) continue;
        const std::vector<std::string_view> known(seen_.begin(), seen_.end());
        return fmt::format("{}: {}", selector.option(),
                           unknown_name("layer, name, class or property", selector.text, known));
    }
    return {};
}

}  // namespace graze::io
