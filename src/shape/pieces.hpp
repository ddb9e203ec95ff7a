// Shapes as sets of convex pieces in world coordinates. Every shape passed here is valid.
#pragma once

#include "base/function_ref.hpp"
#include "convex/convex.hpp"
#include "graze/shape.hpp"

namespace graze::detail {

// What ShapeData's fields mean for the shapes with no geometry:
//   ball: radius.  box: size is the half extents.  capsule: radius, and size[1] is half the core's length.
//   cylinder: size[0] is the radius and size[1] half the height.  plane: size is the normal, as given.
struct ShapeAccess {
    template <int D>
    GRAZE_INLINE static const ShapeData& data(const Shape<D>& shape) {
        return shape.data_;
    }
    template <int D>
    GRAZE_INLINE static ShapeData& data(Shape<D>& shape) {
        return shape.data_;
    }
};

template <int D>
GRAZE_INLINE bool is_one_piece(const Shape<D>& shape) {
    return shape.kind() <= ShapeKind::plane;
}

// The piece of a shape that is one piece.
template <int D>
Convex<D> only_piece(const Shape<D>& shape, const Frame<D>& frame);

template <int D>
Bounds<D> bounds_of(const Shape<D>& shape, const Frame<D>& frame);

// No point of the shape is further than this from its origin; `beyond` if it holds a plane. Constant time.
template <int D>
double outer_radius(const Shape<D>& shape);

// At most half the thickness of the shape's thinnest piece; 0 for surfaces. Constant time.
template <int D>
double inner_radius(const Shape<D>& shape);

// Whether the shape is a plane or has one among its parts. Constant time.
template <int D>
bool has_plane(const Shape<D>& shape);

// Whether the shape is a solid mesh or has one among its parts. The pieces of a solid mesh are only its surface.
template <int D>
bool has_solid_mesh(const Shape<D>& shape);

// Offers at least the pieces that meet `box`, in no set order. `visit` returns false to stop, and then so does this.
template <int D>
bool for_each_piece(const Shape<D>& shape, const Frame<D>& frame, const Bounds<D>& box,
                    FunctionRef<bool(const Convex<D>&)> visit);

// Offers at least the pieces that `box` meets while it moves by up to `limit` times `translation`, roughly near to far.
// `visit` returns the limit from now on, or a negative number to stop. Returns the last limit.
template <int D>
double for_each_piece_along(const Shape<D>& shape, const Frame<D>& frame, const Bounds<D>& box,
                            const DVec<D>& translation, double limit, FunctionRef<double(const Convex<D>&)> visit);

// The world bounds of what an edit of one tile, or of one height, can change.
Bounds<2> bounds_of_tile(const Shape2& tiles, const Frame<2>& frame, int column, int row);
Bounds<3> bounds_of_height(const Shape3& heightfield, const Frame<3>& frame, int column, int row);

// A hash of the shape's content, the same on every platform. Constant time.
template <int D>
std::uint64_t hash_of(const Shape<D>& shape);

}  // namespace graze::detail
