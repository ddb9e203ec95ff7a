#include "graze/io/model.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <bit>
#include <cmath>
#include <unordered_map>

#include "io/text.hpp"

namespace graze::io {
namespace {

constexpr std::size_t max_triangles = 50'000'000;  // a small file can hold many instances of one mesh

/// An OBJ file without what Assimp trips over: it skips a first line behind a byte-order mark and any indented line,
/// and numbers materials differently when their library is there.
std::string plain_obj(std::istream& in, std::string_view name) {
    const std::string text = read_text(in, name);
    std::string plain;
    for (std::string_view rest = text; !rest.empty();) {
        std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(line.size() + 1);
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        line = line.substr(0, line.find(" #"));
        if (!line.starts_with("mtllib")) plain.append(line) += '\n';
    }
    return plain;
}

/// Assimp's own validation would also refuse a file for what collision never uses, such as one empty mesh.
bool has_sound_faces(const aiScene& scene) {
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        if (!mesh || (mesh->mNumFaces > 0 && (!mesh->mFaces || !mesh->mVertices))) return false;
        for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces))
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices))
                if (index >= mesh->mNumVertices) return false;
    }
    return true;
}

/// A node's transform, in doubles: long chains of them lose too much in floats.
struct Transform {
    double m[3][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};

    Transform then(const aiMatrix4x4& child) const {
        Transform product;
        for (int row = 0; row < 3; ++row)
            for (int column = 0; column < 4; ++column)
                product.m[row][column] = m[row][0] * child[0][column] + m[row][1] * child[1][column] +
                                         m[row][2] * child[2][column] + (column == 3 ? m[row][3] : 0);
        return product;
    }
    double coordinate(int axis, const aiVector3D& v) const {
        return m[axis][0] * v.x + m[axis][1] * v.y + m[axis][2] * v.z + m[axis][3];
    }
    bool mirrors() const {
        return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) - m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
                   m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]) <
               0;
    }
};

struct VertexHash {
    std::size_t operator()(Vec3 v) const {
        std::uint64_t hash = 0;
        for (int axis = 0; axis < 3; ++axis)
            hash = (hash ^ std::bit_cast<std::uint32_t>(v[axis] + 0.0f)) * 0x9E3779B97F4A7C15;  // -0 + 0 is 0
        return static_cast<std::size_t>(hash >> 16);
    }
};

class ModelBuilder {
public:
    explicit ModelBuilder(std::string_view name) : name_(name) {}

    Model build(const aiScene& scene) {
        std::vector<std::pair<const aiNode*, Transform>> pending;
        if (scene.mRootNode) pending.emplace_back(scene.mRootNode, Transform{});
        while (!pending.empty()) {
            const auto [node, parent] = pending.back();
            pending.pop_back();
            const Transform transform = parent.then(node->mTransformation);
            for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
                if (mesh >= scene.mNumMeshes) fail("a node of the model names a mesh that is not there");
                add(*scene.mMeshes[mesh], transform);
            }
            for (unsigned i = node->mNumChildren; i-- > 0;) pending.emplace_back(node->mChildren[i], transform);
        }
        if (model_.triangles.empty()) fail("the model has no triangles");
        for (unsigned i = 0; i < scene.mNumMaterials; ++i)
            model_.material_names.emplace_back(scene.mMaterials[i]->GetName().C_Str());
        return std::move(model_);
    }

private:
    [[noreturn]] void fail(std::string_view cause) const { throw InputError(fmt::format("{}: {}", name_, cause)); }

    void add(const aiMesh& mesh, const Transform& transform) {
        if (model_.triangles.size() + mesh.mNumFaces > max_triangles)
            fail(fmt::format("the model has more than {} triangles", max_triangles));
        const bool mirrored = transform.mirrors();
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices != 3) continue;  // a point or a line
            Triangle triangle;
            for (int corner = 0; corner < 3; ++corner)
                triangle[corner] = weld(mesh.mVertices[face.mIndices[corner]], transform);
            if (mirrored) std::swap(triangle[1], triangle[2]);
            model_.triangles.push_back(triangle);
            model_.materials.push_back(mesh.mMaterialIndex);
        }
    }

    std::uint32_t weld(const aiVector3D& local, const Transform& transform) {
        Vec3 vertex;
        for (int axis = 0; axis < 3; ++axis) {
            const double coordinate = transform.coordinate(axis, local);
            if (!(std::abs(coordinate) <= unlimited)) fail("a vertex of the model is not finite");
            vertex[axis] = static_cast<float>(coordinate);
        }
        const auto [entry, is_new] = index_of_.try_emplace(vertex, static_cast<std::uint32_t>(model_.vertices.size()));
        if (is_new) model_.vertices.push_back(vertex);
        return entry->second;
    }

    std::string_view name_;
    Model model_;
    std::unordered_map<Vec3, std::uint32_t, VertexHash> index_of_;
};

}  // namespace

Loaded<Model> read_model(const std::filesystem::path& file) try {
    const std::string name = to_text(file);
    std::ifstream in = open_file(file);
    if (in.peek() == std::char_traits<char>::eof()) return Failure{name + ": the file is empty"};

    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = nullptr;
    if (ascii_lower(to_text(file.extension())) == ".obj") {
        const std::string text = plain_obj(in, name);
        scene = importer.ReadFileFromMemory(text.data(), text.size(), 0, "obj");
    } else {
        scene = importer.ReadFile(name, 0);
    }
    if (scene && !has_sound_faces(*scene)) return Failure{name + ": a face of the model has an index out of range"};
    if (scene) scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
    if (!scene) return Failure{fmt::format("{}: cannot read the model: {}", name, importer.GetErrorString())};
    return ModelBuilder(name).build(*scene);
} catch (const InputError& error) {
    return Failure{error.what()};
}

}  // namespace graze::io
