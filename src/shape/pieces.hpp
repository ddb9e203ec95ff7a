// Shapes as sets of convex pieces in world coordinates. Every shape passed here is valid.
#pragma once

#include "convex/taper.hpp"
#include "shape/one_piece.hpp"
#include "shape/probe.hpp"

namespace graze::detail {

// Why a pose cannot be used, or null.
template <int D>
GRAZE_INLINE const char* fault_of_pose(const Vec<D>& position, const Rotation<D>& rotation) {
    if constexpr (D == 3) {  // nearly every pose passes this one test
        const Quat& q = rotation;
        const float squared = (q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w);
        if (squared + (position.x + position.y + position.z + squared) * 0 > 0) [[likely]]
            return nullptr;
    }
    if (!is_finite(position)) return "the position is not finite";
    if (is_valid_rotation(rotation)) return nullptr;
    return is_finite(rotation) ? "the rotation is a zero quaternion" : "the rotation is not finite";
}

// The bounds of any shape but a ball, a box or a capsule.
template <int D>
Bounds<D> bounds_of_other(const Shape<D>& shape, const Frame<D>& frame);

template <int D>
GRAZE_INLINE Bounds<D> bounds_of(const Shape<D>& shape, const Frame<D>& frame) {
    const ShapeData& data = ShapeAccess::data(shape);
    if (data.kind == ShapeKind::ball) return Bounds<D>::around(frame.origin, splat<D>(widen(data.radius)));
    if (data.kind > ShapeKind::capsule) return bounds_of_other(shape, frame);
    return Bounds<D>::around(frame.origin, turned_half(frame.basis, size_of<D>(data)) + splat<D>(widen(data.radius)));
}

// At most half the thickness of the shape's thinnest piece; 0 for surfaces. Constant time.
template <int D>
GRAZE_INLINE double inner_radius(const Shape<D>& shape) {
    const ShapeData& data = ShapeAccess::data(shape);
    if (data.kind == ShapeKind::plane) return beyond;
    if (data.kind == ShapeKind::cylinder) return widen(min_of(data.size[0], data.size[1]));
    if (data.kind == ShapeKind::tapered_cylinder) return inner_radius_of_tapered(Core::cone, size_of<D>(data));
    if (data.kind == ShapeKind::tapered_capsule) return widen(data.radius) + std::abs(widen(data.size[0])) / 2;
    const double least = smallest_component(size_of<D>(data));
    return widen(data.radius) + (data.geometry ? geometry_of<GeometryFacts<D>>(shape).inner_radius * least : least);
}

// At most how many pieces the shape has.
template <int D>
GRAZE_INLINE std::uint64_t piece_count(const Shape<D>& shape) {
    return is_one_piece(shape) ? 1 : geometry_of<GeometryFacts<D>>(shape).piece_count;
}

// Whether the shape is a plane or has one among its parts.
template <int D>
GRAZE_INLINE bool has_plane(const Shape<D>& shape) {
    return is_one_piece(shape) ? shape.kind() == ShapeKind::plane : geometry_of<GeometryFacts<D>>(shape).has_plane;
}

// No point of the shape, planes aside, is further than this from its origin. Constant time.
template <int D>
GRAZE_INLINE double finite_radius(const Shape<D>& shape) {
    const ShapeData& data = ShapeAccess::data(shape);
    if (data.kind == ShapeKind::plane) return 0;
    const DVec<D> size = size_of<D>(data);
    return widen(data.radius) +
           (data.geometry ? geometry_of<GeometryFacts<D>>(shape).outer_radius * largest_component(size) : length(size));
}

// No point of the shape is further than this from its origin; `beyond` if it holds a plane. Constant time.
template <int D>
GRAZE_INLINE double outer_radius(const Shape<D>& shape) {
    return has_plane(shape) ? beyond : finite_radius(shape);
}

// Whether the shape is a solid mesh or has one among its parts. The pieces of a solid mesh are only its surface.
template <int D>
GRAZE_INLINE bool has_solid_mesh(const Shape<D>& shape) {
    return D == 3 && !is_one_piece(shape) && geometry_of<GeometryFacts<D>>(shape).has_solid_mesh;
}

template <int D>
GRAZE_INLINE bool has_roles(const Shape<D>& shape) {
    return shape.kind() == ShapeKind::compound && geometry_of<GeometryFacts<D>>(shape).has_roles;
}

// Whether it is made of facets that have a front and a back: a hollow mesh, a heightfield or a chain.
template <int D>
GRAZE_INLINE bool has_sides(const Shape<D>& shape) {
    return shape.kind() == ShapeKind::chain || shape.kind() == ShapeKind::heightfield ||
           (shape.kind() == ShapeKind::mesh && !has_solid_mesh(shape));
}

// Of a shape that has sides: 1 if the front of each piece is along its facet_normal, and -1 if it is against that.
template <int D>
std::int8_t front_of(const Shape<D>& shape) {
    const ShapeData& data = ShapeAccess::data(shape);
    bool against = ((data.traits & trait::mirrored) != 0) != (D == 2);
    for (const float factor : data.size) against ^= factor < 0;
    return against ? -1 : 1;
}

template <int D>
GRAZE_INLINE bool is_one_sided(const Shape<D>& shape) {
    return (ShapeAccess::data(shape).traits & trait::one_sided) != 0;
}

// The same shape with every surface in it one-sided.
template <int D>
Shape<D> front_view(Shape<D> shape) {
    if (has_sides(shape) || shape.kind() == ShapeKind::compound) ShapeAccess::data(shape).traits |= trait::one_sided;
    return shape;
}

// Offers at least the pieces that the probe reaches within `limit`, roughly near to far. Returns the last limit.
// `owner` names the shape if it is a compound's part, and gives the material for pieces that have none.
template <int D>
double search_pieces(const Shape<D>& shape, const Frame<D>& frame, const Probe<D>& probe, double limit,
                     std::type_identity_t<PieceVisit<D>> visit, Piece owner = {});

// Offers at least the pieces that meet `box`, in no set order. `visit` returns false to stop, and then so does this.
template <int D>
bool for_each_piece(const Shape<D>& shape, const Frame<D>& frame, const Bounds<D>& box,
                    std::type_identity_t<FunctionRef<bool(const Convex<D>&)>> visit) {
    const auto go_on = [&](const Convex<D>& piece) { return visit(piece) ? 0 : stop_search; };
    return search_pieces<D>(shape, frame, {Reach::overlap, box}, 0, go_on) >= 0;
}

// Offers at least the pieces that `box` meets while it moves by up to `limit` times `translation`, roughly near to far.
// `visit` returns the limit from now on, or a negative number to stop. Returns the last limit.
template <int D>
double for_each_piece_along(const Shape<D>& shape, const Frame<D>& frame, const Bounds<D>& box,
                            const DVec<D>& translation, double limit, std::type_identity_t<PieceVisit<D>> visit) {
    return search_pieces<D>(shape, frame, {Reach::cast, box, translation}, limit, visit);
}

// The world bounds of one cell, or of the triangles round one point. An edit of a height changes what lies in the
// bounds from before it joined with those from after.
Bounds<2> bounds_of_tile(const Shape2& tiles, const Frame<2>& frame, int column, int row);
Bounds<3> bounds_of_height(const Shape3& heightfield, const Frame<3>& frame, int column, int row);

// A hash of the shape's content, the same on every platform. Constant time.
template <int D>
std::uint64_t hash_of(const Shape<D>& shape);

}  // namespace graze::detail
