// Which things in a level become which bodies.
#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "graze/io/level.hpp"
#include "io/level/body_values.hpp"

namespace graze::io {

/// In order of precedence. The last two are never a thing's one role: they modify it.
enum class Role : std::uint8_t { ignored, trigger, one_way, dynamic, solid, undecided, none, kinematic, filled };
inline constexpr std::size_t role_count = 9;
/// The option that gives it, where there is one.
std::string_view name_of(Role role);

/// The tag of what the format itself marks as a collider.
inline constexpr std::string_view collider_tag = "collider";

/// What a selector can see of one thing.
struct Labels {
    std::string_view name{}, type{};
    std::vector<std::string_view> tags{};
    const Properties* properties = nullptr;
    std::string_view material{};  ///< Of a model. It is judged on its own, with no other label.
    bool is_layer = false, is_node = false;
    bool has_idle_name = false;  ///< Only the options' selectors look at it, as the file declares what collides.
};

/// What the rules, and its own properties, say of a thing.
struct Traits {
    std::array<const std::string*, role_count> rules{};  ///< For each Role that it has, the reason, in words.
    std::uint16_t refused_roles = 0;                     ///< A bit for each Role.
    int layer = -1;                                      ///< In LevelOptions::layers.
    BodyValues values{};
    const std::string* material = nullptr;  ///< Like the reasons, it lives as long as the rules.

    bool has(Role role) const { return rules[static_cast<std::size_t>(role)] != nullptr; }
    void take_back(Role role) { rules[static_cast<std::size_t>(role)] = nullptr; }
    /// What it becomes: Role::none for no body.
    Role role() const;
    /// Why; null if nothing has said yet.
    const std::string* rule() const;
    /// The traits of something inside this.
    Traits around(const Traits& inner) const;
};

class Rules {
public:
    /// Throws an InputError if a selector is not well formed.
    explicit Rules(const LevelOptions& options);

    Traits judge(const Labels& labels);

    /// Gives a role for a reason of the format's own, unless a property has refused it.
    void give(Traits& traits, Role role, std::string_view reason);
    /// The traits with what the selectors make of the tag "collider", which counts for less than anything in them.
    Traits as_collider(const Traits& traits);

    /// Whether the file is to say what is solid, as the options do not.
    bool leaves_solids_to_file() const { return default_solids_; }
    /// Whether the labels say, either way, if their thing is solid.
    bool marks_solidity(const Labels& labels) const;

    /// A copy that lives as long as the rules.
    const std::string* kept(std::string_view text) { return &*texts_.emplace(text).first; }

    /// What is wrong with the first selector that has matched nothing, or no text.
    std::string unmatched() const;

private:
    struct Selector {
        enum class Field : std::uint8_t { any, layer, name, type, material, value };
        enum class Match : std::uint8_t { no, yes, denied };

        std::string text{}, pattern{}, value{};
        Field field = Field::any;
        Role role = Role::none;
        int layer = -1;  ///< If it gives a collision layer, and no role.
        bool is_default = false, optional = false, used = false;

        Match match(const Labels& labels) const;
        std::string_view option() const { return layer < 0 ? name_of(role) : "layers"; }
    };

    void add(const Selectors& texts, Role role, int layer, bool is_default);
    void remember(const Labels& labels);

    std::vector<Selector> selectors_;
    bool default_solids_;
    std::set<std::string, std::less<>> texts_, seen_;
};

}  // namespace graze::io
