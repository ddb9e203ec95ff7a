// A TriangleTree as bytes that do not depend on its layout in memory. docs/baking.md specifies them.
//
// They say only which triangles belong together, which is what takes long to find. Boxes and links are worked out anew,
// so no file can hold a wrong one.
#pragma once

#include "base/bytes.hpp"
#include "tree/triangle_tree.hpp"

namespace graze::detail {

class StoredTree {
public:
    // The tree is not empty.
    static void write(ByteWriter& out, const TriangleTree& tree);

    // The tree is empty if `in` has a fault. No corner is further from the origin than `outer_radius`, and one is at
    // it.
    static TriangleTree read(ByteReader& in, double& outer_radius);
};

}  // namespace graze::detail
