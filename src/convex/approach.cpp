#include "convex/approach.hpp"

#include "convex/core.hpp"

namespace graze::detail {

template <int D>
double Approach<D>::noise() const {
    return noise_of(a) + noise_of(b) + 4 * (curve_tolerance_of(a) + curve_tolerance_of(b)) +
           0x1p-49 * std::abs(fraction) * largest_component(translation);
}

template <int D>
bool Approach<D>::close_in(double target, double slack, double limit) {
    // Even a graze quarters what is left with each step, so this many reach the noise from anywhere.
    for (int step = 0; step < 64; ++step) {
        const double left = gap.distance - target;
        if (left <= slack || left <= noise()) break;
        const double closing = dot(translation, gap.normal);
        if (closing <= 0x1p-50 * largest_component(translation)) return false;
        fraction += left / closing;
        if (fraction > limit) return false;
        plane = gap.normal;
        measure();
    }
    return true;
}

template <int D>
Touch<D> Approach<D>::touch(double target) const {
    // Where sharp cores meet, many normals are valid. The plane that stopped them is one that faces the move.
    const bool sharp = !is_zero(plane) && std::abs(gap.distance + a.radius + b.radius) <= 16 * noise();
    return {fraction, fraction > 0 ? target : std::min(gap.distance, target), sharp ? plane : gap.normal,
            gap.point_b()};
}

template struct Approach<2>;
template struct Approach<3>;

}  // namespace graze::detail
