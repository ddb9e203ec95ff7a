#include "tree/probes.hpp"
#include "tree/query_kernel.hpp"
#include "tree/sheared_ray.hpp"
#include "tree/sweep_sieve.hpp"
#include "tree/triangle_leaf.hpp"
#include "tree/walk.hpp"

GRAZE_KERNEL_BEGIN
namespace {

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

GRAZE_INLINE Vec3x8 corners_of(const TriangleLeaf& leaf, int corner) {
    return {gather8(leaf.row(0), leaf.vertex_count(), leaf.vertex_of(corner)),
            gather8(leaf.row(1), leaf.vertex_count(), leaf.vertex_of(corner)),
            gather8(leaf.row(2), leaf.vertex_count(), leaf.vertex_of(corner))};
}

GRAZE_INLINE Triangles8 triangles_of(const TriangleLeaf& leaf) {
    return {corners_of(leaf, 0), corners_of(leaf, 1), corners_of(leaf, 2)};
}

GRAZE_INLINE Boxes8<3> boxes_of(const Triangles8& triangles) {
    Boxes8<3> boxes;
    const auto bound = [&](int axis, const Float8& a, const Float8& b, const Float8& c) {
        store8(boxes.row[axis], min8(min8(a, b), c));
        store8(boxes.row[3 + axis], max8(max8(a, b), c));
    };
    const auto& [a, b, c] = triangles;
    bound(0, a.x, b.x, c.x), bound(1, a.y, b.y, c.y), bound(2, a.z, b.z, c.z);
    return boxes;
}

struct NoSieve {
    GRAZE_INLINE static unsigned sift(const Triangles8& /*triangles*/, unsigned lanes, Float8& /*rank*/,
                                      float /*last*/) {
        return lanes;
    }
};

template <class Probe, class Sieve = NoSieve>
GRAZE_INLINE double offer_in_order(const TriangleTreeView& tree, const Probe& probe, double limit,
                                   FunctionRef<double(const TreeTriangle&)> visit, const Sieve& sieve = {}) {
    walk_in_order(MeshTree{tree.lines}, probe, limit, [&](std::uint32_t line, float last_rank) {
        const TriangleLeaf leaf(tree.lines + line);
        const Triangles8 triangles = triangles_of(leaf);
        Float8 rank8;
        unsigned lanes = probe.test(boxes_of(triangles), last_rank, rank8) & leaf.used();
        if (lanes != 0) lanes = sieve.sift(triangles, lanes, rank8, last_rank);
        float rank[8];
        store8(rank, rank8);
        while (lanes != 0) {
            unsigned others = lanes;
            int nearest = take_lane(others);
            while (others != 0) {
                const int other = take_lane(others);
                nearest = rank[other] < rank[nearest] ? other : nearest;
            }
            limit = visit(leaf.triangle(nearest));
            if (limit < 0) return false;
            lanes &= ~(1U << nearest) & bits(load8(rank) <= splat8(probe.rank_of(limit)));
        }
        return true;
    });
    return limit;
}

template <int Arms>
double offer_sifted(const TriangleTreeView& tree, const BoxCast<3>& cast, const RoundedBox& body,
                    FunctionRef<double(const TreeTriangle&)> visit) {
    const CastProbe<3> probe(cast, 0, tree.bounds);
    const SweepSieve<Arms> sieve(body, probe.origin() - cast.origin, probe.direction(),
                                 largest_component(cast.origin) * 0x1p-48, tree.bounds.magnitude);
    return offer_in_order(tree, probe, cast.limit, visit, sieve);
}

// ShearedRay's test in floats, on a whole leaf. It drops only the triangles that are missed by more than its rounding.
class RaySieve {
public:
    // `start` is on the ray to within `slack`, and no vertex has a coordinate larger than `magnitude`.
    GRAZE_INLINE RaySieve(const ShearedRay& ray, const DVec3& start, double slack, double magnitude) : ray_(ray) {
        start_[0] = splat8(static_cast<float>(start[ray.axis(0)]));
        start_[1] = splat8(static_cast<float>(start[ray.axis(1)]));
        start_[2] = splat8(static_cast<float>(start[ray.axis(2)]));
        slope_[0] = splat8(static_cast<float>(ray.slope(0)));
        slope_[1] = splat8(static_cast<float>(ray.slope(1)));
        const double reach = magnitude + largest_component(start), drift = 2 * slack + reach * 0x1.4p-21 + 1e-18;
        drift_ = splat8(static_cast<float>(reach < 1e18 ? drift : infinity));  // or products would overflow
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
        const Float8 error = (largest + drift_) * (drift_ * splat8(6));
        return ~bits((min8(min8(u, v), w) < -error) & (max8(max8(u, v), w) > error)) & leaf.used();
    }

private:
    GRAZE_INLINE void shear(const TriangleLeaf& leaf, int first, float* x, float* y) const {
        const Float8 depth = load8(leaf.row(ray_.axis(2)) + first) - start_[2];
        store8(x + first, load8(leaf.row(ray_.axis(0)) + first) - start_[0] - slope_[0] * depth);
        store8(y + first, load8(leaf.row(ray_.axis(1)) + first) - start_[1] - slope_[1] * depth);
    }

