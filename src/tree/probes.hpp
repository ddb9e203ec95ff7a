// Tests of a query against eight boxes at once, for kernels. They work in floats, and round so as never to miss.
#pragma once

#include <algorithm>
#include <cmath>

#include "simd/float8.hpp"
#include "tree/box_tree.hpp"

GRAZE_KERNEL_BEGIN

template <int D>
class OverlapProbe {
public:
    GRAZE_INLINE explicit OverlapProbe(const Aabb<D>& box) {
        low_[0] = splat8(box.min.x), high_[0] = splat8(box.max.x);
        low_[1] = splat8(box.min.y), high_[1] = splat8(box.max.y);
        low_[D - 1] = splat8(box.min[D - 1]), high_[D - 1] = splat8(box.max[D - 1]);
    }

    // How far apart the boxes are on one axis: not positive where they overlap.
    GRAZE_INLINE Float8 gap(const Boxes8<D>& boxes, int axis) const {
        return max8(load8(boxes.row[axis]) - high_[axis], low_[axis] - load8(boxes.row[D + axis]));
    }

    GRAZE_INLINE unsigned test(const Boxes8<D>& boxes) const {
        Mask8 all = meets(boxes, 0) & meets(boxes, 1);
        if constexpr (D == 3) all = all & meets(boxes, 2);
        return bits(all);
    }

private:
    GRAZE_INLINE Mask8 meets(const Boxes8<D>& boxes, int axis) const {
        return (load8(boxes.row[axis]) <= high_[axis]) & (low_[axis] <= load8(boxes.row[D + axis]));
    }

    Float8 low_[D], high_[D];
};

// The next two rank the boxes by a float that is never negative. `rank_of` turns a limit into the last rank within it.

template <int D>
class NearnessProbe {
public:
    GRAZE_INLINE explicit NearnessProbe(const Aabb<D>& box) : box_(box) {}

    GRAZE_INLINE float rank_of(double limit) const { return static_cast<float>(limit * limit * (1 + 0x1p-20) + 1e-37); }

    GRAZE_INLINE unsigned test(const Boxes8<D>& boxes, float last_rank, Float8& rank) const {
        rank = squared_gap(boxes, 0) + squared_gap(boxes, 1);
        if constexpr (D == 3) rank = rank + squared_gap(boxes, 2);
        return bits(rank <= splat8(last_rank));
    }

private:
    GRAZE_INLINE Float8 squared_gap(const Boxes8<D>& boxes, int axis) const {
        const Float8 gap = max8(box_.gap(boxes, axis), splat8(0));
        return gap * gap;
    }

    OverlapProbe<D> box_;
};

// The slab test. It starts where the cast enters the tree's bounds, so a far origin costs no precision.
template <int D>
class CastProbe {
public:
    // The cast runs from `from` to its limit.
    GRAZE_INLINE CastProbe(const BoxCast<D>& cast, double from, const Aabb<D>& bounds)
        : start_(std::max(from, -longest)), speed_(largest_component(cast.direction)) {
        const DVec<D> half = cast.half + splat<D>(largest_component(cast.origin) * 0x1p-48 + 1e-30);
        enter<0>(cast, half, bounds);
        enter<1>(cast, half, bounds);
        if constexpr (D == 3) enter<2>(cast, half, bounds);
        origin_ = cast.origin + cast.direction * start_;
        aim<0>(cast, half);
        aim<1>(cast, half);
        if constexpr (D == 3) aim<2>(cast, half);
    }

    // Where ranks are measured from.
    GRAZE_INLINE const DVec<D>& origin() const { return origin_; }

    // Negative if the limit comes before the tree.
    GRAZE_INLINE float rank_of(double limit) const {
        return static_cast<float>((std::min(limit, longest) - start_) * speed_ * (1 + 0x1p-20));
    }

    // A NaN, from zero times infinity, loses to the second operand: the cast counts as being within that slab.
    GRAZE_INLINE unsigned test(const Boxes8<D>& boxes, float last_rank, Float8& rank) const {
        Float8 in = max8(entry(boxes, 0), splat8(0)), out = min8(exit(boxes, 0), splat8(last_rank));
        if constexpr (D == 2) {
            in = max8(entry(boxes, 1), in);
            out = min8(exit(boxes, 1), out);
        } else {
            in = max8(max8(entry(boxes, 1), entry(boxes, 2)), in);
            out = min8(min8(exit(boxes, 1), exit(boxes, 2)), out);
        }
        rank = in;
        return bits(in <= out);
    }

private:
    static constexpr double longest = 1e200;

    template <int Axis>
    GRAZE_INLINE void enter(const BoxCast<D>& cast, const DVec<D>& half, const Aabb<D>& bounds) {
        const double step = cast.direction[Axis], now = cast.origin[Axis] + step * start_;
        const double low = widen(bounds.min[Axis]) - half[Axis], high = widen(bounds.max[Axis]) + half[Axis];
        if ((now >= low && now <= high) || step == 0) return;
        const double entry = ((step > 0 ? low : high) - cast.origin[Axis]) / step;
        start_ = std::clamp(entry * (entry > 0 ? 1 - 0x1p-48 : 1 + 0x1p-48), start_, longest);
    }

    template <int Axis>
    GRAZE_INLINE void aim(const BoxCast<D>& cast, const DVec<D>& half) {
        const double step = cast.direction[Axis];
        const double lead = std::copysign(half[Axis] + (std::abs(origin_[Axis]) + half[Axis]) * 0x1p-23, step);
        front_[Axis] = splat8(static_cast<float>(origin_[Axis] + lead));
        back_[Axis] = splat8(static_cast<float>(origin_[Axis] - lead));
        const double slowness = step == 0 ? infinity : speed_ / std::abs(step);
        early_[Axis] = splat8(static_cast<float>(std::copysign(std::min(slowness, 1e30) * (1 - 0x1p-21), step)));
        late_[Axis] = splat8(static_cast<float>(std::copysign(slowness * (1 + 0x1p-21), step)));
        const int flip = static_cast<int>(std::signbit(step)) * D;
        entry_row_[Axis] = Axis + flip;
        exit_row_[Axis] = Axis + D - flip;
    }

    GRAZE_INLINE Float8 entry(const Boxes8<D>& boxes, int axis) const {
        return (load8(boxes.row[entry_row_[axis]]) - front_[axis]) * early_[axis];
    }
    GRAZE_INLINE Float8 exit(const Boxes8<D>& boxes, int axis) const {
        return (load8(boxes.row[exit_row_[axis]]) - back_[axis]) * late_[axis];
    }

    Float8 front_[D], back_[D];  // the leading and trailing faces of the box that is cast
    Float8 early_[D], late_[D];  // the inverse direction, rounded each way
    std::size_t entry_row_[D], exit_row_[D];
    DVec<D> origin_;
    double start_, speed_;
};

GRAZE_KERNEL_END
