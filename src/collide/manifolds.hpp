// Manifolds between whole shapes, for which a seam is no surface.
#pragma once

#include <vector>

#include "collide/collide.hpp"

namespace graze::detail {

// Of the deepest or closest pair of pieces.
template <int D>
bool find_manifold(const ShapeAt<D>& a, const ShapeAt<D>& b, double margin, Manifold<D>& manifold);

// Of every pair within `margin` that is no ghost, in order of piece.
template <int D>
void find_manifolds(const ShapeAt<D>& a, const ShapeAt<D>& b, double margin, std::vector<Manifold<D>>& out);

// The contacts of the same pairs, in no set order.
template <int D>
void for_each_contact(const ShapeAt<D>& a, const ShapeAt<D>& b, double margin,
                      std::type_identity_t<FunctionRef<void(const Contact<D>&)>> visit);

}  // namespace graze::detail
