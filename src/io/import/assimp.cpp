// The only file that sees Assimp.
#include "io/import/assimp.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <assimp/Importer.hpp>
#include <cstring>

#include "io/import/faces.hpp"
#include "io/text/sources.hpp"

namespace graze::io {
namespace {

/// Assimp takes only a binary STL file of just the size that its header gives, and only text in lower case.
std::string plain_stl(std::string bytes, std::string_view name) {
    constexpr std::size_t count_at = 80, header = 84, per_triangle = 50;
    const std::uint64_t count = bytes.size() < header ? 0 : word_at(bytes, count_at);  // in text, far too many
    if (count > 0 && header + count * per_triangle <= bytes.size())
        return bytes.substr(0, static_cast<std::size_t>(header + count * per_triangle));
    if (!bytes.starts_with('\xFF') && !bytes.starts_with('\xFE') && bytes.find('\0') != std::string::npos)
        throw InputError(fmt::format("{}: the file is shorter than its {} triangles need", name, count));

    const std::string text = decode_text(std::move(bytes), name);
    std::string lower = ascii_lower(text);
    for (std::size_t at = lower.find("solid"); at != std::string::npos; at = lower.find("solid", at)) {
        const std::size_t start = at + std::strlen("solid");
        at = std::min(lower.find('\n', at), lower.size());
        lower.replace(start, at - start, text, start, at - start);  // the name keeps its case
    }
    return lower;
}

/// Gives Assimp the model from memory, and the files that it names through read_bytes.
class ModelFiles : public Assimp::IOSystem {
public:
    ModelFiles(const std::string& name, std::string bytes, const FileReader& reader) : reader_(reader) {
        files_.emplace(name, std::move(bytes));
    }

    bool Exists(const char* name) const override { return find(name) != nullptr; }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const std::string* bytes = find(name);
        if (!bytes) return nullptr;
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size());
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    const std::string* find(const std::string& name) const try {
        auto file = files_.find(name);
        if (file == files_.end()) {
            std::string bytes = read_bytes(to_path(name), reader_);
            named_bytes_ += bytes.size();
            if (named_bytes_ > max_file_bytes) return nullptr;
            file = files_.emplace(name, std::move(bytes)).first;
        }
        return &file->second;
    } catch (const InputError&) {
        return nullptr;  // Assimp tries other spellings, and says so if it cannot do without the file
    }

    const FileReader& reader_;
    mutable std::map<std::string, std::string> files_;
    mutable std::uint64_t named_bytes_ = 0;
};

Affine<3> affine_of(const aiMatrix4x4& m) {
    return {{m.a4, m.b4, m.c4}, {{{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}}}};
}

std::optional<Property::Value> value_of(const aiMetadataEntry& entry) {
    if (!entry.mData) return std::nullopt;
    switch (entry.mType) {
        case AI_BOOL: return *static_cast<const bool*>(entry.mData);
        case AI_INT32: return static_cast<double>(*static_cast<const std::int32_t*>(entry.mData));
        case AI_UINT64: return static_cast<double>(*static_cast<const std::uint64_t*>(entry.mData));
        case AI_FLOAT: return static_cast<double>(*static_cast<const float*>(entry.mData));
        case AI_DOUBLE: return *static_cast<const double*>(entry.mData);
        case AI_AISTRING: return std::string(static_cast<const aiString*>(entry.mData)->C_Str());
        default: return std::nullopt;
    }
}

Properties properties_of(const aiMetadata* metadata) {
    constexpr std::string_view of_fbx_itself[] = {"UserProperties", "IsNull",         "DefaultAttributeIndex",
                                                  "InheritType",    "RotationActive", "RotationOrder",
                                                  "MaxHandle",      "currentUVSet"};
    Properties properties;
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; ++i) {
        const std::string name = metadata->mKeys[i].C_Str();
        if (std::count(std::begin(of_fbx_itself), std::end(of_fbx_itself), name) > 0) continue;
        if (auto value = value_of(metadata->mValues[i])) properties.all.push_back({name, std::move(*value)});
    }
    settle(properties);
    return properties;
}

class SceneCopier {
public:
    SceneCopier(std::string_view name, Budget& budget) : name_(name), budget_(budget) {}

