// Tests of a query against eight boxes at once, for kernels. They work in floats, and round so as never to miss.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/min_max.hpp"
#include "simd/float8.hpp"
#include "tree/box_cast.hpp"
#include "tree/node.hpp"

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

// The slab test. From far away it starts where the cast enters the tree's bounds, so the distance costs no precision.
template <int D>
class CastProbe {
public:
    GRAZE_INLINE CastProbe(const BoxCast<D>& cast, const TreeBounds<D>& bounds)
        : origin_(cast.origin), direction_(cast.direction) {
        const double remoteness = largest_component(cast.origin), slack = remoteness * 0x1p-48 + 1e-30;
        if (remoteness > bounds.nearby) {
            start_ = start_of_cast(cast, bounds.box, slack);
            origin_ = cast.origin + cast.direction * start_;
        }
        if (const double speed = largest_component(direction_); speed < 0x1p-20 || speed > 0x1p20) {
            speed_ = speed;
            if (speed > 0) direction_ = direction_ / speed;
        }
        aim(0, cast.half[0] + slack), aim(1, cast.half[1] + slack);
        if constexpr (D == 3) aim(2, cast.half[2] + slack);
    }

    // Where ranks are measured from, and the move that one unit of rank stands for.
    GRAZE_INLINE const DVec<D>& origin() const { return origin_; }
    GRAZE_INLINE const DVec<D>& direction() const { return direction_; }

    // Negative if the limit comes before the tree.
    GRAZE_INLINE float rank_of(double limit) const {
        return static_cast<float>((min_of(limit, longest_cast) - start_) * (speed_ * (1 + 0x1p-20)));
    }

    // Zero times infinity arises only for a box that the padding alone touches, so it matters not where a NaN sorts.
    GRAZE_INLINE unsigned test(const Boxes8<D>& boxes, float last_rank, Float8& rank) const {
        const Float8 in = max_as_ints(entry(boxes, 0), entry(boxes, 1)),
                     out = min_as_ints(exit(boxes, 0), exit(boxes, 1));
        Float8 first = splat8(0), last = splat8(last_rank);
        if constexpr (D == 3) first = max_as_ints(first, entry(boxes, 2)), last = min_as_ints(last, exit(boxes, 2));
        rank = max_as_ints(in, first);
        return ~bits(above_as_ints(rank, min_as_ints(out, last)));
    }

private:
    GRAZE_INLINE void aim(int axis, double half) {
        const double origin = origin_[axis], step = direction_[axis];
        const double lead = std::copysign(half + (std::abs(origin) + half) * 0x1p-22, step);
        front_[axis] = splat8(static_cast<float>(origin + lead));
        back_[axis] = splat8(static_cast<float>(origin - lead));
        const float late = (1 + 0x1p-20F) / static_cast<float>(step);
        late_[axis] = splat8(late);
        early_[axis] = splat8(max_of(min_of(late * (1 - 0x1p-19F), 1e30F), -1e30F));
        const std::size_t flip = std::signbit(step) ? D : 0;
        entry_row_[axis] = axis + flip;
        exit_row_[axis] = axis + D - flip;
    }

    GRAZE_INLINE Float8 entry(const Boxes8<D>& boxes, int axis) const {
        return (load8(boxes.row[entry_row_[axis]]) - front_[axis]) * early_[axis];
    }
    GRAZE_INLINE Float8 exit(const Boxes8<D>& boxes, int axis) const {
        return (load8(boxes.row[exit_row_[axis]]) - back_[axis]) * late_[axis];
    }

    Float8 front_[D], back_[D];  // the leading and trailing faces of the box that is cast, padded
    Float8 early_[D], late_[D];  // the inverse direction, rounded each way
    std::size_t entry_row_[D], exit_row_[D];
    DVec<D> origin_, direction_;
    double start_ = 0, speed_ = 1;  // a rank is (t - start_) * speed_
};

GRAZE_KERNEL_END
