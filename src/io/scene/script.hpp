// The bodies of a scene and what happens to them. These are not public, so that the format can grow.
#pragma once

#include <functional>
#include <map>

#include "graze/io/scene.hpp"

namespace graze::io {

/// A body of a scene.
template <int D>
struct SceneBody {
    std::string name;
    BodyDef<D> def;  ///< Without its name. Its `user` is its place in Script::bodies.
    /// By id, if the shape came from a model file or the level.
    std::shared_ptr<const std::vector<std::string>> material_names;
};

/// An entry of a script. It refers to bodies by their place in Script::bodies.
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
    /// A Filter, with bodies by their place.
    struct Search {
        Layers layers = all_layers;
        bool triggers = false, skip_back_faces = false, skip_inside = false;
        std::vector<std::size_t> ignore;
    };
    /// These three ask the world, for the output to report.
    struct Raycast {
        Ray<D> ray;
        Search search;
    };
    struct Sweep {
        Placed<D> shape;
        Move<D> move;
        Search search;
    };
    struct Overlap {
        Placed<D> shape;
        float margin = 0;
        Search search;
    };

    int step = 1;  ///< It acts just before this step. Steps count from 1.
    std::variant<Add, Remove, Set, Raycast, Sweep, Overlap> action;
    std::string note;
};

template <int D>
struct Script {
    std::vector<std::string> layers = {"default"};  ///< By Layer::index.
    std::vector<std::pair<Layer, Layer>> ignored_layers;
    std::map<std::uint32_t, MaterialDef> materials;
    std::vector<SceneBody<D>> bodies;  ///< The level's, the others that are there from the start, then those of cues.
    std::size_t first_bodies = 0;      ///< How many are there from the start.
    std::vector<Cue<D>> cues;          ///< In order of step.
};

/// An empty one for a scene that was not read from a file.
template <int D>
const Script<D>& script_of(const Scene<D>& scene) {
    static const Script<D> empty;
    return scene.script ? *scene.script : empty;
}

}  // namespace graze::io
