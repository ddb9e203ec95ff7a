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
