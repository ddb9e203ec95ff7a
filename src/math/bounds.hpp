// Axis-aligned boxes of doubles, and their outward rounding to the floats that trees hold.
#pragma once

#include "math/frame.hpp"

namespace graze::detail {

// Where the bounds of a half-space end: beyond every float, and finite so that no sum or product gives a NaN.
inline constexpr double beyond = 1e39;

template <int D>
struct Bounds {
    DVec<D> min, max;

    static constexpr Bounds empty() { return {splat<D>(beyond), splat<D>(-beyond)}; }
    static constexpr Bounds everything() { return {splat<D>(-beyond), splat<D>(beyond)}; }
    GRAZE_INLINE static Bounds around(const DVec<D>& center, const DVec<D>& half) {
        return {center - half, center + half};
    }

    GRAZE_INLINE DVec<D> center() const { return (min + max) * 0.5; }
    GRAZE_INLINE DVec<D> half() const { return (max - min) * 0.5; }
    GRAZE_INLINE Bounds grown(double margin) const { return {min - splat<D>(margin), max + splat<D>(margin)}; }
    GRAZE_INLINE Bounds moved(const DVec<D>& offset) const { return {min + offset, max + offset}; }
    GRAZE_INLINE Bounds joined(const Bounds& other) const { return {lowest(min, other.min), highest(max, other.max)}; }
    GRAZE_INLINE Bounds joined(const DVec<D>& point) const { return {lowest(min, point), highest(max, point)}; }
    GRAZE_INLINE Bounds swept(const DVec<D>& translation) const { return joined(moved(translation)); }

    GRAZE_INLINE bool overlaps(const Bounds& other) const {
        for (int i = 0; i < D; ++i)
            if (min[i] > other.max[i] || other.min[i] > max[i]) return false;
        return true;
    }
    GRAZE_INLINE bool contains(const Bounds& other) const {
        for (int i = 0; i < D; ++i)
            if (other.min[i] < min[i] || other.max[i] > max[i]) return false;
        return true;
    }
};

// Half the size of the axis-aligned box around a turned box.
template <int D>
GRAZE_INLINE DVec<D> turned_half(const Basis<D>& basis, const DVec<D>& half) {
    DVec<D> sum = absolute(basis.axis[0]) * half[0];
    for (int i = 1; i < D; ++i) sum += absolute(basis.axis[i]) * half[i];
    return sum;
}

template <int D>
GRAZE_INLINE Bounds<D> widen(const Aabb<D>& box) {
    return {widen(box.min), widen(box.max)};
}

// A finite float box that holds `bounds`, as far as floats reach.
template <int D>
GRAZE_INLINE Aabb<D> round_outward(const Bounds<D>& bounds) {
    const auto slack = [](const DVec<D>& corner) { return absolute(corner) * 0x1p-23 + splat<D>(0x1p-126); };
    return {narrow(bounds.min - slack(bounds.min)), narrow(bounds.max + slack(bounds.max))};
}

template <int D>
GRAZE_INLINE bool overlaps(const Aabb<D>& a, const Aabb<D>& b) {
    int all = 1;
    for (int i = 0; i < D; ++i) all &= int{a.min[i] <= b.max[i]} & int{b.min[i] <= a.max[i]};
    return all != 0;
}

template <int D>
double furthest_corner(const Bounds<D>& box) {
    return length(highest(absolute(box.min), absolute(box.max)));
}

// The box around a turned box. It sums in the order of Frame::to_world, so no point of the box is rounded out of it.
template <int D>
Bounds<D> bounds_in_world(const Bounds<D>& local, const Frame<D>& frame) {
    Bounds<D> sum{};
    for (int i = 0; i < D; ++i) {
        const DVec<D> low = frame.basis.axis[i] * local.min[i], high = frame.basis.axis[i] * local.max[i];
        sum = {sum.min + lowest(low, high), sum.max + highest(low, high)};
    }
    return sum.moved(frame.origin);
}

}  // namespace graze::detail
