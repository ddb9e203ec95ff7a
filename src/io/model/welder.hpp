#pragma once

#include <unordered_map>

#include "io/import/imported.hpp"

namespace graze::io {

/// Joins meshes into a Model in which equal vertices are one. Files repeat a vertex at every seam of a texture.
class Welder {
public:
    explicit Welder(std::string_view file) : file_(file) {}

    /// A mirrored mesh keeps its winding.
    void add(const ImportedModel::Mesh& mesh, const Affine<3>& transform);

    Model model;

private:
    struct VertexHash {
        std::size_t operator()(Vec3 v) const;
    };
    std::uint32_t weld(const DVec3& place);

    std::string_view file_;
    std::unordered_map<Vec3, std::uint32_t, VertexHash> index_of_;
};

/// Whether the transform turns a right hand into a left one.
bool mirrors(const Affine<3>& transform);

}  // namespace graze::io
