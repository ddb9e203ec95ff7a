// Scenes: a world, its bodies and a script, read from JSON. docs/command.md has the format.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "graze/io/loaded.hpp"
#include "graze/level.hpp"

namespace graze::io {

/// A body of a scene.
template <int D>
struct SceneBody {
    std::string name;
    BodyDef<D> def;  ///< Without its name. Its `user` is its place in Scene::bodies.
    /// By id, if the shape came from a model file or the level.
    std::shared_ptr<const std::vector<std::string>> material_names;
};

/// An entry of a script. It refers to bodies by their place in Scene::bodies.
template <int D>
struct Cue {
    /// Adds the body to the world.
    struct Add {
        std::size_t body = 0;
    };
    /// Takes it out.
    struct Remove {
        std::size_t body = 0;
    };
    /// Changes it.
    struct Set {
        /// One change, such as a new velocity.
        using Change = std::function<Result<>(World<D>&, Body)>;
        std::size_t body = 0;
        std::vector<Change> changes;
    };
    /// Casts a ray, for the output to report.
    struct Raycast {
        Ray<D> ray;
        Layers layers = all_layers;
        bool triggers = false;
        std::vector<std::size_t> ignore;
    };

    int step = 1;  ///< It acts just before this step. Steps count from 1.
    std::variant<Add, Remove, Set, Raycast> action;
    std::string note;
};

/// All that a scene file says. Playback runs it.
template <int D>
struct Scene {
    WorldDef<D> world;
    float dt = 1.0f / 60;
    int steps = 60;
    std::vector<std::string> layers = {"default"};  ///< By Layer::index.
    std::vector<std::pair<Layer, Layer>> ignored_layers;
    std::vector<SceneBody<D>> bodies;  ///< Those that are there from the start, then those that the script adds.
    std::size_t first_bodies = 0;      ///< How many are there from the start.
    std::vector<Cue<D>> script;        ///< In order of step.
    Level<D> level;                    ///< What the key `level` named. Its bodies are the first of `bodies`.
};
using Scene2 = Scene<2>;
using Scene3 = Scene<3>;
/// A scene of either dimension.
using AnyScene = std::variant<Scene2, Scene3>;

/// Reads a scene and checks all of it, script included: a world will refuse nothing in a scene that this returns.
Loaded<AnyScene> read_scene(const std::filesystem::path& file);

/// The same from a stream. Messages call it `name`, and the files that it names are looked for in `folder`.
Loaded<AnyScene> read_scene(std::istream& in, std::string_view name, const std::filesystem::path& folder = {},
                            const FileReader& reader = {});

}  // namespace graze::io
