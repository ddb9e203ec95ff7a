// Newton's method on the signed distance of a piece that moves in a line. That distance is convex in the fraction, and
// each step goes up to a plane that parts the two, so no step overshoots; between polytopes the last one is exact.
#pragma once

#include "convex/cast.hpp"
#include "convex/core.hpp"
#include "convex/gap.hpp"

namespace graze::detail {

template <int D>
class Approach {
public:
    double fraction = 0;
    Gap<D> gap{};  // at `fraction`

    GRAZE_INLINE Approach(const Convex<D>& a, const DVec<D>& translation, const Convex<D>& b)
        : a_(a), b_(b), translation_(translation), rest_noise_(noise_between(a, b)) {}

    // Measures the gap at a fraction before which the distance is above `margin`. False, at little cost, for most pairs
    // that do not get that close by `limit`.
    bool start(double margin, double limit);

    void start_at(double first_fraction) {
        fraction = first_fraction;
        measure();
    }

    // Goes on until the distance is at most `target + slack`. False if that is not by `limit`.
    bool close_in(double target, double slack, double limit);

    // The touch where close_in() ended.
    Touch<D> touch(double target) const;

    // How closely a distance can be met at this fraction.
    double noise() const { return rest_noise_ + 0x1p-49 * std::abs(fraction) * largest_component(translation_); }

private:
    void measure() { find_gap(fraction == 0 ? a_ : translated(a_, translation_ * fraction), b_, infinity, gap); }

    const Convex<D>&a_, &b_;
    DVec<D> translation_;
    double rest_noise_;
    DVec<D> plane_{};  // the normal of the plane that the last step went up to
};

}  // namespace graze::detail
