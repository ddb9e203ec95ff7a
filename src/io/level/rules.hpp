// Which things in a level become which bodies.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "graze/io/level.hpp"
#include "io/level/body_values.hpp"

namespace graze::io {

/// In order of precedence. The last two are never a thing's one role: they modify it.
enum class Role : std::uint8_t { ignored, trigger, one_way, dynamic, solid, none, kinematic, filled };
/// The option that gives it. Role::none is that of the selectors in `layers`.
std::string_view name_of(Role role);

/// The tag of what the format itself marks as a collider.
inline constexpr std::string_view collider_tag = "collider";

/// What a selector can see of one thing.
struct Labels {
    std::string_view name{}, type{};
    std::vector<std::string_view> tags{};
    const Properties* properties = nullptr;
    std::string_view material{};  ///< Of a model. It is judged on its own, with no other label.
    bool is_layer = false;
};

/// What the rules, and its own properties, say of a thing.
struct Traits {
    std::uint8_t roles = 0, refused_roles = 0;  ///< A bit for each Role.
    int layer = -1;                             ///< In LevelOptions::layers.
    BodyValues values{};
    const std::string* material = nullptr;  ///< It lives as long as the rules.

    bool has(Role role) const;
    /// The traits of something inside this.
    Traits around(const Traits& inner) const;
};

class Rules {
public:
    /// Throws an InputError if a selector is not well formed.
    explicit Rules(const LevelOptions& options);

    Traits judge(const Labels& labels);

    /// Ask once everything has been judged. `solid_by_default` counts if nothing says what is solid.
    Role role_of(const Traits& traits, bool solid_by_default) const;
    /// The traits with the tag "collider" added, for a mark that says nothing about what is not marked.
    Traits as_collider(const Traits& traits);

    /// What is wrong with the first selector that has matched nothing, or no text.
    std::string unmatched() const;

private:
    struct Selector {
        enum class Field : std::uint8_t { any, layer, name, type, material, value };
        enum class Match : std::uint8_t { no, yes, denied };

        std::string text{}, pattern{}, value{};
        Field field = Field::any;
        Role role = Role::none;
        int layer = -1;
        bool optional = false, used = false;

        Match match(const Labels& labels) const;
    };

    void add(const Selectors& texts, Role role, int layer, bool optional);
    void remember(const Labels& labels);

    std::vector<Selector> selectors_;
    bool default_solids_, found_solids_ = false;
    std::set<std::string, std::less<>> materials_, seen_;
};

}  // namespace graze::io
