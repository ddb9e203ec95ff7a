#include "character/rig.hpp"

namespace graze::test {
namespace {

using Slopes = Course;
using Air = Course;

// It rises from x = 1.
Outline ramp(double degrees, double height) {
    return {{-20, 0}, {1, 0}, {1 + height / tangent(degrees), height}, {60, height}};
}

TEST_P(Slopes, RidgesAreCrossedAtTheWalksSpeedWithoutLeavingTheGround) {
    for (const double degrees : {10.0, 30.0, 45.0}) {
        for (const double speed : {1.0, 8.0, 40.0}) {
            for (const double step_height : {0.0, 0.3}) {
                SCOPED_TRACE(testing::Message() << degrees << " degrees, " << speed << " m/s, step " << step_height);
                const Outline ridge{{-5, 0}, {1, 0}, {2, tangent(degrees)}, {3, 0}, {9, 0}};
                const Outcome over = start(ridge, {.step_height = step_height}).walk({speed, 0, speed / 2}, 4 / speed);
                EXPECT_NEAR(over.feet[0], 4, 0.005);
                EXPECT_NEAR(over.feet[1], 0, 1e-3);
                EXPECT_NEAR(over.feet[2], is_3d() ? 2 : 0, 0.005);
                EXPECT_EQ(over.moves_in_air, 0);
            }
        }
    }
}

TEST_P(Slopes, ItStandsStillOnAWalkableSlope) {
    for (const double degrees : {5.0, 35.0, 45.0}) {
        Rig& rig = start(ramp(degrees, 4));
        rig.walk({2, 0, 0}, 1.2);
        const Outcome rest = rig.walk({}, 1);
        EXPECT_EQ(rest.distance, 0) << degrees;
        EXPECT_EQ(rest.moves_in_air, 0) << degrees;
        EXPECT_NEAR(-rest.ground_normal[0] / rest.ground_normal[1], tangent(degrees), 1e-3);
    }
}

TEST_P(Slopes, ASteepSlopeIsAWall) {
    for (const double degrees : {46.0, 60.0, 85.0, 89.9}) {
        for (const double speed : {0.5, 20.0}) {
            SCOPED_TRACE(testing::Message() << degrees << " degrees, " << speed << " m/s");
            Rig& rig = start(ramp(degrees, 5));
            const Outcome along = rig.walk({speed, 0, speed}, 2 / speed);
            EXPECT_LT(along.highest, 1e-3);
            EXPECT_NEAR(along.feet[2], is_3d() ? 2 : 0, 0.005);
            EXPECT_EQ(along.moves_in_air, 0);
            EXPECT_LT(rig.walk({speed, 0, 0}, 0.3).distance, 1e-5);
        }
    }
}

TEST_P(Slopes, JumpingGainsNoHeightOnASteepSlope) {
    for (const double degrees : {46.0, 70.0}) {
        Rig& rig = start(ramp(degrees, 8));
        int jumps = 0;
        for (int move = 0; move < 300; ++move) {
            const Outcome now = rig.walk({8, 0, 1}, 0);
            ASSERT_LT(now.feet[1], 16 / (2 * 9.81) + 0.01) << degrees;
            if (now.grounded) rig.set_velocity({0, 4, 0}), ++jumps;
        }
        EXPECT_GE(jumps, 4) << degrees;
    }
}

TEST_P(Slopes, ItSlidesOffASteepSlopeAsGravitySays) {
    Rig& rig = start(ramp(60, 10));
    rig.place({3.5, 6, 0});
    const Outcome early = rig.walk({}, 0.8), late = rig.walk({}, 0.25);
    EXPECT_NEAR(length(late.velocity) - length(early.velocity), 9.81 * 0.866 * 0.25, 0.01);
    EXPECT_EQ(early.landings + late.landings, 0);
    const Outcome end = rig.walk({}, 2);
    EXPECT_EQ(end.landings, 1);
    EXPECT_NEAR(end.feet[1], 0, 1e-3);
    EXPECT_TRUE(is_zero(end.velocity));
}

TEST_P(Slopes, AGrooveBetweenSteepSlopesIsGround) {
    Rig& rig = start({{-3, 5}, {0, -1}, {4, 5}});
    rig.place({0.3, 2, 0});
    rig.walk({}, 2);
    const Outcome rest = rig.walk({}, 0.5);
    EXPECT_EQ(rest.moves_in_air, 0);
    EXPECT_EQ(rest.distance, 0);
    const Outcome along = rig.walk({1, 0, 2}, 1);
    EXPECT_EQ(along.moves_in_air, 0);
    EXPECT_NEAR(along.feet[2], is_3d() ? 2 : 0, 0.01);
    rig.set_velocity({0, 5, 0});
    EXPECT_NEAR(rig.walk({}, 1).highest - rest.feet[1], 1.274, 0.01);
}

TEST_P(Slopes, ASlopingRoofStopsItWithoutJitterAndLetsItGo) {
    for (const double floor : {0.0, 0.3, -0.1}) {
        for (const double roof : {-0.2, -1.0}) {
            SCOPED_TRACE(testing::Message() << "floor " << floor << ", roof " << roof);
            Rig& rig = start({{-20, 0}, {1, 0}, {21, 20 * floor}});
            rig.add_block({{1, 2.5}, {15, 2.5 + 14 * roof}, {15, 9}, {1, 9}});
            const Outcome in = rig.walk({5, 0, 0}, 2);
            EXPECT_EQ(in.moves_in_air, 0);
            EXPECT_LT(rig.walk({5, 0, 0}, 0.3).distance, 1e-5);
            EXPECT_NEAR(rig.walk({5, 0, 2}, 1).feet[2] - in.feet[2], is_3d() ? 2 : 0, 0.01);
            EXPECT_NEAR(rig.walk({-5, 0, 0}, 1).feet[0], in.feet[0] - 5, 0.01);
        }
    }
}

TEST_P(Air, AJumpIsTheSameParabolaAtAnyTimeStep) {
    for (const double dt : {1.0 / 240, 1.0 / 60, 0.1}) {
        Rig& rig = start(flat, {.dt = dt});
        rig.walk({}, 0);
        rig.set_velocity({0, 5, 0});
        const Outcome up = rig.walk({2, 0, 0}, 0.5);
        EXPECT_NEAR(up.feet[1], 2.5 - 9.81 / 8, 1e-3) << dt;
        EXPECT_NEAR(up.velocity[1], 5 - 9.81 / 2, 1e-6) << dt;
        const Outcome down = rig.walk({2, 0, 0}, 1);
        EXPECT_NEAR(down.feet[0], 3, 1e-3) << dt;
        EXPECT_EQ(down.landings, 1) << dt;
        EXPECT_EQ(down.blows, 1) << dt;
    }
}

TEST_P(Air, AHeadBumpEndsTheRiseAndNotTheWalk) {
    Rig& rig = start(flat);
    rig.add_block(rectangle(-5, 2.2, 9, 3));
    rig.set_velocity({0, 8, 0});
    const Outcome jump = rig.walk({3, 0, 0}, 0.5);
    EXPECT_NEAR(jump.highest, 0.396, 0.005);
    EXPECT_GE(jump.ceiling_bumps, 1);
    EXPECT_NEAR(jump.feet[0], 1.5, 1e-3);
    EXPECT_TRUE(jump.grounded);
}

TEST_P(Air, AWallDoesNotSlowAJumpOrAFall) {
    Rig& rig = start(flat);
    rig.add_block(rectangle(0.5, 0, 2, 9));
    rig.set_velocity({0, 6, 0});
    const Outcome jump = rig.walk({5, 0, 1}, 1);
    EXPECT_NEAR(jump.feet[1], 6 - 9.81 / 2, 0.005);
    EXPECT_NEAR(jump.feet[2], is_3d() ? 1 : 0, 0.005);
    EXPECT_EQ(jump.blows, 1);
}

TEST_P(Air, AFallAndAWalkThatOpposeEachOtherAtAWallDoNotZigzag) {
    Rig& rig = start(flat);
    rig.add_block(rectangle(0.41, 0, 2, 30));
    rig.place({0, 20, 0});
    rig.set_velocity({-1, 0, 0});
    for (int move = 0; move < 30; ++move) ASSERT_NEAR(rig.walk({2, 0, 0}, 0).feet[0], 0.008, 3e-4) << move;
}

TEST_P(Air, NoSpeedCarriesItThroughAThinWall) {
    Rig& rig = start(flat);
    rig.add_block(rectangle(5, 0, 5.001, 30));
    EXPECT_NEAR(rig.walk({5000, 0, 0}, 0).feet[0], 4.598, 1e-3);
    rig.place({0, 20, 0});
    rig.set_velocity({3000, -3000, 0});
    const Outcome shot = rig.walk({}, 0);
    EXPECT_NEAR(shot.feet[0], 4.598, 1e-3);
    EXPECT_NEAR(shot.feet[1], 0, 1e-3);
}

TEST_P(Air, OneWayPlatformsHoldOnlyFromAboveAndCanBeDroppedThrough) {
    Rig& rig = start(flat);
    for (int i = -2; i < 16; ++i) rig.add_block(rectangle(i * 0.5, 0.9, i * 0.5 + 0.5, 1), true);
    rig.place({-2, 0, 0});
    const Outcome through = rig.walk({2, 0, 0}, 1);
    EXPECT_NEAR(through.feet[0], 0, 1e-3);
    rig.set_velocity({0, 4.2, 0});
    EXPECT_NEAR(rig.walk({1, 0, 0}, 1).feet[1], 0, 1e-3);
    rig.set_velocity({0, 5, 0});
    EXPECT_NEAR(rig.walk({1, 0, 0}, 1).feet[1], 1, 1e-3);
    rig.drop_through();
    const Outcome dropped = rig.walk({3, 0, 0}, 1);
    EXPECT_NEAR(dropped.feet[0], 5, 1e-3);
    EXPECT_NEAR(dropped.feet[1], 0, 1e-3);
    rig.drop_through();
    EXPECT_EQ(rig.walk({}, 0.1).moves_in_air, 0);
}

INSTANTIATE_TEST_SUITE_P(, Slopes, testing::ValuesIn(builds()), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, Air, testing::ValuesIn(builds()), testing::PrintToStringParamName());

}  // namespace
}  // namespace graze::test
