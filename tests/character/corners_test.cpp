#include "character/rig.hpp"
#include "support/random.hpp"

namespace graze::test {
namespace {

using Walls = Course;
using Spawns = Course;

// Rocks of every slope and size.
void add_rubble(Rig& rig, Random& random, int rocks, double spread) {
    for (int rock = 0; rock < rocks; ++rock) {
        const DVec3 center{random.real(-spread, spread), random.real(-0.3, 0.3), random.real(-spread, spread)};
        std::vector<DVec3> corners(6);
        for (DVec3& corner : corners) corner = center + detail::widen(random.point<3>(-0.7, 0.7));
        rig.add_solid(corners);
    }
}

TEST_P(Walls, ItSlidesAlongAWallAtTheWalksShareOfSpeed) {
    for (const double degrees : {3.0, 40.0, 85.0}) {
        const DVec3 along = normalize_or(DVec3{1, 0, tangent(degrees)}, {});
        Rig& rig = start(flat);
        const DVec2 step{along[0], along[2]}, thickness{along[2], -along[0]};
        for (double i = -3; i < 12; ++i) {
            const DVec2 a = thickness * 0.6 + step * i;
            rig.add_pillar({a, a + step, a + step + thickness, a + thickness});
        }
        const Outcome before = rig.walk({4, 0, 0}, 1.2), after = rig.walk({4, 0, 0}, 1);
        EXPECT_LT(length(after.feet - before.feet - along * (4 * along[0])), 1e-3) << degrees;
        EXPECT_EQ(after.blows + after.moves_in_air, 0) << degrees;
    }
}

TEST_P(Walls, CornersHoldItStillAndLetItGo) {
    for (const double half_angle : {5.0, 20.0, 45.0, 80.0}) {
        for (const double speed : {3.0, 25.0}) {
            SCOPED_TRACE(testing::Message() << half_angle << " degrees, " << speed << " m/s");
            Rig& rig = start({{-40, -4}, {0, 0}, {40, 4}});
            const DVec2 side = normalize_or(DVec2{-1, tangent(half_angle)}, {}) * 20;
            for (const double sign : {-1.0, 1.0})
                rig.add_pillar({{7, 0}, {7 + side[0], sign * side[1]}, {9, sign * side[1]}, {9, 0}});
            rig.place({0, 0, 0.1});
            const DVec3 into{speed, 0, 0};
            const Outcome in = rig.walk(into, 12 / speed), held = rig.walk(into, 0.5);
            EXPECT_NEAR(in.feet[2], 0, 1e-3);
            EXPECT_LT(held.distance, 1e-6);
            EXPECT_EQ(held.blows + held.moves_in_air + in.moves_in_air, 0);
            EXPECT_NEAR(rig.walk({-3, 0, 0}, 1).feet[0], in.feet[0] - 3, 1e-3);
        }
    }
}

TEST_P(Walls, StairsAreClimbedWhileLeaningOnTheirSideWall) {
    for (const double speed : {0.1, 4.0}) {
        Rig& rig = start({{-5, 0}, {0.5, 0}, {0.5, 0.2}, {0.8, 0.2}, {0.8, 0.4}, {9, 0.4}});
        rig.add_pillar(rectangle(-5, 0.41, 9, 2));
        const Outcome up = rig.walk({speed, 0, speed}, 1 / speed);
        EXPECT_NEAR(up.feet[0], 1, 0.01) << speed;
        EXPECT_NEAR(up.feet[1], 0.4, 1e-3) << speed;
    }
}

TEST_P(Walls, TheEdgesOfASteepWedgeAreNoWayUp) {
    for (const double offset : {-0.3, 0.0, 0.2, 0.39}) {
        for (const double sideways : {0.0, 0.5, 2.0}) {
            Rig& rig = start(flat);
            rig.add_solid({{1, 0, offset}, {1, 0, 9}, {4, 5, offset}, {4, 5, 9}, {4, 0, offset}, {4, 0, 9}});
            EXPECT_LT(rig.walk({2, 0, sideways}, 2).highest, 0.301) << offset << ", " << sideways;
        }
    }
}

// On the flat the wall leads it to the ramp, and on the ramp the overhang leads it back.
TEST_P(Walls, ItComesToRestWhereAnOverhangingWallCrossesAValley) {
    for (const double drift : {0.03, 0.045, 0.055, 0.06}) {
        for (const double speed : {0.7, 1.5, 4.0}) {
            SCOPED_TRACE(testing::Message() << drift << " sideways, " << speed << " m/s");
            Rig& rig = start({{-9, 0}, {0, 0}, {8, 2}});
            rig.add_solid({{-9, -1, 1.5}, {9, -1, 1.5}, {-9, 7, -0.5}, {9, 7, -0.5}, {-9, 7, 3}, {9, 7, 3}});
            rig.place({is_round() ? -0.07 : -0.42, 0, 0.35});
            const DVec3 walk{drift * speed, 0, speed};
            EXPECT_LE(rig.walk(walk, 2).reversals, 2);
        }
    }
}

// The sill can be climbed only by sliding round the jamb, as the lintel leaves no room to hop.
TEST_P(Walls, ItSqueezesPastAJambWithoutWavering) {
    for (int seed = 0; seed < case_count(12); ++seed) {
        Random random(seed);
        Rig& rig = start(flat, {.radius = 0.3});
        rig.add_block(rectangle(1, 0, 2, 0.25));
        rig.add_block(rectangle(1, 1.75, 2, 3));
        rig.add_pillar(rectangle(1.015, -3, 2, 0));
        const bool square_on = seed % 2 == 1;  // so that it takes several moves to drift across the gap to the jamb
        rig.place({0, 0, square_on ? random.real(0.02, 0.05) : random.real(0.09, 0.2)});
        EXPECT_LE(rig.walk({3, 0, square_on ? -0.03 : -0.3}, 1).reversals, 1) << seed;
    }
}

// The faces of rocks lead it sideways, to where it would slip or fall back down them. The seeds are some that did.
TEST_P(Walls, AWalkAmongRocksDoesNotLoseGroundOrWaver) {
    for (const auto& [seed, last_turn] :
         {std::pair{1, 4}, {7, 8}, {73, 16}, {90, 18}, {108, 13}, {126, 2}, {127, 19}}) {
        Random random(seed);
        Rig& rig = start(flat, {.radius = random.real(0.25, 0.45)});
        add_rubble(rig, random, 30, 2.5);
        DVec3 walk{};
        for (int turn = 0; turn <= last_turn; ++turn) {
            rig.place({random.real(-2, 2), 1, random.real(-2, 2)});
            walk = detail::widen(random.point<3>(-4, 4));
        }
        rig.walk({}, 0.5);
        const Outcome outcome = rig.walk(walk, 1);
        EXPECT_LT(outcome.setback, 3e-4) << seed;
        EXPECT_LT(outcome.reversals, 4) << seed;
    }
}

TEST_P(Walls, ItKeepsItsGroundUpTheRidgeOfASteepRock) {
    Rig& rig = start(flat, {.radius = 0.27});
    rig.add_solid({{-0.0848, -0.015, 2.6375},
                   {0.129, 0.9642, 2.6551},
                   {-0.0768, 0.2071, 1.7589},
                   {0.4254, -0.1055, 1.9323},
                   {-0.157, 0.1006, 2.4343}});
    rig.place({-0.274, 0.35, 1.7867});
    rig.walk({}, 0.1);
    EXPECT_LE(rig.walk({0.5488, 0, 1.5626}, 0.5).landings, 1);
}

TEST_P(Spawns, ItGetsOutOfAFloorUpwards) {
    for (const double depth : {0.001, 0.1, 0.5, 0.9, 1.1}) {
        Rig& rig = start({{-9, 0}, {-0.39, 0}, {0.1, 0}, {0.7, 0}, {9, 0}});
        rig.place({0, -depth, 0});
        const Outcome out = rig.walk({}, 0);
        EXPECT_LT(length(out.feet), 0.005) << depth;
        EXPECT_TRUE(out.grounded) << depth;
        EXPECT_TRUE(is_zero(out.velocity)) << depth;
    }
}

TEST_P(Spawns, ItGetsOutOfAWallTheShortWay) {
    for (const double depth : {0.05, 0.35}) {
        Rig& rig = start(flat);
        rig.add_block(rectangle(0.4 - depth, 0, 5, 9));
        EXPECT_LT(length(rig.walk({}, 0).feet - DVec3{-depth - 0.002, 0, 0}), 0.002) << depth;
    }
}

TEST_P(Spawns, ItGetsOutOfAGapThatIsTooNarrow) {
    Rig& rig = start(flat);
    rig.add_block(rectangle(-0.7, 0, -0.3, 2));
    rig.add_block(rectangle(0.3, 0, 0.7, 2));
    EXPECT_GT(rig.walk({}, 0).distance, 1);
    EXPECT_TRUE(rig.walk({}, 1).grounded);
}

// The same moves are made twice.
TEST_P(Spawns, RubbleNeverHoldsItInsideAndItsOrderDoesNotMatter) {
    for (int seed = 0; seed < case_count(3); ++seed) {
        DVec3 ends[2];
        for (const bool reversed : {false, true}) {
            Random random(seed);
            Rig& rig = start(flat);
            if (reversed) rig.reverse_obstacles();
            add_rubble(rig, random, is_3d() ? 40 : 8, 4);
            for (int turn = 0; turn < 12; ++turn) {
                if (random.chance(0.3)) rig.place({random.real(-3, 3), random.real(-0.3, 1), random.real(-3, 3)});
                if (random.chance(0.3)) rig.set_velocity({0, 4, 0});
                ends[reversed] = rig.walk(detail::widen(random.point<3>(-4, 4)), 0.5).feet;
            }
        }
        EXPECT_TRUE(ends[0] == ends[1]) << seed;
    }
}

INSTANTIATE_TEST_SUITE_P(, Walls, testing::ValuesIn(builds(3)), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, Spawns, testing::ValuesIn(builds()), testing::PrintToStringParamName());

}  // namespace
}  // namespace graze::test
