// What a shape holds beyond a few numbers.
#pragma once

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "base/shared.hpp"
#include "graze/shape.hpp"
#include "math/bounds.hpp"

namespace graze::detail {

// What ShapeData's fields mean:
//   ball: radius.  box: size is the half extents.  capsule: radius, and size[1] is half the core's length.
//   cylinder: size[0] is the radius and size[1] half the height.  plane: size is the normal, as given.
//   tapered_cylinder: size is the bottom radius, half the height and the top radius.
//   tapered_capsule: radius is the smaller, size[0] the bottom one less the top one, and size[1] half the height less
//   the smaller.
//   convex: radius.  Every shape with a geometry: size is the scale.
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

// Bits of ShapeData::traits.
namespace trait {
inline constexpr std::uint8_t one_sided = 1;  // a compound hands it on to its parts
inline constexpr std::uint8_t mirrored = 2;   // the front of its facets is on their other side
// These make a view of a compound, which only graze itself ever holds. With neither, its solid parts are shown.
inline constexpr std::uint8_t some_roles = 4;  // `shown` has a bit for each of its roles
inline constexpr std::uint8_t one_part = 8;    // `shown` is the part
}  // namespace trait

template <int D>
GRAZE_INLINE DVec<D> size_of(const ShapeData& data) {
    return per_axis<D>([&](int i) { return widen(data.size[i]); });
}

struct Geometry : Counted {};

// The facts that every kind of geometry keeps up to date, before any scale.
template <int D>
struct GeometryFacts : Geometry {
    Bounds<D> bounds = Bounds<D>::empty();
    double outer_radius = 0;  // a plane counts as its origin
    double inner_radius = 0;
    std::uint64_t piece_count = 0;  // at most
    std::uint64_t hash = 0;
    bool has_plane = false, has_solid_mesh = false;
    bool has_roles = false;   // it is a compound, and some part has a layer or is a trigger
    bool is_blended = false;  // it is a BlendedCompound

    void enclose(const DVec<D>& point) {
        bounds = bounds.joined(point);
        outer_radius = max_of(outer_radius, length(point));
    }
    void set_bounds(const Bounds<D>& box) {
        bounds = box;
        outer_radius = furthest_corner(box);
    }
};

template <class G, int D>
GRAZE_INLINE const G& geometry_of(const Shape<D>& shape) {
    GRAZE_ASSERT(ShapeAccess::data(shape).geometry != nullptr);
    return static_cast<const G&>(*ShapeAccess::data(shape).geometry);
}

// The geometry for an edit, which no other shape sees.
template <class G, int D>
G& own_geometry(Shape<D>& shape) {
    return Counted::unshare<G>(ShapeAccess::data(shape).geometry);
}

template <int D>
Shape<D> shape_of(const ShapeData& data) {
    Shape<D> shape;
    ShapeAccess::data(shape) = data;
    return shape;
}

// Takes over a geometry fresh from Counted::make.
template <int D>
Shape<D> shape_of(ShapeKind kind, const GeometryFacts<D>* geometry) {
    return shape_of<D>({.size = {1, 1, 1}, .geometry = geometry, .kind = kind});
}

}  // namespace graze::detail
