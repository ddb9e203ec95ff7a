// A ray through a TriangleTree, for kernels. Its time is one long chain of sums, so callers take it in whole.
#pragma once

#include <limits>

#include "simd/double3.hpp"
#include "tree/sheared_ray.hpp"
#include "tree/triangle_leaf.hpp"
#include "tree/walk.hpp"

GRAZE_KERNEL_BEGIN

struct MeshTree {
    static constexpr std::uint32_t root = 0;
    const CacheLine* lines;

    GRAZE_INLINE const Node<3>& node(std::uint32_t line) const {
        return *reinterpret_cast<const Node<3>*>(lines + line);
    }
    GRAZE_INLINE static bool wants(const Node<3>& /*node*/) { return true; }
    // A leaf is about as long as a node.
    GRAZE_INLINE void prefetch_child(std::uint32_t child) const { prefetch_node(node(child & ~leaf_flag)); }
};

// A ray as floats see it. One pad, in proportion to the whole mesh, covers all their rounding.
struct RoughRay {
    Vec3 start, heading;
    float pace;                        // `heading` is the direction times this
    float reach;                       // no vertex is further than this from `start` on any axis
    double start_time = 0, scale = 1;  // a rank is (t - start_time) * scale

    GRAZE_INLINE float pad() const { return reach * 0x1p-20F + 1e-18F; }
};

