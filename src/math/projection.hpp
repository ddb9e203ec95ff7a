// The nearest point that a few half-spaces allow, by Seidel's incremental method: the answer changes only when a new
// limit excludes it, and then lies on that limit's plane, which leaves a problem of one dimension less.
#pragma once

#include <cstddef>

#include "base/assert.hpp"
#include "math/vector.hpp"

namespace graze::detail {

// A `Limit` demands dot(normal, x) >= least, for a unit normal, unless it is `dropped`.
template <int D, class Limit>
class Projection {
public:
    // A limit may be missed by `rounding`.
    Projection(const Limit* limits, double rounding) : limits_(limits), rounding_(rounding) {}

    bool excludes(std::size_t index, const DVec<D>& x) const {
        return !limits_[index].dropped && shortfall(index, x) > rounding_;
    }

    // Turns `x`, the point nearest to `wanted` within the limits before `index`, into the one within that limit too.
    // If there is none, it changes nothing and gives false.
    bool obey(std::size_t index, const DVec<D>& wanted, DVec<D>& x) { return obey_within<0>(index, wanted, x); }

private:
    double shortfall(std::size_t index, const DVec<D>& x) const {
        return limits_[index].least - dot(limits_[index].normal, x);
    }

    // The same in the flat through `wanted` that is perpendicular to the first `Pinned` axes.
    template <int Pinned>
    bool obey_within(std::size_t index, const DVec<D>& wanted, DVec<D>& x) {
        if (!excludes(index, x)) return true;
        if constexpr (Pinned == D) {
            return false;
        } else {
            DVec<D> free = limits_[index].normal;
            GRAZE_ASSERT(is_unit_or_zero(free));
            for (int i = 0; i < Pinned; ++i) free = flatten(free, axes_[i]);
            const double size = length(free);
            // Planes this close to parallel meet, if at all, too far away to matter.
            if (size < 1e-6) return limits_[index].least <= 0 && shortfall(index, x) <= 2e-6 * length(x);
            axes_[Pinned] = free / size;
            const DVec<D> on_plane = wanted + axes_[Pinned] * (shortfall(index, wanted) / size);
            DVec<D> candidate = on_plane;
            for (std::size_t earlier = 0; earlier < index; ++earlier)
                if (!obey_within<Pinned + 1>(earlier, on_plane, candidate)) return false;
            x = candidate;
            return true;
        }
    }

    const Limit* limits_;
    double rounding_;
    DVec<D> axes_[D] = {};  // orthonormal
};

}  // namespace graze::detail
