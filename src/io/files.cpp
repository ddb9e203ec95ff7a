#include "io/files.hpp"

#include <algorithm>

namespace graze::io {

std::filesystem::path Files::locate(const Json& name) const {
    std::string text = name.string();
    if (text.empty() || text.find('\0') != std::string::npos) name.fail_expecting("the name of a file");
    std::error_code unknown;
    if (!std::filesystem::exists(folder_ / to_path(text), unknown))
        std::replace(text.begin(), text.end(), '\\', '/');  // written on Windows
    return folder_ / to_path(text);
}

const Loaded<Model>& Files::load(const std::filesystem::path& file) {
    std::error_code unresolved;
    std::filesystem::path identity = std::filesystem::weakly_canonical(file, unresolved);
    if (unresolved) identity = file;

    auto entry = models_.find(identity);
    if (entry == models_.end()) entry = models_.emplace(identity, read_model(file)).first;
    return entry->second;
}

const Model& Files::model(const Json& name) {
    const Loaded<Model>*& model = by_spelling_[name.string()];
    if (!model) model = &load(locate(name));
    if (!*model) name.fail(model->error());
    return **model;
}

const Shape3& Files::mesh(const Json& name, bool solid) {
    const Model& source = model(name);
    const auto [entry, is_new] = meshes_.try_emplace({&source, solid});
    if (is_new) entry->second = source.shape(solid);
    return entry->second;
}

}  // namespace graze::io
