// A mesh as bytes, with its tree. docs/baking.md has the layout.
#pragma once

#include "base/bytes.hpp"
#include "shape/mesh.hpp"

namespace graze::detail {

void write_mesh_with_tree(ByteWriter& out, const MeshGeometry& mesh);

// It is valid unless `in` has a fault.
Shape3 read_mesh_with_tree(ByteReader& in);

}  // namespace graze::detail
