#include "tree/probes.hpp"
#include "tree/query_kernel.hpp"
#include "tree/sweep_kernel.hpp"
#include "tree/sweep_sieve.hpp"
#include "tree/triangle_leaf.hpp"
#include "tree/triangle_ray.hpp"
#include "tree/walk.hpp"

GRAZE_KERNEL_BEGIN
namespace {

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
    const CastProbe<3> probe(cast, tree.bounds);
    const SweepSieve<Arms> sieve(body, probe.origin() - cast.origin, probe.direction(),
                                 largest_component(cast.origin) * 0x1p-48, tree.bounds.magnitude);
    return offer_in_order(tree, probe, cast.limit, visit, sieve);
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
    return cast.limit < 0 ? cast.limit : offer_in_order(tree, CastProbe<3>(cast, tree.bounds), cast.limit, visit);
}

double sweep_at_triangles(const TriangleTreeView& tree, const BoxCast<3>& cast, const RoundedBox& body,
                          FunctionRef<double(const TreeTriangle&)> visit) {
    if (cast.limit < 0) return cast.limit;
    if (body.arm_count == 0) return offer_sifted<0>(tree, cast, body, visit);
    return body.arm_count == 1 ? offer_sifted<1>(tree, cast, body, visit) : offer_sifted<3>(tree, cast, body, visit);
}

unsigned sift_triangles(const RoundedBox& body, const DVec3& direction, double limit, double slack, unsigned lanes,
                        LooseTriangles& triangles) {
    const auto corner = [&](int i) {
        return Vec3x8{load8(triangles.corners[i][0]), load8(triangles.corners[i][1]), load8(triangles.corners[i][2])};
    };
    const Triangles8 all{corner(0), corner(1), corner(2)};
    const double speed = largest_component(direction);
    const double magnitude = -widen(least_of(-max8(max8(largest8(all.a), largest8(all.b)), largest8(all.c))));
    const auto last = static_cast<float>(min_of(limit, longest_cast) * speed * (1 + 0x1p-20));
    Float8 entry = splat8(0);
    const DVec3 heading = direction / speed;
    if (body.arm_count == 3)
        lanes = SweepSieve<3>(body, -body.center, heading, slack, magnitude).sift(all, lanes, entry, last);
    else if (body.arm_count == 1)
        lanes = SweepSieve<1>(body, -body.center, heading, slack, magnitude).sift(all, lanes, entry, last);
    else
        lanes = SweepSieve<0>(body, -body.center, heading, slack, magnitude).sift(all, lanes, entry, last);
    store8(triangles.entry, entry);
    return lanes;
}

double nearest_triangles(const TriangleTreeView& tree, const Aabb3& box, double limit,
                         FunctionRef<double(const TreeTriangle&)> visit) {
    return limit < 0 ? limit : offer_in_order(tree, NearnessProbe<3>(box), limit, visit);
}

bool raycast_triangles(const TriangleTreeView& tree, const DVec3& origin, const DVec3& direction, double limit,
                       bool any, TriangleHit& hit) {
    return find_triangle_hit(tree, origin, direction, rough_ray(origin, direction, tree.bounds), limit, any, hit);
}

GRAZE_KERNEL_END
