// Poses from transforms, and simple shapes from the meshes that artists draw for them.
#pragma once

#include "io/import/imported.hpp"

namespace graze::io {

/// The transform's place and turn, without its scale, shear and mirroring.
Pose3 pose_of(const Affine<3>& transform);

// A mesh that is not of the form asked for, such as a sheared box or a squashed sphere, gives its hull.
Placed3 fit_box(const Model& model);
Placed3 fit_sphere(const Model& model);
Placed3 fit_capsule(const Model& model);

/// A hull for each connected piece.
std::vector<Placed3> fit_hulls(const Model& model);

}  // namespace graze::io
