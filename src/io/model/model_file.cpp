#include "io/model/model_file.hpp"

#include "io/gltf/gltf.hpp"
#include "io/import/assimp.hpp"
#include "io/import/obj.hpp"
#include "io/text/text.hpp"

namespace graze::io {

ImportedModel import_model(const std::filesystem::path& file, std::string bytes, const FileReader& reader,
                           Budget& budget) {
    const std::string name = to_text(file), extension = extension_of(file);
    if (bytes.empty()) throw InputError(name + ": the file is empty");
    std::optional<ImportedModel> model;
    if (extension == ".gltf" || extension == ".glb" || bytes.starts_with("glTF"))
        model = import_gltf(file, bytes, reader, budget);
    if (!model)
        model = extension == ".obj" ? import_obj(std::move(bytes), name, budget)
                                    : import_with_assimp(file, std::move(bytes), reader, budget);
    if (std::all_of(model->nodes.begin(), model->nodes.end(),
                    [](const ImportedModel::Node& node) { return node.meshes.empty() && node.colliders.empty(); }))
        throw InputError(name + ": the model has no triangles and no colliders");
    return std::move(*model);
}

}  // namespace graze::io
