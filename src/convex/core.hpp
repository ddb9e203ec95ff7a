// What the general methods need to know of a core, whatever its kind. No radius enters, and no half-space.
#pragma once

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "convex/hull.hpp"
#include "convex/taper.hpp"

namespace graze::detail {

template <int D>
GRAZE_INLINE bool has_corners(const Convex<D>& piece) {
    return piece.core == Core::segment || piece.core == Core::triangle;
}

// A point that belongs to the piece's pose. Working relative to it keeps the detail of small things far out.
template <int D>
GRAZE_INLINE const DVec<D>& anchor_of(const Convex<D>& piece) {
    return has_corners(piece) ? piece.corner(0) : piece.frame.origin;
}

// How far the core reaches from its anchor, to within a factor of two.
template <int D>
GRAZE_INLINE double span_of(const Convex<D>& piece) {
    switch (piece.core) {
        case Core::segment: return largest_component(piece.corner(1) - piece.corner(0));
        case Core::triangle:
            return max_of(largest_component(piece.corner(1) - piece.corner(0)),
                          largest_component(piece.corner(D - 1) - piece.corner(0)));
        case Core::box:
        case Core::cylinder:
        case Core::cone: return largest_component(piece.size);
        case Core::drop: return std::abs(piece.size[0]) + piece.size[1];
        case Core::hull: return largest_component(piece.size) * piece.hull->outer_radius;
        default: return 0;
    }
}

template <int D>
GRAZE_INLINE DVec<D> center_of(const Convex<D>& piece) {
    switch (piece.core) {
        case Core::segment: return (piece.corner(0) + piece.corner(1)) * 0.5;
        case Core::triangle: return (piece.corner(0) + piece.corner(1) + piece.corner(D - 1)) * (1.0 / 3);
        case Core::hull: return piece.frame.to_world(multiply(piece.hull->center, piece.size));
        default: return piece.frame.origin;
    }
}

// The corner of a box with these half extents that is furthest along `direction`.
template <int D>
GRAZE_INLINE DVec<D> box_corner(const DVec<D>& half, const DVec<D>& direction) {
    return per_axis<D>([&](int i) { return std::copysign(half[i], direction[i]); });
}

// -1, 0 or 1. A level edge or face offers its middle.
GRAZE_INLINE double lean_of(double slope) {
    return static_cast<double>((slope > 0x1p-52) - (slope < -0x1p-52));
}

// Finds points of a core that are furthest along directions of any length.
template <int D>
class Support {
public:
    // The points are relative to `origin`. A `sign` of -1 mirrors the core through that.
    GRAZE_INLINE Support(const Convex<D>& piece, const DVec<D>& origin, double sign = 1)
        : hull_(piece.hull), core_(piece.core), offset_((anchor_of(piece) - origin) * sign) {
        const auto& axes = piece.frame.basis.axis;
        if (has_corners(piece)) {
            arms_.axis[0] = (axes[1] - axes[0]) * sign;
            arms_.axis[1] = (axes[core_ == Core::segment ? 1 : D - 1] - axes[0]) * sign;
            if constexpr (D == 3) arms_.axis[2] = {};
        } else if (is_tapered(core_)) [[unlikely]] {
            for (int i = 0; i < D; ++i) arms_.axis[i] = axes[i] * sign;
            size_ = piece.size;
        } else {
            arms_.axis[0] = axes[0] * (piece.size[0] * sign);
            arms_.axis[1] = axes[1] * (piece.size[1] * sign);
            if constexpr (D == 3) arms_.axis[2] = axes[2] * (piece.size[core_ == Core::cylinder ? 0 : 2] * sign);
        }
    }

    GRAZE_INLINE void shift(const DVec<D>& by) { offset_ += by; }

