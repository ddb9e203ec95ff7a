// The small distances by which a world keeps solids apart. Queries use none of them.
#pragma once

#include "base/min_max.hpp"
#include "math/tolerances.hpp"

namespace graze::detail {

template <class Real>
struct SkinOf {
    Real gap;  // solids rest this far apart

    // A move stops for anything that it would come this close to, and then backs off to the gap. So a body that rests
    // on a floor clears every seam in it.
    Real margin() const { return gap / 8; }
    // Resting anywhere between these two is left alone, or rounding would make bodies shiver.
    Real least() const { return gap * Real{0.75}; }
    Real most() const { return gap * Real{1.25}; }
    // Contact begins at one distance and ends at a larger one, so that it does not flicker.
    Real begin() const { return gap * 2; }
    Real end() const { return gap * 5; }
    // Closing in by less than this in one step is rounding error.
    Real noise() const { return gap / 1024; }
};
using Skin = SkinOf<double>;

// What is already partly through a one-way piece goes on through it.
inline bool is_through_one_way(double distance, const Skin& skin) {
    return distance < -skin.end();
}

// Whether a one-way piece blocks a body that is `distance` away from it along `outward`.
template <int D>
bool one_way_blocks(const DVec<D>& up, const DVec<D>& outward, double distance, const Skin& skin) {
    return dot(outward, up) >= cosines::one_way && !is_through_one_way(distance, skin);
}

// Beyond 10 km the gap grows with the spacing of floats, so that rounding a position cannot close it.
template <int D>
GRAZE_INLINE Skin skin_at(const DVec<D>& position, double unit) {
    return {max_of(0.002 * unit, 2e-7 * largest_component(position))};
}

}  // namespace graze::detail
