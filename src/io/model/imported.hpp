// A model file as plain data. Nothing else sees Assimp.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "graze/io/model.hpp"
#include "io/level/draft.hpp"

namespace graze::io {

struct ImportedModel {
    /// The triangles of one material.
    struct Mesh {
        std::vector<Vec3> vertices;
        std::vector<Triangle> triangles;
        std::uint32_t material = 0;
    };
    struct Node {
        std::string name;
        std::uint32_t parent = no_object;  ///< It comes earlier.
        Affine<3> to_model = Affine<3>::identity();
        std::vector<std::uint32_t> meshes;  ///< Each has triangles.
        Properties properties;
        bool is_made_up = false;  ///< By the importer, to hold other nodes or a pivot.
    };

    std::vector<Mesh> meshes;
    std::vector<Node> nodes;
    std::vector<std::string> material_names;
    Vec3 up{0, 1, 0};
    float unit = 1;
};

/// `bytes` are those of `file`. Other files that it names come from `reader`, or from disk if there is none.
ImportedModel import_model(const std::filesystem::path& file, std::string bytes, const FileReader& reader,
                           Budget& budget);

}  // namespace graze::io