    Float8 start_[3], slope_[2];
    Float8 drift_;  // the most by which a sheared coordinate is off
    const ShearedRay& ray_;
};

GRAZE_INLINE DVec3 sheared_corner(const ShearedRay& ray, const TriangleLeaf& leaf, int corner, int lane) {
    const std::size_t i = leaf.vertex_of(corner)[lane];
    return ray.shear(widen(leaf.row(ray.axis(0))[i]), widen(leaf.row(ray.axis(1))[i]), widen(leaf.row(ray.axis(2))[i]));
}

}  // namespace

bool overlap_triangles(const TriangleTreeView& tree, const Aabb3& box, FunctionRef<bool(const TreeTriangle&)> visit) {
    const OverlapProbe<3> probe(box);
    return walk(MeshTree{tree.lines}, probe, [&](std::uint32_t line) {
        const TriangleLeaf leaf(tree.lines + line);
        for (unsigned lanes = probe.test(boxes_of(triangles_of(leaf))) & leaf.used(); lanes != 0;)
            if (!visit(leaf.triangle(take_lane(lanes)))) return false;
        return true;
    });
}

double cast_at_triangles(const TriangleTreeView& tree, const BoxCast<3>& cast,
                         FunctionRef<double(const TreeTriangle&)> visit) {
    return cast.limit < 0 ? cast.limit : offer_in_order(tree, CastProbe<3>(cast, 0, tree.bounds), cast.limit, visit);
}

double sweep_at_triangles(const TriangleTreeView& tree, const BoxCast<3>& cast, const RoundedBox& body,
                          FunctionRef<double(const TreeTriangle&)> visit) {
    if (cast.limit < 0) return cast.limit;
    if (body.arm_count == 0) return offer_sifted<0>(tree, cast, body, visit);
    return body.arm_count == 1 ? offer_sifted<1>(tree, cast, body, visit) : offer_sifted<3>(tree, cast, body, visit);
}

double nearest_triangles(const TriangleTreeView& tree, const Aabb3& box, double limit,
                         FunctionRef<double(const TreeTriangle&)> visit) {
    return limit < 0 ? limit : offer_in_order(tree, NearnessProbe<3>(box), limit, visit);
}

// The boxes and the sieve allow for ShearedRay's own rounding, so the answer is that of trying every triangle.
bool raycast_triangles(const TriangleTreeView& tree, const DVec3& origin, const DVec3& direction, double from,
                       double limit, bool any, TriangleHit& hit) {
    const double slack = tree.bounds.magnitude * 0x1p-37 + largest_component(origin) * 0x1p-48;
    const CastProbe<3> probe({origin, direction, splat<3>(slack), limit}, from, tree.bounds);
    const ShearedRay ray(origin, direction);
    const RaySieve sieve(ray, probe.origin(), slack, tree.bounds.magnitude);

    bool found = false;
    walk_in_order(MeshTree{tree.lines}, probe, limit, [&](std::uint32_t line, float) {
        const TriangleLeaf leaf(tree.lines + line);
        for (unsigned lanes = sieve.test(leaf); lanes != 0;) {
            const int lane = take_lane(lanes);
            double t = 0;
            if (!ray.meets(sheared_corner(ray, leaf, 0, lane), sheared_corner(ray, leaf, 1, lane),
                           sheared_corner(ray, leaf, 2, lane), t) ||
                t <= from || t > limit)
                continue;
            const TreeTriangle triangle = leaf.triangle(lane);
            if (found && t == limit && triangle.index > hit.triangle.index) continue;
            hit = {t, triangle};
            limit = t;
            found = true;
            if (any) return false;
        }
        return true;
    });
    return found;
}

GRAZE_KERNEL_END
