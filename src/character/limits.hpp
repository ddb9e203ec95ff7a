// The nearest vector that a few half-spaces allow: sliding, and getting out of overlaps.
#pragma once

#include <array>

#include "math/vector.hpp"

namespace graze::detail {

// Starts at `wanted` and stays as near to it as the limits added so far allow. It is Seidel's incremental method, in
// the order given: an answer that breaks a new limit is replaced by one on that limit's plane.
template <int D>
class Limits {
public:
    static constexpr int capacity = 16;

    explicit Limits(const DVec<D>& wanted) : wanted_(wanted), nearest_(wanted) {}

    const DVec<D>& nearest() const { return nearest_; }

    // Demands dot(normal, x) >= least, for a unit normal. A limit that the earlier ones rule out, or that there is no
    // room for, changes nothing and gives false.
    bool add(const DVec<D>& normal, double least = 0) {
        if (count_ == capacity) return false;
        limits_[count_] = {normal, least};
        if (!obey<0>(count_, wanted_, {}, nearest_)) return false;
        ++count_;
        return true;
    }

private:
    struct Limit {
        DVec<D> normal;
        double least;
    };

    // Makes `x` obey limit `index` too, within the flat through `start` that is perpendicular to the `Fixed` axes.
    template <int Fixed>
    bool obey(int index, const DVec<D>& start, std::array<DVec<D>, D> axes, DVec<D>& x) const {
        const auto& [normal, least] = limits_[index];
        if (dot(normal, x) >= least - 1e-9 * (largest_component(wanted_) + std::abs(least))) return true;
        if constexpr (Fixed == D) {
            return false;
        } else {
            DVec<D> free = normal;
            for (int i = 0; i < Fixed; ++i) free = flatten(free, axes[i]);
            const double size = length(free);
            // Planes this close to parallel meet, if at all, too far away to matter.
            if (size < 1e-6) return least <= 0 && dot(normal, x) >= least - 2e-6 * length(x);
            axes[Fixed] = free / size;
            const DVec<D> on_plane = start + axes[Fixed] * ((least - dot(normal, start)) / size);
            DVec<D> candidate = on_plane;
            for (int earlier = 0; earlier < index; ++earlier)
                if (!obey<Fixed + 1>(earlier, on_plane, axes, candidate)) return false;
            x = candidate;
            return true;
        }
    }

    DVec<D> wanted_, nearest_;
    std::array<Limit, capacity> limits_;
    int count_ = 0;
};

}  // namespace graze::detail
