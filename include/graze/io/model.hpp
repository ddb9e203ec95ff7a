// Triangles from model files: OBJ, glTF, STL, FBX and whatever else Assimp reads.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "graze/io/loaded.hpp"
#include "graze/shape.hpp"

namespace graze::io {

/// Every triangle of a file, with node transforms applied and equal vertices welded.
struct Model {
    std::vector<Vec3> vertices;
    std::vector<Triangle> triangles;
    std::vector<std::uint32_t> materials;     ///< One id for each triangle.
    std::vector<std::string> material_names;  ///< By id.

    /// The triangles as a mesh whose hits report the material ids.
    Shape3 shape(bool solid = false) const {
        return mesh(vertices, triangles, {.solid = solid, .materials = materials});
    }
};

/// Textures and material libraries need not be there.
Loaded<Model> read_model(const std::filesystem::path& file, const FileReader& reader = {});

}  // namespace graze::io