    ImportedModel copy(const aiScene& scene) {
        for (unsigned i = 0; i < scene.mNumMaterials; ++i)
            model_.material_names.emplace_back(scene.mMaterials[i]->GetName().C_Str());
        for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) copy_mesh(mesh);
        std::vector<std::pair<const aiNode*, std::uint32_t>> pending;
        if (scene.mRootNode) pending.emplace_back(scene.mRootNode, no_object);
        while (!pending.empty()) {
            const auto [node, parent] = pending.back();
            pending.pop_back();
            const auto index = static_cast<std::uint32_t>(model_.nodes.size());
            copy_node(*node, parent);
            for (unsigned i = node->mNumChildren; i-- > 0;) pending.emplace_back(node->mChildren[i], index);
        }
        copy_axes(properties_of(scene.mMetaData));
        return std::move(model_);
    }

private:
    [[noreturn]] void fail(std::string_view cause) const { throw InputError(fmt::format("{}: {}", name_, cause)); }

    // Assimp's own validation would also refuse a file for what collision never uses, such as one empty mesh.
    void copy_mesh(const aiMesh* source) {
        constexpr std::string_view unsound = "a face of the model has an index out of range";
        if (!source || (source->mNumFaces > 0 && (!source->mFaces || !source->mVertices))) fail(unsound);
        ImportedModel::Mesh& mesh = model_.meshes.emplace_back();
        if (source->mNumFaces == 0) return;
        mesh.material = source->mMaterialIndex;
        mesh.vertices.reserve(source->mNumVertices);
        for (const aiVector3D& v : std::span(source->mVertices, source->mNumVertices))
            mesh.vertices.emplace_back(v.x, v.y, v.z);
        for (const aiFace& face : std::span(source->mFaces, source->mNumFaces)) {
            const std::span<const unsigned> corners(face.mIndices, face.mNumIndices);
            for (const unsigned index : corners)
                if (index >= source->mNumVertices) fail(unsound);
            add_face(corners, mesh.vertices, mesh.triangles);
        }
    }

    void copy_node(const aiNode& source, std::uint32_t parent) {
        budget_.spend(Budget::per_object);
        ImportedModel::Node node{source.mName.C_Str(), parent, affine_of(source.mTransformation)};
        if (parent != no_object) node.to_model = model_.nodes[parent].to_model.to_world(node.to_model);
        for (const unsigned mesh : std::span(source.mMeshes, source.mNumMeshes)) {
            if (mesh >= model_.meshes.size()) fail("a node of the model names a mesh that is not there");
            if (!model_.meshes[mesh].triangles.empty()) node.meshes.push_back(mesh);
        }
        node.properties = properties_of(source.mMetaData);
        const bool is_holder = parent == no_object && (node.name == "ROOT" || node.name == "RootNode" ||
                                                       name_.ends_with(node.name) || node.name.starts_with('<'));
        node.is_made_up = node.meshes.empty() && (is_holder || node.name.find("$AssimpFbx$") != std::string::npos);
        model_.nodes.push_back(std::move(node));
    }

    // FBX says which axis is up, and how many centimetres make a unit.
    void copy_axes(const Properties& settings) {
        const double axis = settings.number("UpAxis", 1), centimetres = settings.number("UnitScaleFactor", 100);
        if (axis == 0 || axis == 1 || axis == 2) {
            model_.up = {};
            model_.up[static_cast<int>(axis)] = settings.number("UpAxisSign", 1) < 0 ? -1 : 1;
        }
        if (centimetres > 1e-6 && centimetres < 1e9) model_.unit = static_cast<float>(100 / centimetres);
    }

    std::string_view name_;
    Budget& budget_;
    ImportedModel model_;
};

}  // namespace

ImportedModel import_with_assimp(const std::filesystem::path& file, std::string bytes, const FileReader& reader,
                                 Budget& budget) {
    const std::string name = to_text(file);
    if (extension_of(file) == ".stl") bytes = plain_stl(std::move(bytes), name);
    const bool is_old_glb = bytes.starts_with("glTF\x01");

    Assimp::Importer importer;
    importer.SetIOHandler(new ModelFiles(name, std::move(bytes), reader));  // which the importer deletes
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    importer.SetPropertyBool("AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION", true);  // newer versions would turn the model
    const aiScene* scene = importer.ReadFile(name, 0);
    if (!scene && is_old_glb) throw InputError(name + ": this is binary glTF 1; export it as glTF 2");
    if (!scene) throw InputError(fmt::format("{}: cannot read the model: {}", name, importer.GetErrorString()));
    return SceneCopier(name, budget).copy(*scene);
}

}  // namespace graze::io
