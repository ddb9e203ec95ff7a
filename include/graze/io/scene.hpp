// Scenes: a world, its bodies and a script, read from JSON. docs/command.md has the format.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <memory>
#include <string_view>
#include <variant>

#include "graze/io/loaded.hpp"
#include "graze/level.hpp"

namespace graze::io {

/** @cond */
template <int D>
struct Script;
/** @endcond */

/// All that a scene file says. Playback runs it.
template <int D>
struct Scene {
    WorldDef<D> world;
    float dt = 1.0f / 60;
    int steps = 60;
    Level<D> level;                           ///< What the key `level` named.
    std::shared_ptr<const Script<D>> script;  ///< The layers, the bodies and what happens to them. It is opaque.
};
using Scene2 = Scene<2>;
using Scene3 = Scene<3>;
/// A scene of either dimension.
using AnyScene = std::variant<Scene2, Scene3>;

/// What a scene's level is read with, beside the rules that the scene gives. Both are as in LevelOptions.
struct SceneOptions {
    FolderLister lister{};
    bool allow_undecided = false;
};

/// Reads a scene and checks all of it, script included: a world will refuse nothing in a scene that this returns.
Loaded<AnyScene> read_scene(const std::filesystem::path& file, const SceneOptions& options = {});

/// The same from a stream. Messages call it `name`, and the files that it names are looked for in `folder`.
Loaded<AnyScene> read_scene(std::istream& in, std::string_view name, const std::filesystem::path& folder = {},
                            const FileReader& reader = {}, const SceneOptions& options = {});

}  // namespace graze::io
