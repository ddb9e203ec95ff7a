// Where solid pieces lie flush against each other, their surfaces are not the shape's.
#pragma once

#include <optional>

#include "collide/rounding.hpp"

namespace graze::detail {

template <int D>
bool has_seams(const Shape<D>& shape) {
    const ShapeKind kind = shape.kind();
    return kind == ShapeKind::polygon || kind == ShapeKind::tiles || kind == ShapeKind::compound;
}

// The widest crack that counts as a seam. A compound's parts are flush as far as floats allow; other pieces exactly.
template <int D>
double seam_width(const ShapeAt<D>& at, const DVec<D>& point) {
    return rounding_of(at, point) * (at.shape.kind() == ShapeKind::compound ? 1 : 0x1p-10);
}

// How far along a seam a point must be from the shape's surface to be known as buried.
template <int D>
double burial_depth(const ShapeAt<D>& at, const DVec<D>& point) {
    return 16 * rounding_of(at, point);
}

// Whether the piece has no inside: a triangle, a flat hull, a segment or a point.
template <int D>
bool is_sheet(const Convex<D>& piece);

// Whether some piece, or the inside of a solid mesh, holds the point.
template <int D>
bool is_covered(const ShapeAt<D>& at, const DVec<D>& point);

// Whether a point on the surface of a piece has solid pieces all round it, and so is inside a shape with seams.
template <int D>
bool is_buried(const ShapeAt<D>& at, const DVec<D>& point);

// Whether a ray that starts on the surface of a piece is in a seam from there on, judged within its limit.
template <int D>
bool enters_seam(const UnitRay<D>& ray, const ShapeAt<D>& at);

// The face of the shape's surface at which a seam starts, such as a ramp's slope for the seam under it.
template <int D>
struct SeamMouth {
    Convex<D> piece;
    DVec<D> normal;  // unit, outward
};

// Nothing unless the ray enters a seam.
template <int D>
std::optional<SeamMouth<D>> mouth_of_seam(const UnitRay<D>& ray, const ShapeAt<D>& at);

// How far the ray runs through pieces without a break; at most its limit.
template <int D>
double end_of_run(const UnitRay<D>& ray, const ShapeAt<D>& at);

}  // namespace graze::detail
