// Tells, for eight triangles at once, a time before which a moving rounded box cannot touch them. For kernels.
//
// Along any axis at all, the two meet only while their shadows do. So rounding in the choice of an axis does no harm,
// and the rounding in its use is covered by a little more radius.
#pragma once

#include "base/min_max.hpp"
#include "simd/vec3x8.hpp"
#include "tree/rounded_box.hpp"

GRAZE_KERNEL_BEGIN

struct Triangles8 {
    Vec3x8 a, b, c;
};

template <int Arms>
class SweepSieve {
public:
    // The box is moved by `offset` first, to within `slack`. No corner has a coordinate larger than `magnitude`.
    GRAZE_INLINE SweepSieve(const RoundedBox& box, const DVec3& offset, const DVec3& direction, double slack,
                            double magnitude)
        : center_(splat8(box.center + offset)), direction_(splat8(direction)) {
        double size = box.radius;
        for (int i = 0; i < Arms; ++i) arms_[i] = splat8(box.arms[i]), size += largest_component(box.arms[i]);
        const double place = largest_component(box.center + offset);
        const double radius = box.radius + 2 * slack + place * 0x1p-23 + size * rounding + 1e-18;
        // Beyond this, a product could overflow where the length of its axis does not.
        radius_ = splat8(static_cast<float>(place + size + magnitude < 1e15 ? radius : infinity));
    }

    // Drops those of `lanes` that are not touched from `entry` to `last`, and raises `entry` for the rest.
    GRAZE_INLINE unsigned sift(const Triangles8& triangles, unsigned lanes, Float8& entry, float last) const {
        Window window{{triangles.a - center_, triangles.b - center_, triangles.c - center_}, {}, entry, splat8(last)};
        const auto& [a, b, c] = window.corners;
        window.radius = radius_ + max8(max8(largest8(a), largest8(b)), largest8(c)) * splat8(rounding);
        const Vec3x8 edges[3] = {b - a, c - b, a - c};
        narrow_along(cross(edges[0], edges[1]), window);
        lanes &= window.open();
        if (lanes == 0) return 0;
        if constexpr (Arms == 3) {
            for (int i = 0; i < 3; ++i) narrow_along(cross(arms_[i], arms_[(i + 1) % 3]), window);
            if ((lanes & window.open()) == 0) return 0;
            for (const Vec3x8& arm : arms_)
                for (const Vec3x8& edge : edges) narrow_along(cross(arm, edge), window);
        } else {
            narrow_along(way_to_rim(window, edges), window);
        }
        entry = window.entry;
        return lanes & window.open();
    }

private:
    // Of a shadow, as a share of the largest coordinates of the triangle and the box.
    static constexpr float rounding = 0x1p-19F;

    struct Window {
        Triangles8 corners;  // from the centre
        Float8 radius, entry, exit;

        GRAZE_INLINE unsigned open() const { return ~bits(entry > exit); }
    };

    // A bound that comes out as NaN changes nothing.
    GRAZE_INLINE void narrow_along(const Vec3x8& axis, Window& window) const {
        const Float8 a = dot(axis, window.corners.a), b = dot(axis, window.corners.b), c = dot(axis, window.corners.c);
        Float8 reach = window.radius * sqrt8(dot(axis, axis) + splat8(1e-36F));
        if constexpr (Arms > 0) reach = reach + abs8(dot(axis, arms_[0]));
        if constexpr (Arms > 1) reach = reach + (abs8(dot(axis, arms_[1])) + abs8(dot(axis, arms_[2])));
        const Float8 low = min8(min8(a, b), c) - reach, high = max8(max8(a, b), c) + reach;
        const Float8 rate = dot(axis, direction_), slowness = splat8(1) / abs8(rate);
        const Mask8 backwards = rate < splat8(0);
        window.entry = max8(select(backwards, -high, low) * slowness, window.entry);
        window.exit = min8(select(backwards, -low, high) * slowness, window.exit);
    }

    // The shortest way from the core, where it is at the entry, to an edge. As an axis, it makes a step of Newton's
    // method.
    GRAZE_INLINE Vec3x8 way_to_rim(const Window& window, const Vec3x8 (&edges)[3]) const {
        const Vec3x8 moved = direction_ * window.entry;
        const Vec3x8 first = way_to_edge(window.corners.a - moved, edges[0]);
        const Vec3x8 second = way_to_edge(window.corners.b - moved, edges[1]);
        const Vec3x8 third = way_to_edge(window.corners.c - moved, edges[2]);
        const Float8 to_first = dot(first, first), to_second = dot(second, second);
        return select(dot(third, third) < min8(to_first, to_second), third,
                      select(to_first < to_second, first, second));
    }

    GRAZE_INLINE Vec3x8 way_to_edge(const Vec3x8& start, const Vec3x8& edge) const {
        const auto from = [](float least, Float8 share) { return min8(max8(share, splat8(least)), splat8(1)); };
        const Float8 squared = dot(edge, edge), behind = -dot(start, edge);
        if constexpr (Arms == 0) {
            return start + edge * from(0, behind / squared);
        } else {
            const Vec3x8& arm = arms_[0];
            const Float8 arm_squared = dot(arm, arm), both = dot(arm, edge), ahead = dot(start, arm);
            const Float8 guess = from(-1, (ahead * squared + behind * both) / (arm_squared * squared - both * both));
            const Float8 on_edge = from(0, (behind + guess * both) * (splat8(1) / squared));
            return start + edge * on_edge - arm * from(-1, (ahead + on_edge * both) * (splat8(1) / arm_squared));
        }
    }

    Vec3x8 center_, direction_, arms_[max_of(Arms, 1)];
    Float8 radius_;
};

GRAZE_KERNEL_END