    GRAZE_INLINE DVec<D> operator()(const DVec<D>& direction) const {
        if (core_ == Core::point) return offset_;
        const DVec<D> along = arms_.to_local(direction);
        if (core_ <= Core::triangle) {
            const double outside = max_of(along[0], along[1]) > 0;
            return offset_ + arms_.axis[std::signbit(along[0] - along[1])] * outside;
        }
        DVec<D> local;
        if (core_ == Core::hull) {
            local = hull_->vertices[hull_->furthest(along)];
        } else if (core_ == Core::box) {
            local = box_corner(splat<D>(1), along);
        } else if (D == 2 || core_ != Core::cylinder) {
            local = furthest_of_tapered(core_, size_, along);
        } else {
            local = along;
            local[1] = 0;
            local = normalize_or(local, unit_axis<D>(0));
            local[1] = std::copysign(1.0, along[1]);
        }
        return offset_ + arms_.to_world(local);
    }

private:
    const Hull<D>* hull_;
    Core core_;
    DVec<D> offset_;
    Basis<D> arms_;   // the scaled axes, or the edges from the first corner
    DVec<D> size_{};  // of a tapered core, whose axes are not scaled
};

template <int D>
GRAZE_INLINE DVec<D> support(const Convex<D>& piece, const DVec<D>& direction, const DVec<D>& origin) {
    return Support<D>(piece, origin)(direction);
}

// The radius of a ball that fits in the core.
template <int D>
double inner_radius_of(const Convex<D>& piece) {
    const DVec<D> size = absolute(piece.size);
    const double least = min_of(min_of(size[0], size[1]), size[piece.core == Core::cylinder ? 0 : D - 1]);
    switch (piece.core) {
        case Core::box:
        case Core::cylinder: return least;
        case Core::cone:
        case Core::drop: return inner_radius_of_tapered(piece.core, piece.size);
        case Core::hull: return least * piece.hull->inner_radius;
        case Core::half_space: return beyond;
        default: return 0;
    }
}

// Distances below this are lost in the rounding of the piece's world coordinates and of the methods here.
template <int D>
GRAZE_INLINE double noise_of(const Convex<D>& piece) {
    return 0x1p-49 * largest_component(anchor_of(piece)) + 0x1p-42 * (span_of(piece) + piece.radius);
}

// Iteration only ever approaches a curved core. It stops this close.
template <int D>
GRAZE_INLINE double curve_tolerance_of(const Convex<D>& piece) {
    if (!is_curved(piece.core)) return 0;
    return 0x1p-36 * max_of(std::abs(piece.size[0]), piece.core == Core::cone ? piece.size[D - 1] : 0);
}

// How closely the distance between two pieces is known.
template <int D>
GRAZE_INLINE double noise_between(const Convex<D>& a, const Convex<D>& b) {
    return noise_of(a) + noise_of(b) + 4 * (curve_tolerance_of(a) + curve_tolerance_of(b));
}

// A unit vector at right angles to `v`, which may be zero.
inline DVec2 perpendicular(const DVec2& v) {
    return normalize_or(cross(1.0, v), unit_axis<2>(1));
}
inline DVec3 perpendicular(const DVec3& v) {
    const DVec3 other = unit_axis<3>(std::abs(v[0]) > std::abs(v[2]) ? 2 : 0);
    return normalize_or(cross(other, v), unit_axis<3>(1));
}

// cross(b - a, c - a). That of a sliver is mostly rounding, and is set square to its length, so that at least the
// corners lie in its plane.
GRAZE_INLINE DVec3 area_normal(const DVec3& a, const DVec3& b, const DVec3& c) {
    const DVec3 first = b - a, second = c - a, normal = cross(first, second);
    const double first_squared = length_squared(first), second_squared = length_squared(second);
    if (length_squared(normal) >= 0x1p-12 * first_squared * second_squared) [[likely]]
        return normal;
    const DVec3& along = first_squared > second_squared ? first : second;
    return normal - along * (dot(normal, along) / max_of(first_squared, second_squared));
}

// The normal of the plane in which the sum of the two cores lies, if it is at most `thickness` thick and more than that
// wide. Only then can one pass through the other without ever overlapping it.
template <int D>
bool find_flat_normal(const Convex<D>& a, const Convex<D>& b, double thickness, DVec<D>& normal);

// Whether the scale of a hull turns it inside out.
template <int D>
bool is_mirrored(const Convex<D>& piece) {
    bool mirrored = false;
    for (int i = 0; i < D; ++i) mirrored ^= piece.size[i] < 0;
    return mirrored;
}

// The piece is a hull.
template <int D>
DVec<D> vertex_of(const Convex<D>& piece, std::uint32_t index) {
    GRAZE_ASSERT(piece.core == Core::hull && index < piece.hull->vertices.size());
    return piece.frame.to_world(multiply(piece.hull->vertices[index], piece.size));
}

// Zero unless the piece is a triangle with an area, or a segment in 2D.
template <int D>
DVec<D> facet_normal(const Convex<D>& piece) {
    if (piece.core != (D == 2 ? Core::segment : Core::triangle)) return {};
    if constexpr (D == 2)
        return normalize_or(cross(1.0, piece.corner(1) - piece.corner(0)), {});
    else
        return normalize_or(area_normal(piece.corner(0), piece.corner(1), piece.corner(2)), {});
}

// Whether the piece is there for something whose middle is at `point`: it is, unless it is one-sided and turns its
// back.
template <int D>
GRAZE_INLINE bool faces(const Convex<D>& piece, const DVec<D>& point) {
    return piece.front == 0 || dot(point - piece.corner(0), facet_normal(piece)) * piece.front >= -noise_of(piece);
}

// A half-space has no middle, and is in front of everything.
template <int D>
GRAZE_INLINE bool face_each_other(const Convex<D>& a, const Convex<D>& b) {
    if ((a.front | b.front) == 0 || a.core == Core::half_space || b.core == Core::half_space) return true;
    return faces(a, center_of(b)) && faces(b, center_of(a));
}

}  // namespace graze::detail
