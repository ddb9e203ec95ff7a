#pragma once

#include <map>
#include <tuple>

#include "io/map/plan.hpp"

namespace graze::io {

/// Sorts the parts of one layer or object into bodies: those that behave alike go together. Triggers are also told
/// apart by material, so that an event says whether it was the spikes or the ladder.
class Sorting {
public:
    struct Group {
        Role role;
        Traits traits;
    };

    Sorting(const Drawing& drawing, bool is_tiles) : drawing_(drawing), is_tiles_(is_tiles) {}

    /// A place in `groups`, or none if such a part is no body.
    std::optional<std::size_t> group_of(const Traits& traits);
    /// Whether such a part is a body, and no different from the drawing as a whole.
    bool is_plain(const Traits& traits) const;
    /// The drawing's name for the plain group; for others, with what sets them apart.
    std::string name_of(const Group& group) const;

    std::vector<Group> groups;

private:
    using Key = std::tuple<Role, bool, int, BodyValues, std::string_view>;

    Role role_of(const Traits& traits) const;
    Role plain_role() const;
    Key key_of(Role role, const Traits& traits) const;

    const Drawing& drawing_;
    bool is_tiles_;
    std::map<Key, std::size_t> places_;
};

}  // namespace graze::io
