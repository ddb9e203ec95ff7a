// Plain answers, in doubles, to compare the trees with.
#pragma once

#include "support/random.hpp"
#include "tree/box_tree.hpp"

namespace graze::test {

// Infinite if the cast never meets the box.
template <int D>
double time_of_entry(const detail::BoxCast<D>& cast, const Aabb<D>& box) {
    double in = 0, out = detail::infinity;
    for (int i = 0; i < D; ++i) {
        const double low = box.min[i] - cast.half[i] - cast.origin[i],
                     high = box.max[i] + cast.half[i] - cast.origin[i];
        if (cast.direction[i] == 0) {
            if (low > 0 || high < 0) return detail::infinity;
            continue;
        }
        in = std::max(in, std::min(low / cast.direction[i], high / cast.direction[i]));
        out = std::min(out, std::max(low / cast.direction[i], high / cast.direction[i]));
    }
    return in <= out ? in : detail::infinity;
}

template <int D>
double distance_between(const Aabb<D>& a, const Aabb<D>& b) {
    using detail::widen;
    return length(highest(highest(widen(a.min) - widen(b.max), widen(b.min) - widen(a.max)), {}));
}

// Aimed at a corner of `target`: along axes and diagonals, from near and far, and with directions of any length.
template <int D>
detail::BoxCast<D> random_cast(Random& random, const Aabb<D>& target) {
    using namespace detail;
    DVec<D> direction = widen(random.direction<D>());
    constexpr double special[] = {0.0, -0.0, 1, -1, 1e-42, -1e-20};
    for (int i = 0; i < D; ++i)
        if (random.chance(0.4)) direction[i] = special[random.below(std::size(special))];
    const double distance = random.chance(0.7) ? random.below(30) : std::pow(10.0, random.real(0, 14));
    const double speed = random.chance(0.7) ? 1 : std::pow(10.0, random.real(-40, 40));
    const double limit = random.chance(0.5) ? infinity : distance / speed;
    const DVec<D> half = random.chance(0.5) ? DVec<D>{} : splat<D>(random.below(4) * 0.5);
    return {widen(random.chance(0.5) ? target.min : target.max) - direction * distance, direction * speed, half, limit};
}

}  // namespace graze::test
