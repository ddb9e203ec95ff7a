#include "convex/cast.hpp"

#include "convex/approach.hpp"
#include "convex/core.hpp"
#include "convex/landing.hpp"
#include "convex/pieces.hpp"

namespace graze::test {
namespace {

// Draws a back along a move, so that most moves meet b.
template <int D>
DVec<D> draw_back(Scene<D>& scene) {
    const double stretch = scene.random.chance(0.1) ? 256 : 4;
    const DVec<D> translation = scene.offset() * stretch;
    if (scene.random.chance(0.7)) scene.a = translated(scene.a, translation * -0.5);
    return translation;
}

// The least distance between two fractions, by golden section: the distance is convex.
template <int D>
double least_distance(const Scene<D>& scene, const DVec<D>& translation, double low, double high) {
    const auto at = [&](double fraction) {
        return gap_of(translated(scene.a, translation * fraction), scene.b).distance;
    };
    const double at_ends = std::min(at(low), at(high)), golden = 0.6180339887498949;
    double inner = low + golden * (high - low), least = at(inner);
    for (int i = 0; i < 52; ++i) {
        const double other = inner + (1 - golden) * (low - inner), distance = at(other);
        if (distance < least) {
            high = inner, inner = other, least = distance;
        } else {
            low = high, high = other;
        }
    }
    return std::min(least, at_ends);
}

template <int D>
DTurn<D> random_turn(Scene<D>& scene) {
    double angle = 0;
    if (!scene.random.chance(0.2)) {
        angle = scene.random.real(-1, 1);
        angle *= std::ldexp(16, -scene.random.below(12));
    }
    if constexpr (D == 2)
        return angle;
    else
        return (scene.random.chance(0.3) ? gap_of(scene.a, scene.b).normal : scene.direction()) * angle;
}

GRAZE_PROPERTY(Cast, EndsTouchingAndNothingEarlierIsCloser, 6000) {
    const DVec<D> translation = draw_back(scene);
    const double margin = scene.random.chance(0.5) ? 0 : std::ldexp(scene.size, -scene.random.below(14));
    Touch<D> touch{}, limited{};
    if (!cast(scene.a, translation, scene.b, margin, 1, touch)) {
        ASSERT_GT(least_distance(scene, translation, 0, 1), margin - scene.tolerance);
        return;
    }
    const Convex<D> there = translated(scene.a, translation * touch.fraction);
    ASSERT_TRUE(is_unit(touch.normal));
    ASSERT_LE(touch.distance, margin);
    ASSERT_NEAR(gap_of(there, scene.b).distance, touch.distance, scene.tolerance);
    ASSERT_NEAR(plain_separation(there, scene.b, touch.normal), touch.distance, scene.tolerance);
    ASSERT_NEAR(distance_to(scene.b, touch.point_b), 0, 100 * scene.tolerance);
    // That plane kept the two apart all the way, and the distance is the margin only where it had to stop.
    if (touch.fraction > 0) {
        ASSERT_EQ(touch.distance, margin);
        ASSERT_GT(plain_separation(scene.a, scene.b, touch.normal), margin - scene.tolerance);
    }
    ASSERT_TRUE(cast(scene.a, translation, scene.b, margin, touch.fraction, limited));
    ASSERT_TRUE(limited.fraction == touch.fraction && limited.normal == touch.normal);
}

GRAZE_PROPERTY(Pressing, HitsIfAndOnlyIfItGetsDeep, 3000) {
    const DVec<D> translation = draw_back(scene);
    const double tolerance = 100 * scene.tolerance, start = gap_of(scene.a, scene.b).distance;
    Touch<D> touch{};
    const Press press = cast_pressing(scene.a, translation, scene.b, tolerance, 1, touch);
    if (press == Press::overlap) {
        ASSERT_LT(start, 0);
        return;
    }
    ASSERT_GE(start, -tolerance);
    if (press == Press::none) {
        ASSERT_GT(least_distance(scene, translation, 0, 1), -1.2 * tolerance);
        return;
    }
    const Convex<D> there = translated(scene.a, translation * touch.fraction);
    ASSERT_NEAR(gap_of(there, scene.b).distance, 0, touch.fraction > 0 ? scene.tolerance : tolerance);
    ASSERT_GT(dot(touch.normal, translation), 0);
    const bool is_thick =
        scene.a.radius + scene.b.radius + inner_radius_of(scene.a) + inner_radius_of(scene.b) > 2 * tolerance;
    if (is_thick) {
        ASSERT_LT(least_distance(scene, translation, touch.fraction, touch.fraction + 1), -0.9 * tolerance);
    }
}

GRAZE_PROPERTY(Landing, AgreesWithNewtonsMethod, 12000) {
    if constexpr (D == 3) {
        if (scene.a.core == Core::half_space) return;
        const DVec3 middle = center_of(scene.a), translation = scene.offset() * 8;
        const auto corner = [&] { return middle + translation * 0.5 + scene.offset() * 4; };
        const DVec3 corners[] = {corner(), corner(), corner()};
        const Convex<3> floor = triangle_piece(corners[0], corners[1], corners[2]);
        const double depth = scene.random.chance(0.5) ? 0 : std::ldexp(scene.size, -scene.random.below(20));
        const double margin = depth > 0 ? 0 : std::ldexp(scene.size, -scene.random.below(20));
        Touch<3> touch{};
        const Verdict verdict = cast_onto_triangle(scene.a, translation, floor, margin, depth, 1, touch);
        if (verdict == Verdict::undecided) return;
        Approach<3> approach(scene.a, translation, floor);
        ASSERT_EQ(approach.start(margin, 1 + 1e-9) && approach.close_in(margin, 0, 1 + 1e-9),
                  verdict == Verdict::found);
        if (verdict != Verdict::found) return;
        ASSERT_NEAR((approach.fraction - touch.fraction) * dot(translation, touch.normal), 0, scene.tolerance);
        const Convex<3> there = translated(scene.a, translation * touch.fraction);
        ASSERT_NEAR(plain_separation(there, floor, touch.normal), margin, scene.tolerance);
        ASSERT_NEAR(distance_to(floor, touch.point_b), 0, scene.tolerance);
        ASSERT_NEAR(distance_to(there, touch.point_b), margin, 100 * scene.tolerance);
        ASSERT_TRUE(depth == 0 || approach.close_in(-1.1 * depth, 0.1 * depth, touch.fraction + 1));
    }
}

TEST(Pressing, SlidesOverSeamsAndStopsAtWalls) {
    const Convex<2> crate = box_at<2>({0.75, 1.5}, {0.25, 0.5});
    Touch<2> touch{};
    for (const double x : {0.5, 1.5, 2.5})
        EXPECT_EQ(cast_pressing(crate, {8, 0}, box_at<2>({x, 0.5 + 1e-7}, {0.5, 0.5}), 1e-6, 1, touch), Press::none);
    ASSERT_EQ(cast_pressing(crate, {8, 0}, box_at<2>({7.5, 1.5}, {0.5, 0.5}), 1e-6, 1, touch), Press::hit);
    EXPECT_NEAR(touch.fraction, 0.75, 1e-12);
    ASSERT_EQ(cast_pressing(crate, {1, -2}, box_at<2>({0.5, 0.5}, {0.5, 0.5}), 1e-6, 1, touch), Press::hit);
    EXPECT_EQ(touch.fraction, 0);
    EXPECT_EQ(cast_pressing(crate, {0, 1}, box_at<2>({0.5, 0.6}, {0.5, 0.5}), 1e-6, 1, touch), Press::overlap);

    Touch<3> rolling{};
    const Convex<3> floor = triangle_piece({1, 0, -1}, {1, 0, 1}, {2, 0, 0});
    EXPECT_EQ(cast_pressing(Convex<3>::point({0, 0.5, 0}, 0.5), {3, 0, 0}, floor, 1e-6, 1, rolling), Press::none);
}

TEST(Pressing, ThingsOfNoThicknessHitWhenTheyWouldPassThrough) {
    const Convex<3> floor = triangle_piece({-1, 0, -1}, {-1, 0, 1}, {1, 0, 0});
    Touch<3> touch{};
    for (const double x : {0.0, -1.0, 1.0}) {
        ASSERT_EQ(cast_pressing(Convex<3>::point({x, 1, 0}), {0, -4, 0}, floor, 1e-6, 1, touch), Press::hit);
        EXPECT_NEAR(touch.fraction, 0.25, 1e-12);
        EXPECT_NEAR(touch.normal[1], -1, 1e-12);
    }
    EXPECT_EQ(cast_pressing(Convex<3>::point({-2, 0, 0}), {4, 0, 0}, floor, 1e-6, 1, touch), Press::none);
    const Convex<3> wire = Convex<3>::segment({-1, 0, 0}, {1, 0, 0});
    EXPECT_EQ(cast_pressing(Convex<3>::segment({0, 1, -1}, {0, 1, 1}), {0, -2, 0}, wire, 1e-6, 1, touch), Press::hit);
    EXPECT_EQ(cast_pressing(Convex<3>::point({0, 1, 0}, 1e-4), {0, -2, 0}, floor, 1e-3, 1, touch), Press::hit);
    Touch<2> flat{};
    EXPECT_EQ(cast_pressing(Convex<2>::point({0, 1}), {1, -2}, Convex<2>::segment({-1, 0}, {1, 0}), 0, 1, flat),
              Press::hit);
}

GRAZE_PROPERTY(Turning, AgreesWithDenseSampling, 2000) {
    if (scene.a.core == Core::half_space && scene.b.core == Core::half_space) return;
    const DVec<D> translation = scene.random.chance(0.5) ? draw_back(scene) : DVec<D>{};
    const auto pivot_of = [&](const Convex<D>& piece) {
        return scene.random.chance(0.5) ? center_of(piece) : anchor_of(piece) + scene.offset();
    };
    const RigidMove<D> move_a{pivot_of(scene.a), translation, random_turn(scene)};
    const DVec<D> pivot_b = pivot_of(scene.b);
    const int pace_b = scene.random.below(2);
    const RigidMove<D> move_b{pivot_b, scene.offset() * pace_b, random_turn(scene)};
    const auto distance_at = [&](double fraction) {
        return gap_of(moved(scene.a, move_a, fraction), moved(scene.b, move_b, fraction)).distance;
    };
    const double margin = 2.5e-4 * scene.size, tolerance = 5e-5 * scene.size;
    const double sought = std::min(margin, distance_at(0) - 2 * tolerance);
    Touch<D> touch{}, limited{};
    const bool hit = cast_turning(scene.a, move_a, scene.b, move_b, margin, tolerance, 1, touch);
    for (int i = 1; i <= 48; ++i) ASSERT_GE(distance_at((hit ? touch.fraction : 1) * i / 48), sought - scene.tolerance);
    if (!hit) return;
    ASSERT_LE(distance_at(touch.fraction), sought + tolerance + scene.tolerance);
    ASSERT_NEAR(distance_at(touch.fraction), touch.distance, tolerance / 8);
    ASSERT_TRUE(cast_turning(scene.a, move_a, scene.b, move_b, margin, tolerance, touch.fraction, limited));
    ASSERT_EQ(limited.fraction, touch.fraction);
}

// Plain conservative advancement would need millions of steps for each of these, and so answer with a false touch.
TEST(Turning, DoesNotStallOnRestingContacts) {
    const auto touches = [](const Convex<3>& a, const RigidMove<3>& move_a, const Convex<3>& b,
                            const RigidMove<3>& move_b) {
        Touch<3> touch{};
        return cast_turning(a, move_a, b, move_b, 2.5e-4, 5e-5, 1, touch);
    };
    const Convex<3> table = box_at<3>({0, -0.5, 0}, {50, 0.5, 50}), crate = box_at<3>({20, 0.5002, 0}, {0.5, 0.5, 0.5});
    EXPECT_FALSE(touches(crate, {crate.frame.origin, {1, 0, 0}, {0, -70, 0}}, table, {{}, {}, {0, 1000, 0}}));
    const RigidMove<3> seesaw{{}, {}, {0, 0, 1}};
    EXPECT_FALSE(touches(crate, seesaw, table, seesaw));
    const Convex<3> wheel =
        Convex<3>::of(Core::cylinder, {{0, 0.5002, 0}, basis_of_turn(DVec3{pi / 2, 0, 0})}, {0.5, 0.1, 0}, 0);
    EXPECT_FALSE(touches(wheel, {wheel.frame.origin, {30, 0, 0}, {0, 0, -1000}}, table, {}));
    EXPECT_TRUE(touches(crate, {crate.frame.origin, {}, {0, 0, 0.01}}, table, {}));
}

GRAZE_PROPERTY(Cast, IsFiniteForAnyFloats, 3000) {
    scene.make_extreme();
    const auto vector = [&] { return per_axis<D>([&](int) { return scene.extreme(); }); };
    const auto expect_sound = [](const Touch<D>& touch) {
        EXPECT_TRUE(touch.fraction >= 0 && touch.fraction <= 1 && is_unit(touch.normal));
        EXPECT_TRUE(std::isfinite(touch.distance + length(touch.point_b)));
    };
    const DVec<D> translation = vector();
    const double margin = std::abs(scene.extreme());
    Touch<D> touch{};
    if (cast(scene.a, translation, scene.b, margin, 1, touch)) expect_sound(touch);
    if (cast_pressing(scene.a, translation, scene.b, margin, 1, touch) != Press::none) expect_sound(touch);
    if (scene.random.chance(0.9)) return;  // absurd spins use up the bound on steps, which takes a while
    const DVec<D> pivot = vector(), arm = vector();
    const RigidMove<D> move{pivot, translation, cross(scene.direction(), arm)};
    if (cast_turning(scene.a, move, scene.b, {}, margin, margin / 4, 1, touch)) expect_sound(touch);
}

}  // namespace
}  // namespace graze::test
