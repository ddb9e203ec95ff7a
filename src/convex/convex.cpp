#include "convex/convex.hpp"

#include "base/assert.hpp"
#include "convex/core.hpp"

namespace graze::detail {

namespace {

template <int D>
Bounds<D> bounds_of_half_space(const Convex<D>& piece) {
    Bounds<D> bounds = Bounds<D>::everything();
    for (int i = 0; i < D; ++i) {
        if (piece.plane_normal() == unit_axis<D>(i)) bounds.max[i] = piece.frame.origin[i];
        if (piece.plane_normal() == -unit_axis<D>(i)) bounds.min[i] = piece.frame.origin[i];
    }
    return bounds;
}

template <int D>
Bounds<D> bounds_of_core(const Convex<D>& piece) {
    const Frame<D>& frame = piece.frame;
    switch (piece.core) {
        case Core::point: return {frame.origin, frame.origin};
        case Core::segment: return Bounds<D>{piece.corner(0), piece.corner(0)}.joined(piece.corner(1));
        case Core::triangle:
            return Bounds<D>{piece.corner(0), piece.corner(0)}.joined(piece.corner(1)).joined(piece.corner(D - 1));
        case Core::box: return Bounds<D>::around(frame.origin, turned_half(frame.basis, piece.size));
        case Core::cylinder:
            return Bounds<D>::around(frame.origin, per_axis<D>([&](int i) {
                                         const double x = frame.basis.axis[0][i], z = frame.basis.axis[D - 1][i];
                                         return piece.size[0] * std::sqrt(x * x + z * z) +
                                                piece.size[1] * std::abs(frame.basis.axis[1][i]);
                                     }));
        case Core::cone:
        case Core::drop:
        case Core::hull: break;
        case Core::half_space: return bounds_of_half_space(piece);
    }
    Bounds<D> bounds;
    for (int i = 0; i < D; ++i) {
        bounds.min[i] = support(piece, -unit_axis<D>(i), {})[i];
        bounds.max[i] = support(piece, unit_axis<D>(i), {})[i];
    }
    return bounds;
}

// A line through the sum of the two cores, from its lowest point along `direction` to its highest.
template <int D>
DVec<D> chord_along(const Convex<D>& a, const Convex<D>& b, const DVec<D>& direction) {
    DVec<D> chord{};
    for (const Convex<D>* piece : {&a, &b})
        chord += support(*piece, direction, anchor_of(*piece)) - support(*piece, -direction, anchor_of(*piece));
    return chord;
}

}  // namespace

template <int D>
Convex<D> moved(const Convex<D>& convex, const RigidMove<D>& move, double fraction) {
    if (is_zero(move.turn) || fraction == 0) return translated(convex, move.translation * fraction);
    Convex<D> result = convex;
    if (has_corners(convex)) {
        const Frame<D> carried{move.pivot + move.translation * fraction, basis_of_turn(move.turn * fraction)};
        for (DVec<D>& corner : result.frame.basis.axis) corner = carried.to_world(corner - move.pivot);
    } else {
        result.frame = move.apply(convex.frame, fraction);
    }
    return result;
}

template <int D>
Bounds<D> bounds_of(const Convex<D>& convex) {
    return bounds_of_core(convex).grown(convex.radius);
}

template <int D>
double extent(const Convex<D>& convex, const DVec<D>& direction) {
    GRAZE_ASSERT(is_unit_or_zero(direction));
    if (convex.core != Core::half_space) return dot(direction, support(convex, direction, {})) + convex.radius;
    const bool is_normal = largest_component(direction - convex.plane_normal()) <= 0x1p-46;
    return is_normal ? dot(direction, convex.frame.origin) : infinity;
}

template <int D>
bool find_flat_normal(const Convex<D>& a, const Convex<D>& b, double thickness, DVec<D>& normal) {
    const auto keep_longer = [](DVec<D>& best, const DVec<D>& chord) {
        if (length_squared(chord) > length_squared(best)) best = chord;
    };
    DVec<D> longest{};
    for (int i = 0; i < D; ++i) keep_longer(longest, chord_along(a, b, unit_axis<D>(i)));
    if (length(longest) <= thickness) return false;
    normal = perpendicular(longest);
    if constexpr (D == 3) {
        const DVec3 along = normalize_or(longest, {});
        DVec3 widest = flatten(chord_along(a, b, normal), along);
        keep_longer(widest, flatten(chord_along(a, b, cross(along, normal)), along));
        if (length(widest) <= thickness) return false;
        normal = normalize_or(cross(along, widest), normal);
    }
    return dot(chord_along(a, b, normal), normal) <= thickness;
}

template Convex<2> moved(const Convex<2>&, const RigidMove<2>&, double);
template Convex<3> moved(const Convex<3>&, const RigidMove<3>&, double);
template Bounds<2> bounds_of(const Convex<2>&);
template Bounds<3> bounds_of(const Convex<3>&);
template double extent(const Convex<2>&, const DVec2&);
template double extent(const Convex<3>&, const DVec3&);
template bool find_flat_normal(const Convex<2>&, const Convex<2>&, double, DVec2&);
template bool find_flat_normal(const Convex<3>&, const Convex<3>&, double, DVec3&);

}  // namespace graze::detail
