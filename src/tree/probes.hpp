// Tests of a query against eight boxes at once, for kernels. They work in floats, and round so as never to miss.
#pragma once

#include <algorithm>
#include <cmath>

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
    // The cast runs from `from` to its limit.
    GRAZE_INLINE CastProbe(const BoxCast<D>& cast, double from, const TreeBounds<D>& bounds) : origin_(cast.origin) {
        const double remoteness = largest_component(cast.origin), slack = remoteness * 0x1p-48 + 1e-30;
        if (from != 0 || remoteness > bounds.nearby) {
            start_ = start_of_cast(cast, from, bounds.box, slack);
            origin_ = cast.origin + cast.direction * start_;
        }
        DVec<D> direction = cast.direction;
        if (const double speed = largest_component(direction); speed < 0x1p-20 || speed > 0x1p20) {
            speed_ = speed;
            if (speed > 0) direction = direction / speed;
        }
        const Float8 origin = max8(min8(in_both_halves(origin_), splat8(unlimited)), splat8(-unlimited));
        aim(origin, in_both_halves(direction), in_both_halves(cast.half + splat<D>(slack)));
    }

    // Where ranks are measured from.
    GRAZE_INLINE const DVec<D>& origin() const { return origin_; }

    // Negative if the limit comes before the tree.
    GRAZE_INLINE float rank_of(double limit) const {
        return static_cast<float>((std::min(limit, longest_cast) - start_) * (speed_ * (1 + 0x1p-20)));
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
    GRAZE_INLINE static Float8 in_both_halves(const DVec<D>& v) {
        const auto last = static_cast<float>(v[D - 1]);
        return twice(static_cast<float>(v[0]), static_cast<float>(v[1]), last, last);
    }

    // The low half is for entering a slab, and the high half for leaving it.
    GRAZE_INLINE void aim(Float8 origin, Float8 direction, Float8 half) {
        constexpr float early = 1 - 0x1p-20f, late = 1 + 0x1p-20f, endless = std::numeric_limits<float>::infinity();
        static constexpr float side[8] = {1, 1, 1, 1, -1, -1, -1, -1};
        static constexpr float rounding[8] = {early, early, early, early, late, late, late, late};
        static constexpr float slowest[8] = {1e30f, 1e30f, 1e30f, 1e30f, endless, endless, endless, endless};

        const Float8 slowness = load8(rounding) / direction;
        const Mask8 backwards = slowness < splat8(0);
        const Float8 lead = (half + (abs8(origin) + half) * splat8(0x1p-21f)) * load8(side);
        float face[8], scale[8];
        store8(face, origin + select(backwards, -lead, lead));
        store8(scale, max8(min8(slowness, load8(slowest)), -load8(slowest)));
        aim_axis(0, face, scale, bits(backwards));
        aim_axis(1, face, scale, bits(backwards));
        if constexpr (D == 3) aim_axis(2, face, scale, bits(backwards));
    }

    GRAZE_INLINE void aim_axis(int axis, const float* face, const float* scale, unsigned backwards) {
        front_[axis] = splat8(face[axis]), back_[axis] = splat8(face[axis + 4]);
        early_[axis] = splat8(scale[axis]), late_[axis] = splat8(scale[axis + 4]);
        const std::size_t flip = (backwards >> axis & 1) * D;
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
    DVec<D> origin_;
    double start_ = 0, speed_ = 1;  // a rank is (t - start_) * speed_
};

GRAZE_KERNEL_END