// The ray as it is. False if it is too remote, quick or slow for that, or not finite.
GRAZE_INLINE bool take_as_it_is(const Vec3& start, const Vec3& heading, float pace, const TreeBounds<3>& bounds,
                                RoughRay& rough) {
    const auto size_of = [](const Vec3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
    const float magnitude = static_cast<float>(bounds.magnitude), reach = magnitude + size_of(start);
    const float speed = size_of(heading);
    rough = {start, heading, pace, reach};
    return reach < min_of(32 * magnitude, 1e17F) && speed > 0x1p-20F && speed < 0x1p20F;
}

// From far away it starts where it enters the bounds, so the distance costs no precision.
GRAZE_INLINE RoughRay rough_ray(const DVec3& origin, const DVec3& direction, const TreeBounds<3>& bounds) {
    if (RoughRay rough; take_as_it_is(narrow(origin), narrow(direction), 1, bounds, rough)) [[likely]]
        return rough;
    const double slack = bounds.magnitude * 0x1p-37 + largest_component(origin) * 0x1p-47 + 1e-30;
    const double time = start_of_cast<3>({origin, direction, {}, 0}, bounds.box, slack);
    const double speed = largest_component(direction);
    const DVec3 start = origin + direction * time;
    const double reach = bounds.magnitude + largest_component(start) + slack * 0x1p22;
    return {narrow(start), narrow(direction / speed), 1, static_cast<float>(reach), time, speed};
}

// As CastProbe, in fewer registers and with less to work out first.
class RayProbe {
public:
    GRAZE_INLINE explicit RayProbe(const RoughRay& ray)
        : start_time_(ray.start_time), scale_(ray.scale * (1 + 0x1p-20)) {
        const auto lanes = [](const Vec3& v) { return twice(v.x, v.y, v.z, v.z); };
        const Float8 start = lanes(ray.start), heading = lanes(ray.heading), pad = splat8(ray.pad());
        const Float8 least = splat8(0x1p-50F);
        const Mask8 backwards = heading < splat8(0);
        const Float8 lead = select(backwards, -pad, pad);
        float front[8], back[8], rate[8];
        store8(front, start + lead), store8(back, start - lead);
        store8(rate, splat8(-1) / select(backwards, min8(heading, -least), max8(heading, least)) * splat8(ray.pace));
        const auto aim = [&, flips = bits(backwards)](std::size_t axis) {
            front_[axis] = splat8(front[axis]), back_[axis] = splat8(back[axis]), rate_[axis] = splat8(rate[axis]);
            const std::size_t flip = (flips >> axis & 1) * 3;
            entry_row_[axis] = axis + flip, exit_row_[axis] = axis + 3 - flip;
        };
        aim(0), aim(1), aim(2);
    }

    GRAZE_INLINE float rank_of(double limit) const { return static_cast<float>((limit - start_time_) * scale_); }

    GRAZE_INLINE unsigned test(const Boxes8<3>& boxes, float last_rank, Float8& rank) const {
        const auto entry = [&](int axis) { return (front_[axis] - load8(boxes.row[entry_row_[axis]])) * rate_[axis]; };
        const auto exit = [&](int axis) { return (back_[axis] - load8(boxes.row[exit_row_[axis]])) * rate_[axis]; };
        rank = max_as_ints(max_as_ints(entry(0), splat8(0)), max_as_ints(entry(1), entry(2)));
        return ~bits(
            above_as_ints(rank, min_as_ints(min_as_ints(exit(0), splat8(last_rank)), min_as_ints(exit(1), exit(2)))));
    }

private:
    Float8 front_[3], back_[3], rate_[3];  // the rate is minus the inverse direction
    std::size_t entry_row_[3], exit_row_[3];
    double start_time_, scale_;
};

// ShearedRay's test in floats, on a whole leaf. It drops only the triangles that are missed by more than its rounding.
class RaySieve {
public:
    GRAZE_INLINE RaySieve(const ShearedRay& ray, const RoughRay& rough) : ray_(ray) {
        const float start[] = {rough.start.x, rough.start.y, rough.start.z};
        start_[0] = start[ray.axis(0)], start_[1] = start[ray.axis(1)], start_[2] = start[ray.axis(2)];
        slope_[0] = static_cast<float>(ray.slope(0)), slope_[1] = static_cast<float>(ray.slope(1));
        drift_ =
            rough.reach < 1e18F ? rough.pad() : std::numeric_limits<float>::infinity();  // or products would overflow
    }

    GRAZE_INLINE unsigned test(const TriangleLeaf& leaf) const {
        const std::size_t count = leaf.vertex_count();
        float x[most_leaf_vertices], y[most_leaf_vertices];
        shear(leaf, 0, x, y);
        shear(leaf, 8, x, y);
        if (count > 16) shear(leaf, 16, x, y);
        const Float8 ax = gather8(x, count, leaf.vertex_of(0)), ay = gather8(y, count, leaf.vertex_of(0));
        const Float8 bx = gather8(x, count, leaf.vertex_of(1)), by = gather8(y, count, leaf.vertex_of(1));
        const Float8 cx = gather8(x, count, leaf.vertex_of(2)), cy = gather8(y, count, leaf.vertex_of(2));
        const Float8 u = bx * cy - by * cx, v = cx * ay - cy * ax, w = ax * by - ay * bx;

        // Each side has four coordinates that may have drifted, and two products that round by less than that.
        const Float8 largest = max8(max8(max8(abs8(ax), abs8(ay)), max8(abs8(bx), abs8(by))), max8(abs8(cx), abs8(cy)));
        const Float8 error = (largest + splat8(drift_)) * splat8(drift_ * 6);
        return ~bits((min8(min8(u, v), w) < -error) & (max8(max8(u, v), w) > error)) & leaf.used();
    }

private:
    GRAZE_INLINE void shear(const TriangleLeaf& leaf, int first, float* x, float* y) const {
        const Float8 depth = load8(leaf.row(ray_.axis(2)) + first) - splat8(start_[2]);
        store8(x + first, load8(leaf.row(ray_.axis(0)) + first) - splat8(start_[0]) - splat8(slope_[0]) * depth);
        store8(y + first, load8(leaf.row(ray_.axis(1)) + first) - splat8(start_[1]) - splat8(slope_[1]) * depth);
    }

    float start_[3], slope_[2];
    float drift_;  // the most by which a sheared coordinate is off
    const ShearedRay& ray_;
};

// ShearedRay::meets for one triangle of a leaf, with a lane for each corner and the same bits.
GRAZE_INLINE bool meets_triangle(const ShearedRay& ray, const TriangleLeaf& leaf, int lane, double& t) {
    const std::size_t a = leaf.vertex_of(0)[lane], b = leaf.vertex_of(1)[lane], c = leaf.vertex_of(2)[lane];
    const auto from_origin = [&](int i) {
        const float* row = leaf.row(ray.axis(i));
        return widen3(row[a], row[b], row[c]) - splat3(ray.origin(i));
    };
    const Double3 depth = from_origin(2);
    const Double3 x = from_origin(0) - depth * ray.slope(0), y = from_origin(1) - depth * ray.slope(1);
    const Double3 left = after(x) * before(y), sides = left - after(y) * before(x);
    if (lanes_above(abs3(sides), abs3(left) * ShearedRay::sure_share) != 7) [[unlikely]] {
        const DVec3 xs = split3(x), ys = split3(y), zs = split3(depth);
        return ray.meets({xs[0], ys[0], zs[0]}, {xs[1], ys[1], zs[1]}, {xs[2], ys[2], zs[2]}, t);
    }
    if (((lanes_above(sides, splat3(0)) + 1) & 6) != 0) return false;  // neither all nor none
    t = ray.time_within(split3(sides), split3(depth));
    return true;
}

// See TriangleTree::raycast. The boxes and the sieve allow for ShearedRay's own rounding, so the answer is that of
// trying every triangle.
GRAZE_INLINE bool find_triangle_hit(const TriangleTreeView& tree, const DVec3& origin, const DVec3& direction,
                                    const RoughRay& rough, double limit, bool any, TriangleHit& hit) {
    const RayProbe probe(rough);
    const ShearedRay ray(origin, direction);
    const RaySieve sieve(ray, rough);

    const CacheLine* best_leaf = nullptr;
    int best_lane = 0;
    walk_in_order(MeshTree{tree.lines}, probe, limit, [&](std::uint32_t line, float) {
        const TriangleLeaf leaf(tree.lines + line);
        for (unsigned lanes = sieve.test(leaf); lanes != 0;) {
            const int lane = take_lane(lanes);
            double t = 0;
            if (!meets_triangle(ray, leaf, lane, t) || t <= 0 || t > limit) continue;
            if (t == limit && best_leaf && leaf.index(lane) > TriangleLeaf(best_leaf).index(best_lane)) continue;
            best_leaf = tree.lines + line, best_lane = lane;
            limit = t;
            if (any) return false;
        }
        return true;
    });
    if (!best_leaf) return false;
    hit = {limit, TriangleLeaf(best_leaf).triangle(best_lane)};
    return true;
}

GRAZE_KERNEL_END
