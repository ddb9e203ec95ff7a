#pragma once

#include "io/model/mesh_shapes.hpp"
#include "io/model/node.hpp"

namespace graze::io {

/// Makes bodies of the colliders that a file declares. Those under one node with a movement are one body.
void add_declared_bodies(const ImportedModel& model, const std::vector<ModelNode>& nodes, MeshShapes& shapes,
                         Draft<3>& draft);

}  // namespace graze::io
