// Shapes from the meshes and the colliders of a model.
#pragma once

#include "io/import/imported.hpp"

namespace graze::io {

class MeshShapes {
public:
    enum class Form : std::uint8_t { surface, hull, volume, volume_if_closed };

    MeshShapes(const ImportedModel& model, std::string_view file, Budget& budget)
        : model_(model), file_(file), budget_(budget) {}

    Model weld(const Meshes& meshes, const Affine<3>& transform);
    /// With `is_shared` one geometry serves every transform that only stretches it.
    Shape3 shape(const Meshes& meshes, const Affine<3>& transform, Form form, bool is_shared);
    /// The shape under a transform that leaves its origin. What cannot stay round or square becomes a hull.
    Shape3 stretched(const Shape3& shape, const Affine<3>& transform);

private:
    Shape3 build(const Meshes& meshes, const Affine<3>& transform, Form form);

    const ImportedModel& model_;
    std::string_view file_;
    Budget& budget_;
    std::map<std::pair<Meshes, Form>, Shape3> shared_;
};

/// The form for meshes that are not marked as a hull.
inline MeshShapes::Form form_for(const Traits& traits) {
    return traits.has(Role::filled)         ? MeshShapes::Form::volume
           : traits.role() == Role::trigger ? MeshShapes::Form::volume_if_closed
                                            : MeshShapes::Form::surface;
}

}  // namespace graze::io
