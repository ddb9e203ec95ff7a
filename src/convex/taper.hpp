// The two cores that taper along their y axis: the cone, whole or cut off, and the drop.
#pragma once

#include "base/min_max.hpp"
#include "convex/convex.hpp"

namespace graze::detail {

GRAZE_INLINE bool is_tapered(Core core) {
    return core == Core::cone || core == Core::drop;
}

GRAZE_INLINE bool is_curved(Core core) {
    return core >= Core::cylinder && core <= Core::drop;
}

// The ends are discs in a cone, and balls in a drop.
struct Taper {
    double bottom, top;   // their radii
    double half;          // half the way from the middle of one to that of the other
    double sine, cosine;  // of the angle by which the side's normal leans up

    double widest() const { return max_of(bottom, top); }
    double radius_at(double end) const { return end > 0 ? top : bottom; }
};

template <int D>
Taper taper_of(Core core, const DVec<D>& size) {
    if (core == Core::cone) {
        const DVec2 side = normalize_or(DVec2{2 * size[1], size[0] - size[D - 1]}, {1, 0});
        return {size[0], size[D - 1], size[1], side[1], side[0]};
    }
    const double sine = size[0] == 0 ? 0 : size[0] / max_of(2 * size[1], std::abs(size[0]));
    return {max_of(size[0], 0.0), max_of(-size[0], 0.0), size[1], sine, std::sqrt(1 - sine * sine)};
}

// The unit vector straight out from the axis that is nearest to `direction`. Found in the core's frame, it is square to
// the axis even where `direction` runs along that.
template <int D>
DVec<D> outward_of(const Convex<D>& piece, const DVec<D>& direction) {
    DVec<D> local = piece.frame.basis.to_local(direction);
    local[1] = 0;
    return piece.frame.basis.to_world(normalize_or(local, unit_axis<D>(0)));
}

// In the core's own frame.
template <int D>
DVec<D> furthest_of_tapered(Core core, const DVec<D>& size, DVec<D> direction) {
    const bool is_cone = core == Core::cone;
    const double bottom = is_cone ? size[0] : max_of(size[0], 0.0), top = is_cone ? size[D - 1] : max_of(-size[0], 0.0);
    const double rise = direction[1];
    if (is_cone) direction[1] = 0;
    const DVec<D> outward = normalize_or(direction, unit_axis<D>(0));
    const bool is_top = 2 * size[1] * rise > (bottom - top) * dot(outward, direction);
    DVec<D> point = outward * (is_top ? top : bottom);
    point[1] += is_top ? size[1] : -size[1];
    return point;
}

// Of the largest ball round the core's origin that fits in it.
template <int D>
double inner_radius_of_tapered(Core core, const DVec<D>& size) {
    const Taper taper = taper_of(core, size);
    const double middle = (taper.bottom + taper.top) / 2;
    return core == Core::cone ? min_of(taper.half, middle * taper.cosine) : middle;
}

}  // namespace graze::detail
