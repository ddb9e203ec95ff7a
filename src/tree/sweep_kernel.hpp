// The sieve of a mesh's sweeps, for triangles that are in no tree.
#pragma once

#include "simd/dispatch.hpp"
#include "tree/rounded_box.hpp"

namespace graze::detail {

struct LooseTriangles {
    float corners[3][3][8];  // by corner and axis, from the centre of the body
    float entry[8];          // a time before which each cannot be touched, in lengths of the largest part of the move
};

// Returns those of `lanes` that the body may touch by `limit`, and fills in their entries. `slack` is the most by which
// a corner was off before it was rounded.
GRAZE_DECLARE_KERNELS(unsigned sift_triangles(const RoundedBox& body, const DVec3& direction, double limit,
                                              double slack, unsigned lanes, LooseTriangles& triangles);)

}  // namespace graze::detail
