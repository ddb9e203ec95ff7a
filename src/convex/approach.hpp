// Newton's method on the signed distance of a piece that moves in a line. That distance is convex in the fraction, and
// each step goes up to a plane that parts the two, so no step overshoots; between polytopes the last one is exact.
#pragma once

#include "convex/cast.hpp"
#include "convex/gap.hpp"

namespace graze::detail {

template <int D>
struct Approach {
    const Convex<D>& a;
    DVec<D> translation;
    const Convex<D>& b;
    double fraction = 0;
    DVec<D> plane{};  // the normal of the plane that the last step went up to
    Gap<D> gap{};     // at `fraction`

    void measure() { find_gap(translated(a, translation * fraction), b, infinity, gap); }

    // How closely a distance can be met at this fraction.
    double noise() const;

    // From a measured gap, goes on until the distance is at most `target + slack`. False if that is not by `limit`.
    bool close_in(double target, double slack, double limit);

    // The touch where close_in() ended.
    Touch<D> touch(double target) const;
};

}  // namespace graze::detail
