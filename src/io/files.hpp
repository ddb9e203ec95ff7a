// The files that a scene or a run of queries names. Each is read once.
#pragma once

#include <filesystem>
#include <map>
#include <utility>

#include "graze/io/model.hpp"
#include "io/json.hpp"

namespace graze::io {

class Files {
public:
    /// Names are relative to `folder`.
    explicit Files(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// `name` is the JSON string that names the file, and takes the blame if it cannot be read.
    const Model& model(const Json& name);
    /// All who name one file share one mesh, and so one tree.
    const Shape3& mesh(const Json& name, bool solid);

private:
    std::filesystem::path locate(const Json& name) const;
    const Loaded<Model>& load(const std::filesystem::path& file);

    std::filesystem::path folder_;
    std::map<std::filesystem::path, Loaded<Model>> models_;
    std::map<std::string, const Loaded<Model>*> by_spelling_;  ///< Saves asking the file system on every query.
    std::map<std::pair<const Model*, bool>, Shape3> meshes_;
};

}  // namespace graze::io
