// The room between two parallel planes, which holds a slanting wall far more closely than its box does.
#pragma once

#include "base/min_max.hpp"
#include "graze/math.hpp"

namespace graze::detail {

template <int D>
struct Slab {
    Vec<D> normal{};  // if zero, it is all of space
    double low = 0, high = 0;

    // However this rounds, a box meets whatever a box within it meets.
    GRAZE_INLINE bool meets(const Aabb<D>& box) const {
        double least = 0, most = 0;
        for (int axis = 0; axis < D; ++axis) {
            const double from = double{normal[axis]} * double{box.min[axis]};
            const double to = double{normal[axis]} * double{box.max[axis]};
            least += min_of(from, to), most += max_of(from, to);
        }
        return !(least > high || most < low);
    }
};

}  // namespace graze::detail
