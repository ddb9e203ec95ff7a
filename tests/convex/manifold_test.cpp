#include "convex/manifold.hpp"

#include <set>

#include "convex/overlap.hpp"
#include "convex/pieces.hpp"
#include "convex/taper.hpp"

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
    const double margin = (scene.random.chance(0.5) ? 0.01 : 1) * scene.size;
    const Manifold<D> manifold = manifold_of(scene.a, scene.b, gap, margin);
    ASSERT_GE(manifold.count, 1);
    ASSERT_EQ(ids_of(manifold).size(), static_cast<std::size_t>(manifold.count));
    ASSERT_EQ(manifold.points[0].distance, narrow(gap.distance));
    const double tolerance = 2e-4 * scene.size + 3e-7 * length(gap.point_a);
    for (int i = 0; i < manifold.count; ++i) {
        const auto& point = manifold.points[i];
        ASSERT_TRUE(point.distance >= narrow(gap.distance) && point.distance <= narrow(std::max(margin, gap.distance)));
        ASSERT_LE(length(widen(point.point_a) + gap.normal * point.distance - widen(point.point_b)), tolerance);
        ASSERT_NEAR(distance_to(scene.a, widen(point.point_a)), 0, tolerance);
        ASSERT_NEAR(distance_to(scene.b, widen(point.point_b)), 0, tolerance);
    }
}

// Clipping and trying every corner and edge share no code.
TEST(Manifold, ClippingToABoxSpansWhatShadowsDo) {
    for_scenes<3>(10000, [](Scene<3>& scene) {
        const Convex<3>&a = scene.a, &b = scene.b;
        if ((a.core != Core::box && b.core != Core::box) || std::max(a.core, b.core) == Core::half_space) return;
        if (is_curved(a.core) || is_curved(b.core)) return;  // only four corners of a cap are offered
        const Gap<3> gap = gap_of(a, b);
        const Feature<3> of_a = feature_of(a, gap.normal), of_b = feature_of(b, -gap.normal);
        PatchCorners<3> shadows(a, b, gap, infinity);
        offer_shadow_overlap(of_a, of_b, shadows);
        ContactPatch<3> wanted, got;
        shadows.finish(wanted);
        find_patch(a, b, gap, infinity, got);
        const auto area_of = [&](const ContactPatch<3>& patch) {
            const auto at = [&](int i) { return patch.points[std::min(i, patch.count - 1)].point_a; };
            const auto between = [&](int i, int j, int k) {  // two diagonals
                return std::abs(dot(cross(at(i) - at(0), at(j) - at(k)), gap.normal)) / 2;
            };
            return std::max({between(1, 2, 3), between(2, 1, 3), between(3, 1, 2)});
        };
        // Among more than four corners the two may choose differently, and any good choice spans half of the whole.
        const double share = std::max(wanted.count, got.count) < 4 ? 1 : 0.5, error = 1e-3 * scene.size * scene.size;
        ASSERT_GE(area_of(got), share * area_of(wanted) - error);
        ASSERT_GE(area_of(wanted), share * area_of(got) - error);
    });
}

GRAZE_PROPERTY(Manifold, HoldsTheFarCornersOfATiltedBox, 400) {
    const DTurn<D> tilt = cross(scene.direction(), scene.direction()) * 0.1;
    const Convex<D> crate = box_at<D>({0, 0.65}, splat<D>(0.5), tilt);
    DVec<D> half = splat<D>(9);
    half[1] = 1;
    for (const Convex<D>& ground : {Convex<D>::half_space({}, {0, 1}), box_at<D>({0, -1}, half)}) {
        const Manifold<D> manifold = manifold_within(crate, ground, 0.3);
        ASSERT_EQ(manifold.count, D == 2 ? 2 : 4);
        for (const auto& point : manifold.points) {
            ASSERT_NEAR(smallest_component(crate.frame.to_local(widen(point.point_a))), 0.5, 1e-6);
            ASSERT_NEAR(point.distance, point.point_a.y, 1e-6);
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

TEST(Manifold, OfACapsulesTipOnARimIsOnTheCapsule) {
    const Convex<3> drum = Convex<3>::of(Core::cylinder, Frame<3>::identity(), {0.7, 0.5, 0}, 0);
    for (const auto& [x, sunk, tilt] : {std::array{0.75, 0.02, 0.004}, {0.7, 0.19, -0.01}}) {
        const DVec3 middle{x, 2.1 - sunk, 0}, arm = basis_of_turn(DVec3{tilt, 0, 0}).axis[1] * 1.4;
        const Convex<3> pill = Convex<3>::segment(middle - arm, middle + arm, 0.2);
        const Manifold<3> manifold = manifold_within(pill, drum, 0.02);
        for (int i = 0; i < manifold.count; ++i)
            EXPECT_NEAR(distance_to(pill, widen(manifold.points[i].point_a)), 0, 1e-5);
    }
}

TEST(Manifold, OfACylinderKeepsItsIdsAsItRollsOrRocks) {
    const Convex<3> floor = Convex<3>::half_space({}, {0, 1, 0}), slab = box_at<3>({0, -1, 0}, {9, 1, 9});
    const Convex<3> standing = Convex<3>::of(Core::cylinder, {{0, 1, 0}, Basis<3>::identity()}, {1, 1, 0}, 0);
    const Convex<3> lying = moved(standing, {{0, 1, 0}, {}, {pi / 2, 0, 0}}, 1);
    for (const Convex<3>& ground : {floor, slab, triangle_piece({-9, 0, -9}, {0, 0, 9}, {9, 0, -9})})
        for (int step = 0; step < 100; ++step) {
            const Manifold<3> rolled = manifold_within(moved(lying, {{0, 1, 0}, {}, {0, 0, 0.07}}, step), ground, 0.05);
            ASSERT_EQ(ids_of(rolled), ids_of(manifold_within(lying, ground, 0.05)));
            for (const int i : {0, 1})  // right under the axis
                ASSERT_LT(length(absolute(widen(rolled.points[i].point_a)) - DVec3{0, 0, 1}), 1e-6);

            const auto [sine, cosine] = sine_cosine(step);
            const DVec3 tilt = DVec3{cosine, 0, sine} * std::ldexp(0.02, -step % 20);
            const Manifold<3> rocked = manifold_within(moved(standing, {{0, 1, 0}, {}, tilt}, 1), ground, 0.05);
            ASSERT_EQ(rocked.count, 4);
            ASSERT_EQ(ids_of(rocked), ids_of(manifold_within(standing, ground, 0.05)));
        }
}

TEST(Manifold, OfCapsulesNearlyInLineHasBothEnds) {
    const Convex<3> lower = Convex<3>::segment({-1, 0, 0}, {1, 0, 0}, 0.5);
    EXPECT_EQ(manifold_within(lower, Convex<3>::segment({-1, 1, -0.003}, {1, 1, 0.003}, 0.5), 0.01).count, 2);
    EXPECT_EQ(manifold_within(lower, Convex<3>::segment({-1, 1, -0.3}, {1, 1, 0.3}, 0.5), 0.01).count, 1);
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
