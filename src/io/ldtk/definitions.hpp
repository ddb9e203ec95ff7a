// What an LDtk project defines for all its levels, as far as collision needs it.
#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "io/text/json.hpp"

namespace graze::io::ldtk {

/// Its texts point into the project's document.
class Definitions {
public:
    /// The name of an IntGrid value or of a tile, if it has one, and other words that it answers to.
    struct Words {
        std::string_view name;
        std::vector<std::string_view> tags;
    };

    Definitions() = default;
    explicit Definitions(const Json& project);

    Words value(int layer_uid, int value) const;
    Words tile(int tileset_uid, int tile_id) const;
    bool is_ellipse(int entity_uid) const { return ellipses_.contains(entity_uid); }

private:
    std::map<std::pair<int, int>, Words> values_, tiles_;
    std::set<int> ellipses_;
};

/// A member that may be left out or null.
std::string_view text_of(const Json& object, std::string_view key);
int integer_of(const Json& object, std::string_view key, int fallback = 0);

}  // namespace graze::io::ldtk
