#include <array>
#include <bit>

#include "convex/core_gap.hpp"
#include "convex/pair_kernels.hpp"
#include "convex/pieces.hpp"
#include "convex/qhull.hpp"
#include "convex/taper.hpp"
#include "support/isa.hpp"

namespace graze::test {
namespace {

using Words = std::array<std::uint64_t, sizeof(Gap<3>) / 8>;

// A plane with this much room, and two points this far apart, prove a distance from both sides.
GRAZE_PROPERTY(Gap, IsProvedByItsPlaneAndPoints, 20000) {
    const Gap<D> gap = gap_of(scene.a, scene.b);
    ASSERT_TRUE(is_unit(gap.normal));
    ASSERT_NEAR(plain_separation(scene.a, scene.b, gap.normal), gap.distance, scene.tolerance);
    const bool curved = is_curved(scene.a.core) || is_curved(scene.b.core);
    const double tolerance = curved ? 1e-6 * scene.size : scene.tolerance;
    ASSERT_NEAR(distance_to(scene.a, gap.point_a), 0, tolerance);
    ASSERT_NEAR(distance_to(scene.b, gap.point_b()), 0, tolerance);
}

GRAZE_PROPERTY(Gap, MovingByTheDepthPartsAndNoDirectionIsShallower, 6000) {
    const Gap<D> gap = gap_of(scene.a, scene.b);
    ASSERT_NEAR(gap_of(scene.a, translated(scene.b, gap.normal * -gap.distance)).distance, 0, scene.tolerance);
    for (int i = 0; i < 16; ++i) {
        const DVec<D> other = i < 6 ? scene.direction() : gap.normal + scene.direction() * std::ldexp(1, 5 - i);
        ASSERT_LE(plain_separation(scene.a, scene.b, other / length(other)), gap.distance + scene.tolerance);
    }
}

GRAZE_PROPERTY(Gap, DepthAgreesWithQhull, 3000) {
    std::vector<DVec<D>> differences;
    for (const DVec<D>& of_a : corners_of(scene.a))
        for (const DVec<D>& of_b : corners_of(scene.b)) differences.push_back((of_a - of_b) / scene.size);
    const double cores_depth = -gap_of(scene.a, scene.b).distance - scene.a.radius - scene.b.radius;
    if (differences.empty() || differences.size() > 600) return;
    const QhullAnswer<D> answer = ask_qhull(differences);
    if (answer.vertices.empty()) return;
    ASSERT_NEAR(std::max(cores_depth, 0.0), std::max(answer.depth_of_origin * scene.size, 0.0), 4 * scene.tolerance);
}

GRAZE_PROPERTY(Gap, ClosedFormsAgreeWithTheGeneralMethod, 20000) {
    if (scene.a.core == Core::half_space || scene.b.core == Core::half_space) return;
    Gap<D> general{};
    ASSERT_TRUE(general_core_gap(scene.a, scene.b, infinity, general));
    ASSERT_NEAR(gap_of(scene.a, scene.b).distance, general.distance - scene.a.radius - scene.b.radius, scene.tolerance);
}

// The pairs of cores whose closed forms are kernels, as each seed comes round to them.
TEST(Gap, KernelsGiveTheSameBitsEverywhereAndAreProved) {
    int decided = 0;
    for (int round = 0; round < case_count(3000) && !HasFailure(); ++round)
        for (const auto& pair :
             {std::pair(Core::segment, Core::box), {Core::box, Core::box}, {Core::hull, Core::hull}}) {
            const Scene<3> scene(seed_of(round, pair.first, pair.second));
            SCOPED_TRACE(scene.describe());
            ASSERT_TRUE(std::pair(scene.a.core, scene.b.core) == pair);
            const Gap<3> gap = gap_of(scene.a, scene.b);
            on_every_isa([&] {
                const Gap<3> again = gap_of(scene.a, scene.b);
                ASSERT_EQ(std::bit_cast<Words>(gap), std::bit_cast<Words>(again));
            });
            Gap<3> general{};
            decided += pair.first == Core::hull &&
                       GRAZE_DISPATCH(hull_pair_gap(scene.a, scene.b, infinity, general)) == Verdict::found;
            general = {};
            ASSERT_TRUE(general_core_gap(scene.a, scene.b, infinity, general));
            ASSERT_NEAR(gap.distance, general.distance - scene.a.radius - scene.b.radius, scene.tolerance);
            ASSERT_NEAR(plain_separation(scene.a, scene.b, gap.normal), gap.distance, scene.tolerance);
            ASSERT_NEAR(distance_to(scene.a, gap.point_a), 0, scene.tolerance);
            ASSERT_NEAR(distance_to(scene.b, gap.point_b()), 0, scene.tolerance);
        }
    EXPECT_GT(decided, case_count(3000) / 50);
}

// Random scenes seldom pair two plump hulls, which is what their closed form is for.
TEST(Gap, PlumpHullsAgreeWithTheGeneralMethod) {
    std::vector<Hull<3>> hulls;
    for (Random random(1); hulls.size() < 60;) {
        std::vector<Vec3> points(4 + random.below(70));
        const auto off_center = static_cast<float>(random.below(2));
        const Vec3 center = random.point<3>(-0.3, 0.3) * off_center;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec3 p = random.direction<3>();
            const std::size_t side = i / 2, sides = (points.size() + 1) / 2;
            const double turn = 2 * pi * static_cast<double>(side) / static_cast<double>(sides);
            const Vec3 on_prism = narrow(DVec3{std::cos(turn), i % 2 == 0 ? 0.5 : -0.5, std::sin(turn)});
            const Vec3 on_grid{std::round(2 * p.x) / 2, std::round(2 * p.y) / 2, std::round(2 * p.z) / 2};
            points[i] = hulls.size() % 3 == 0 ? p + center : hulls.size() % 3 == 1 ? on_prism : on_grid;
        }
        hulls.push_back(build_hull<3>(points));
    }
    int decided = 0;
    for (int round = 0; round < case_count(6000) && !HasFailure(); ++round) {
        Scene<3> scene(seed_of(round, Core::box, Core::box));
        for (Convex<3>* piece : {&scene.a, &scene.b})
            *piece = hull_piece(hulls[scene.random.below(60)], piece->frame,
                                splat<3>(piece->size[0] + 1e-3 * scene.size), 0);
        if (scene.random.chance(0.4)) {
            const Gap<3> gap = gap_of(scene.a, scene.b);
            const double share = scene.random.real(-1, 0.2);
            const double left = share * std::ldexp(scene.size, -scene.random.below(30));
            scene.b = translated(scene.b, gap.normal * (left - gap.distance));
        }
        Gap<3> gap{}, general{};
        if (GRAZE_DISPATCH(hull_pair_gap(scene.a, scene.b, infinity, gap)) != Verdict::found) continue;
        ++decided;
        SCOPED_TRACE(round);
        ASSERT_TRUE(general_core_gap(scene.a, scene.b, infinity, general));
        ASSERT_NEAR(gap.distance, general.distance, scene.tolerance);
        ASSERT_NEAR(plain_separation(scene.a, scene.b, gap.normal), gap.distance, scene.tolerance);
        ASSERT_NEAR(distance_to(scene.a, gap.point_a), 0, scene.tolerance);
        ASSERT_NEAR(distance_to(scene.b, gap.point_b()), 0, scene.tolerance);
        on_every_isa([&] {
            Gap<3> again{};
            ASSERT_EQ(GRAZE_DISPATCH(hull_pair_gap(scene.a, scene.b, gap.distance + scene.tolerance, again)),
                      Verdict::found);
            ASSERT_EQ(std::bit_cast<Words>(gap), std::bit_cast<Words>(again));
        });
    }
    EXPECT_GT(decided, case_count(6000) / 4);
}

GRAZE_PROPERTY(Gap, SwappingMirrorsAndRigidMotionChangesNothing, 10000) {
    const Gap<D> gap = gap_of(scene.a, scene.b), swapped = gap_of(scene.b, scene.a);
    ASSERT_NEAR(swapped.distance, gap.distance, scene.tolerance);
    if (gap.distance > 0.01 * scene.size) {
        ASSERT_LT(length(swapped.normal + gap.normal), 1e-4);
    }
    const RigidMove<D> move{gap.point_a, scene.offset(),
                            turn_between(Rotation<D>{}, scene.random.template rotation<D>())};
    ASSERT_NEAR(gap_of(moved(scene.a, move, 1), moved(scene.b, move, 1)).distance, gap.distance, scene.tolerance);
}

GRAZE_PROPERTY(Gap, DoesNotDependOnTheLimit, 10000) {
    const Gap<D> gap = gap_of(scene.a, scene.b);
    Gap<D> limited{};
    ASSERT_TRUE(find_gap(scene.a, scene.b, gap.distance, limited));
    ASSERT_TRUE(limited.distance == gap.distance && limited.normal == gap.normal && limited.point_a == gap.point_a);
    ASSERT_FALSE(find_gap(scene.a, scene.b, std::nextafter(gap.distance, -infinity), limited));
    ASSERT_TRUE(are_within(scene.a, scene.b, std::max(gap.distance + scene.tolerance, 0.0)));
    if (gap.distance > scene.tolerance) {
        ASSERT_FALSE(are_within(scene.a, scene.b, gap.distance - scene.tolerance));
    }
}

GRAZE_PROPERTY(Gap, IsFiniteForAnyFloats, 10000) {
    scene.make_extreme();
    const Gap<D> gap = gap_of(scene.a, scene.b);
    ASSERT_TRUE(is_unit(gap.normal));
    ASSERT_TRUE(std::isfinite(gap.distance + length(gap.point_a)));
}

GRAZE_PROPERTY(Bounds, ReachAsFarAsThePiece, 2000) {
    if (scene.a.core == Core::half_space) return;
    const Bounds<D> bounds = bounds_of(scene.a);
    const Convex<D> origin = Convex<D>::point({});
    for (int i = 0; i < D; ++i) {
        ASSERT_NEAR(bounds.max[i], -plain_separation(scene.a, origin, unit_axis<D>(i)), scene.tolerance);
        ASSERT_NEAR(bounds.min[i], plain_separation(origin, scene.a, unit_axis<D>(i)), scene.tolerance);
    }
}

TEST(Gap, FlushBoxesTouchExactlyWhereTheyMeet) {
    const Gap<3> gap = gap_of(box_at<3>({}, {1, 1, 1}), box_at<3>({1.5, 0.25, 0}, {0.5, 0.5, 0.5}));
    EXPECT_EQ(gap.distance, 0);
    EXPECT_TRUE(gap.normal == unit_axis<3>(0));
    EXPECT_TRUE((gap.point_a == DVec3{1, 0.25, 0}));
}

TEST(Gap, HalfSpacesOverlapWithoutBoundUnlessTheyFace) {
    const Convex<2> floor = Convex<2>::half_space({}, {0, 1});
    EXPECT_EQ(gap_of(floor, Convex<2>::half_space({7, 3}, {0, -1})).distance, 3);
    EXPECT_EQ(gap_of(floor, Convex<2>::half_space({7, 3}, {1, 0})).distance, -beyond);
}

}  // namespace
}  // namespace graze::test
