#include "graze/io/model.hpp"

#include "io/model/model_file.hpp"
#include "io/model/welder.hpp"
#include "io/text/sources.hpp"

namespace graze::io {

Loaded<Model> read_model(const std::filesystem::path& file, const FileReader& reader) try {
    const std::string name = to_text(file);
    Budget budget(name, LevelOptions{}.max_bytes);
    ImportedModel imported = import_model(file, read_bytes(file, reader), reader, budget);
    for (const ImportedModel::Node& node : imported.nodes)
        for (const std::uint32_t mesh : node.meshes)
            budget.spend(imported.meshes[mesh].triangles.size(), Budget::per_triangle);

    Welder welder(name);
    for (const ImportedModel::Node& node : imported.nodes)
        for (const std::uint32_t mesh : node.meshes) welder.add(imported.meshes[mesh], node.to_model);
    if (welder.model.triangles.empty())
        return Failure{name + ": the model has no triangles, only colliders: read it as a level"};
    welder.model.material_names = std::move(imported.material_names);
    return std::move(welder.model);
} catch (const InputError& error) {
    return Failure{error.what()};
}

}  // namespace graze::io
