#include "convex/manifold.hpp"

#include <set>

#include "convex/pieces.hpp"

namespace graze::test {
namespace {

template <int D>
std::set<std::uint64_t> ids_of(const Manifold<D>& manifold) {
    std::set<std::uint64_t> ids;
    for (int i = 0; i < manifold.count; ++i) ids.insert(manifold.points[i].id);
    return ids;
}

template <int D>
Manifold<D> manifold_within(const Convex<D>& a, const Convex<D>& b, double margin) {
    return manifold_of(a, b, gap_of(a, b), margin);
}

GRAZE_PROPERTY(Manifold, PointsLieOnBothPieces, 10000) {
    const Gap<D> gap = gap_of(scene.a, scene.b);
    const double margin = 0.01 * scene.size;
    const Manifold<D> manifold = manifold_of(scene.a, scene.b, gap, margin);
    ASSERT_GE(manifold.count, 1);
    ASSERT_EQ(ids_of(manifold).size(), static_cast<std::size_t>(manifold.count));
    ASSERT_EQ(manifold.points[0].distance, narrow(gap.distance));
    const double tolerance = 2e-4 * scene.size + 3e-7 * length(gap.point_a);
    for (int i = 0; i < manifold.count; ++i) {
        const auto& point = manifold.points[i];
        ASSERT_TRUE(point.distance >= narrow(gap.distance) && point.distance <= narrow(std::max(margin, gap.distance)));
        ASSERT_LE(length(widen(point.point_a) + gap.normal * point.distance - widen(point.point_b)), tolerance);
        // A radius is added along the normal, which is a little short of the surface of a tilted feature.
        for (const auto& [piece, place] : {std::pair{scene.a, point.point_a}, std::pair{scene.b, point.point_b}}) {
            ASSERT_LE(distance_to(piece, widen(place)), tolerance);
            ASSERT_GE(distance_to(piece, widen(place)), -tolerance - piece.radius);
        }
    }
}

GRAZE_PROPERTY(Manifold, IdsSurviveSmallMotion, 2000) {
    // A crate on a crate, in line with it or not, and jiggled.
    DTurn<D> twist{}, jiggle;
    if constexpr (D == 3) twist = {0, scene.random.below(4) * 0.4, 0};
    DVec<D> place = per_axis<D>([&](int) { return 0.25 * scene.random.below(3); });
    place[1] = 0.999;
    const Convex<D> lower = box_at<D>({}, splat<D>(0.5)), upper = box_at<D>(place, splat<D>(0.5), twist);
    const DVec<D> arm = scene.direction();
    jiggle = cross(scene.direction(), arm) * 1e-7;
    const Convex<D> jiggled = moved(upper, {place, scene.direction() * 1e-6, jiggle}, 1);
    const Manifold<D> before = manifold_within(lower, upper, 0.01);
    ASSERT_EQ(before.count, D == 2 ? 2 : 4);
    ASSERT_EQ(ids_of(before), ids_of(manifold_within(lower, jiggled, 0.01)));
}

GRAZE_PROPERTY(Manifold, IsFiniteForAnyFloats, 10000) {
    scene.make_extreme();
    const Manifold<D> manifold = manifold_within(scene.a, scene.b, std::abs(scene.extreme()));
    ASSERT_GE(manifold.count, 1);
    for (const auto& point : manifold.points)
        ASSERT_TRUE(is_finite(point.point_a) && is_finite(point.point_b) && is_finite(point.distance));
}

TEST(Manifold, HasAPointForEachEndOrCornerThatRests) {
    const Convex<3> floor = Convex<3>::half_space({}, {0, 1, 0}), slab = box_at<3>({0, -1, 0}, {9, 1, 9});
    const Convex<3> barrel = Convex<3>::of(Core::cylinder, {{0, 1, 0}, Basis<3>::identity()}, {1, 1, 0}, 0);
    for (const Convex<3>& ground : {floor, slab, triangle_piece({-9, 0, -9}, {0, 0, 9}, {9, 0, -9})}) {
        EXPECT_EQ(manifold_within(ground, Convex<3>::point({0, 1, 0}, 1), 0).count, 1);
        EXPECT_EQ(manifold_within(ground, Convex<3>::segment({0, 1, 0}, {2, 1, 1}, 1), 0).count, 2);
        EXPECT_EQ(manifold_within(ground, box_at<3>({0, 1, 0}, {1, 1, 1}), 0).count, 4);
        EXPECT_EQ(manifold_within(ground, box_at<3>({0, 1.4, 0}, {1, 1, 1}, {0, 0, pi / 4}), 0).count, 2);
        EXPECT_EQ(manifold_within(barrel, ground, 0).count, 4);
        EXPECT_EQ(manifold_within(moved(barrel, {{0, 1, 0}, {}, {pi / 2, 0, 0}}, 1), ground, 0).count, 2);
    }
}

TEST(Manifold, RejoinsAFaceThatRoundingHasSplit) {
    const Quat rotation = axis_angle({1, 2, 3}, 1);
    std::vector<Vec3> points;
    for (const DVec3& corner : corners_of(box_at<3>({}, {1, 1, 1}))) points.push_back(rotate(rotation, narrow(corner)));
    const Hull<3> hull = build_hull<3>(points);
    ASSERT_GT(hull.faces.size(), 6U);
    for (const DVec3& up : basis_of(rotation).axis) {
        const Convex<3> cube = hull_piece(hull, Frame<3>::identity(), {1, 1, 1}, 0);
        EXPECT_EQ(manifold_within(cube, Convex<3>::half_space(-up, up), 0.01).count, 4);
    }
}

}  // namespace
}  // namespace graze::test
