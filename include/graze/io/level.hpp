// Levels from Tiled, LDtk and model files. docs/levels.md says what becomes of each.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "graze/io/loaded.hpp"
#include "graze/level.hpp"

namespace graze::io {

/// Picks things in a level. "ladder" matches a name, a class, a tag or a property that is true, of the thing or of a
/// layer that holds it; "layer:", "name:", "class:" or "material:" in front narrows that down; "kind=ice" matches a
/// property's value. `*` stands for any text, and case, spaces, `-` and `_` do not count. One that matches nothing is
/// an error, unless it ends in `?`.
using Selectors = std::vector<std::string>;

/// What in a file becomes which kind of body.
struct LevelOptions {
    /// Puts what `members` picks on the collision layer of this name.
    struct LayerRule {
        std::string layer{};
        Selectors members{};
    };

    // A thing is the first of these that it matches, and no body if it matches none. An empty list keeps its default.
    Selectors ignore{};
    Selectors trigger{};  ///< "trigger", "sensor"
    Selectors one_way{};  ///< "one_way"
    Selectors dynamic{};  ///< "bodyType=dynamic"
    /// By default what the file says: by a collision layer, by marks or by colliders of its own. One that leaves it
    /// open is refused, with a list of what to choose from.
    Selectors solid{};

    // These two go with any of the above, and alone they make a thing solid.
    Selectors kinematic{};  ///< What the game will move, such as a lift: "bodyType=kinematic"
    Selectors filled{};     ///< Closed meshes whose inside counts, so that `raycast_all` tells their thickness.

    std::vector<LayerRule> layers{};  ///< Collision layers. The rule that matches the innermost thing counts.
    std::string level{};              ///< One level or world of an LDtk project, or one map of a Tiled world.
    float scale = 1;                  ///< Multiplies every length.
    float weld = 1;  ///< Corners of tiles' shapes that miss an edge or each other by fewer pixels are made to meet.
    std::uint64_t max_bytes = std::uint64_t{2} << 30;  ///< Refuses a level that would unpack to about this size.
    FileReader reader{};
    FolderLister lister{};
    std::filesystem::path project{};  ///< The Tiled project that gives classes their defaults, if not the nearest one.
    /// For tools: a file that leaves open what is solid is read all the same. See `undecided_layer`.
    bool allow_undecided = false;
};

/// Reads a Tiled map (TMX or JSON) or world, an LDtk project or level, or a model, with the files that it names.
Loaded<AnyLevel> read_level(const std::filesystem::path& file, const LevelOptions& options = {});

/// The same, for a game that knows its dimension: `read_level<2>("cave.tmx")`.
template <int D>
Loaded<Level<D>> read_level(const std::filesystem::path& file, const LevelOptions& options = {});

}  // namespace graze::io
