// The closest motion that a set of planes allows.
#pragma once

#include <span>

#include "world/motion/track.hpp"

namespace graze::detail {

// A motion x is allowed if dot(normal, x) >= least.
template <int D>
struct Limit {
    DVec<D> normal;
    double least;
    Rank rank;
    std::uint32_t source;  // the caller's name for it
    bool dropped = false;

    double shortfall(const DVec<D>& x) const { return least - dot(normal, x); }
};

// The allowed motion closest to `wanted`. The limits are put in order of rank, and one is dropped if it cannot be kept
// together with those before it, or only by squirting out of a wedge at an absurd speed.
template <int D>
DVec<D> closest_allowed(const DVec<D>& wanted, std::span<Limit<D>> limits);

}  // namespace graze::detail
