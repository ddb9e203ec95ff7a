// The files that a scene or a run of queries names. Each is read once.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <utility>

#include "graze/io/level.hpp"
#include "graze/io/model.hpp"
#include "graze/io/scene.hpp"
#include "io/text/json.hpp"

namespace graze::io {

class MapFile;

/// `name` is always the JSON string that names the file, and takes the blame if it cannot be read.
class Files {
public:
    /// Names are relative to `folder`.
    explicit Files(std::filesystem::path folder, FileReader reader = {}, SceneOptions options = {})
        : folder_(std::move(folder)), reader_(std::move(reader)), options_(std::move(options)) {}

    const Model& model(const Json& name);
    /// All who name one file share one mesh, and so one tree.
    const Shape3& mesh(const Json& name, bool solid);
    const Shape3& hull(const Json& name, float radius);
    /// The shape of type `tiles` that `json` describes, which has a `file`.
    const Shape2& tile_layer(const Json& json);
    /// The value of a scene's key `level`.
    AnyLevel level(const Json& json);

private:
    /// The same path for every spelling of one file.
    const std::filesystem::path& identify(const Json& name);

    std::filesystem::path folder_;
    FileReader reader_;
    SceneOptions options_;
    std::map<std::string, std::filesystem::path> identities_;  ///< Saves asking the file system on every query.
    std::map<std::filesystem::path, Loaded<Model>> models_;
    std::map<std::pair<const Model*, bool>, Shape3> meshes_;
    std::map<std::pair<const Model*, float>, Shape3> hulls_;
    std::map<std::pair<std::filesystem::path, std::string>, Loaded<std::shared_ptr<MapFile>>> maps_;  ///< By level too.
};

}  // namespace graze::io
