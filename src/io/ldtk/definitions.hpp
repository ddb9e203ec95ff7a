// What an LDtk project defines for all its levels, as far as collision needs it.
#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "io/level/draft.hpp"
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

    struct Layer {
        bool has_parallax = false;
        DVec2 tile_pivot{};  ///< Where a tile of another size than a cell is fixed to it, from 0 to 1.
    };
    struct Tileset {
        int tile_size = 0;  ///< 0 if it is not known.
        std::map<int, Words> tiles;
    };

    const Layer& layer(int uid) const;
    const Tileset& tileset(int uid) const;
    Words value(int layer_uid, int value) const;
    Words tile(int tileset_uid, int tile_id) const;
    bool is_ellipse(int entity_uid) const { return ellipses_.contains(entity_uid); }

private:
    std::map<int, Layer> layers_;
    std::map<int, Tileset> tilesets_;
    std::map<std::pair<int, int>, Words> values_;
    std::set<int> ellipses_;
};

/// A member that may be left out or null.
std::string_view text_of(const Json& object, std::string_view key);
int integer_of(const Json& object, std::string_view key, int fallback = 0);
DVec2 pair_of(const Json& object, std::string_view x, std::string_view y);
/// A list [x, y], in pixels.
DVec2 read_pair(const Json& json);

}  // namespace graze::io::ldtk
