// The inside of a solid mesh, which none of its pieces covers. There are none in 2D, where these find nothing.
#pragma once

#include "collide/collide.hpp"

namespace graze::detail {

template <int D>
struct SolidMesh {
    ShapeAt<D> at;
    Piece owner;

    bool encloses(const DVec<D>& point) const;
};

// Offers the shape if it is a solid mesh, or those of its parts that are, in order.
template <int D>
void for_each_solid_mesh(const ShapeAt<D>& at, std::type_identity_t<FunctionRef<void(const SolidMesh<D>&)>> visit);

// Whether this part of the shape is a solid mesh that encloses the point.
template <int D>
bool part_encloses(const ShapeAt<D>& at, std::uint32_t part, const DVec<D>& point);

template <int D>
bool is_solid_mesh_part(const ShapeAt<D>& at, std::uint32_t part);

// Whether a piece of one shape has its middle inside a solid mesh of the other.
template <int D>
bool has_enclosed_piece(const ShapeAt<D>& a, const ShapeAt<D>& b);

// Offers each such piece, paired with the triangle nearest to its middle, and the gap that takes all of it out that
// way.
template <int D>
void for_each_enclosed_pair(
    const ShapeAt<D>& a, const ShapeAt<D>& b,
    std::type_identity_t<FunctionRef<void(const Convex<D>&, const Convex<D>&, const Gap<D>&)>> visit);

// Whether one of the two is on a solid mesh that has the middle of the other inside it.
template <int D>
bool is_enclosed_pair(const ShapeAt<D>& a, const Convex<D>& piece_a, const ShapeAt<D>& b, const Convex<D>& piece_b);

}  // namespace graze::detail
