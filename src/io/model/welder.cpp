#include "io/model/welder.hpp"

#include "base/bits_as.hpp"
#include "io/text/text.hpp"

namespace graze::io {

bool mirrors(const Affine<3>& transform) {
    const auto& [x, y, z] = transform.basis.axis;
    return dot(cross(x, y), z) < 0;
}

std::size_t Welder::VertexHash::operator()(Vec3 v) const {
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis)
        hash = (hash ^ detail::bits_as<std::uint32_t>(v[axis] + 0.0f)) * 0x9E3779B97F4A7C15;  // -0 + 0 is 0
    return static_cast<std::size_t>(hash >> 16);
}

void Welder::add(const ImportedModel::Mesh& mesh, const Affine<3>& transform) {
    constexpr std::uint32_t not_yet = 0xFFFFFFFF;
    std::vector<std::uint32_t> welded(mesh.vertices.size(), not_yet);
    const bool mirrored = mirrors(transform);
    for (Triangle triangle : mesh.triangles) {
        for (std::uint32_t& index : triangle) {
            if (welded[index] == not_yet) welded[index] = weld(transform.to_world(detail::widen(mesh.vertices[index])));
            index = welded[index];
        }
        if (mirrored) std::swap(triangle[1], triangle[2]);
        model.triangles.push_back(triangle);
        model.materials.push_back(mesh.material);
    }
}

std::uint32_t Welder::weld(const DVec3& place) {
    for (int axis = 0; axis < 3; ++axis)
        if (!(std::abs(place[axis]) <= unlimited))
            throw InputError(std::string(file_) + ": a vertex of the model is not finite");
    const Vec3 vertex = narrow(place);
    const auto [entry, is_new] = index_of_.try_emplace(vertex, static_cast<std::uint32_t>(model.vertices.size()));
    if (is_new) model.vertices.push_back(vertex);
    return entry->second;
}

}  // namespace graze::io
