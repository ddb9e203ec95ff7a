// What trees are built from.
#pragma once

#include <cstdint>

#include "base/min_max.hpp"
#include "math/bounds.hpp"

namespace graze::detail {

// A box that fills one Float8. Its upper corner is negated, so that one minimum joins two boxes. In 2D, z is zero.
struct alignas(32) Item {
    float low[3];
    std::uint32_t id;
    float negated_high[3];
    std::uint32_t layer;

    template <int D>
    GRAZE_INLINE static Item of(const Aabb<D>& box, std::uint32_t id, std::uint32_t layer) {
        if constexpr (D == 2)
            return {{box.min.x, box.min.y, 0}, id, {-box.max.x, -box.max.y, 0}, layer};
        else
            return {{box.min.x, box.min.y, box.min.z}, id, {-box.max.x, -box.max.y, -box.max.z}, layer};
    }

    template <int D>
    GRAZE_INLINE Aabb<D> box() const {
        if constexpr (D == 2)
            return {{low[0], low[1]}, {-negated_high[0], -negated_high[1]}};
        else
            return {{low[0], low[1], low[2]}, {-negated_high[0], -negated_high[1], -negated_high[2]}};
    }

    // Half the centre and a quarter of the width, so that differences of them stay finite.
    GRAZE_INLINE float middle(int axis) const { return low[axis] * 0.25f - negated_high[axis] * 0.25f; }
    GRAZE_INLINE float width(int axis) const { return -(low[axis] * 0.25f + negated_high[axis] * 0.25f); }
    GRAZE_INLINE float widest() const { return max_of(max_of(width(0), width(1)), width(2)); }
};

template <int D>
GRAZE_INLINE Aabb<D> joined(const Aabb<D>& a, const Aabb<D>& b) {
    const auto low = [&](int i) { return min_of(a.min[i], b.min[i]); };
    const auto high = [&](int i) { return max_of(a.max[i], b.max[i]); };
    if constexpr (D == 2)
        return {{low(0), low(1)}, {high(0), high(1)}};
    else
        return {{low(0), low(1), low(2)}, {high(0), high(1), high(2)}};
}

// In proportion to how often a query meets the box: its perimeter in 2D; in 3D its area, and a little for its length so
// that boxes in a row still compare.
template <int D>
GRAZE_INLINE double exposure(const Aabb<D>& box) {
    const DVec<D> size = widen(box.max) - widen(box.min);
    if constexpr (D == 2)
        return size[0] + size[1];
    else
        return size[0] * (size[1] + size[2]) + size[1] * size[2] + length_squared(size) * 0x1p-10;
}

}  // namespace graze::detail
