#include "io/model/mesh_shapes.hpp"

#include "graze/geometry.hpp"
#include "io/model/welder.hpp"

namespace graze::io {
namespace {

using namespace detail;

/// The factors along the axes, if that is all that the transform does, to within the rounding of a file's floats.
std::optional<Vec3> plain_scale(const Affine<3>& transform) {
    constexpr double rounding = 2e-6;
    Vec3 scale;
    for (int i = 0; i < 3; ++i) {
        const double factor = transform.basis.axis[i][i], size = std::abs(factor);
        if (!(size > 1e-12 && size < 1e12) ||
            length(flatten(transform.basis.axis[i], unit_axis<3>(i))) > rounding * size)
            return std::nullopt;
        scale[i] = narrow(std::abs(size - 1) < rounding ? factor / size : factor);
    }
    return scale;
}

}  // namespace

Model MeshShapes::weld(const Meshes& meshes, const Affine<3>& transform) {
    Welder welder(file_);
    for (const std::uint32_t mesh : meshes) {
        budget_.spend(model_.meshes[mesh].triangles.size(), Budget::per_triangle);
        welder.add(model_.meshes[mesh], transform);
    }
    return std::move(welder.model);
}

Shape3 MeshShapes::build(const Meshes& meshes, const Affine<3>& transform, Form form) {
    const Model welded = weld(meshes, transform);
    if (form == Form::hull) return convex(welded.vertices).with_material(welded.materials[0]);
    if (form != Form::surface)
        if (Shape3 volume = welded.shape(true); volume || form == Form::volume) return volume;
    return welded.shape();
}

Shape3 MeshShapes::shape(const Meshes& meshes, const Affine<3>& transform, Form form, bool is_shared) {
    const std::optional<Vec3> scale = plain_scale(transform);
    if (!is_shared || !scale) return build(meshes, transform, form);
    const auto [shared, is_new] = shared_.try_emplace({meshes, form});
    if (is_new) shared->second = build(meshes, Affine<3>::identity(), form);
    return shared->second.scaled(*scale);
}

Shape3 MeshShapes::stretched(const Shape3& shape, const Affine<3>& transform) {
    if (shape.kind() == ShapeKind::plane)
        return plane(narrow(normalize_or(cross(transform.basis.axis[2], transform.basis.axis[0]), DVec3{})));
    if (std::optional<Vec3> scale = plain_scale(transform)) {
        // Exporters leave a scale that is meant to be even a little off.
        *scale = {std::abs(scale->x), std::abs(scale->y), std::abs(scale->z)};
        for (const int axis : {1, 2})
            if (std::abs((*scale)[axis] - scale->x) < 1e-4f * scale->x) (*scale)[axis] = scale->x;
        if (Shape3 scaled = shape.scaled(*scale)) return scaled;
    }
    std::vector<Face3> faces;
    static_cast<void>(triangles(Placed3{shape}, faces, {.segments = 24}));
    budget_.spend(faces.size(), Budget::per_triangle);
    std::vector<Vec3> corners;
    for (const Face3& face : faces)
        for (const Vec3 corner : face.corners) corners.push_back(narrow(transform.basis.to_world(widen(corner))));
    return convex(corners);
}

}  // namespace graze::io
