#include "character/rig.hpp"

namespace graze::test {
namespace {

using Steps = Course;

// From x = 1 on.
Outline stairs(int count, double rise, double tread) {
    Outline profile{{-10, 0}};
    for (int i = 0; i < count; ++i) {
        profile.push_back({1 + i * tread, i * rise});
        profile.push_back({1 + i * tread, (i + 1) * rise});
    }
    profile.push_back({30, count * rise});
    return profile;
}

struct Pace {
    double speed, dt;
};
constexpr Pace paces[] = {{0.4, 1.0 / 60}, {4, 1.0 / 60}, {4, 1.0 / 240}, {30, 1.0 / 60}, {5, 0.2}};

TEST_P(Steps, StairsAreClimbedAndDescendedAtFullSpeedWithoutLeavingTheGround) {
    for (const auto& [speed, dt] : paces) {
        for (const auto& [rise, tread, radius] : {std::tuple{0.18, 0.3, 0.4}, {0.3, 0.2, 0.4}, {0.28, 0.35, 0.2}}) {
            SCOPED_TRACE(testing::Message() << speed << " m/s, dt " << dt << ", rise " << rise);
            Rig& rig = start(stairs(5, rise, tread), {.radius = radius, .dt = dt});
            const Outcome up = rig.walk({speed, 0, 0}, 4 / speed);
            EXPECT_NEAR(up.feet[0], 4, 0.02);
            EXPECT_NEAR(up.feet[1], 5 * rise, 1e-3);
            const Outcome down = rig.walk({-speed, 0, 0}, 4 / speed);
            EXPECT_NEAR(down.feet[0], 0, 0.02);
            EXPECT_NEAR(down.feet[1], 0, 1e-3);
            EXPECT_EQ(up.moves_in_air + down.moves_in_air, 0);
            EXPECT_EQ(up.blows + down.blows, 0);
        }
    }
}

TEST_P(Steps, StairsAreClimbedAtAnAngle) {
    for (const double sideways : {0.5, 3.0, 8.0}) {
        const Outcome up = start(stairs(4, 0.25, 0.3)).walk({1, 0, sideways}, 3);
        EXPECT_NEAR(up.feet[0], 3, 0.02) << sideways;
        EXPECT_NEAR(up.feet[1], 1, 1e-3) << sideways;
        EXPECT_NEAR(up.feet[2], is_3d() ? 3 * sideways : 0, 0.02) << sideways;
        EXPECT_EQ(up.moves_in_air, 0) << sideways;
    }
}

TEST_P(Steps, ACreepStillClimbs) {
    Rig& rig = start(stairs(1, 0.25, 1));
    rig.place({0.59, 0, 0});
    const Outcome up = rig.walk({0.01, 0, 0}, 6);
    EXPECT_NEAR(up.feet[0], 0.65, 0.003);
    EXPECT_GT(up.feet[1], 0.03);
}

TEST_P(Steps, StepHeightIsAHardLimit) {
    for (const auto& [speed, dt] : paces) {
        for (const double limit : {0.0, 0.05, 0.3, 0.5}) {
            SCOPED_TRACE(testing::Message() << speed << " m/s, dt " << dt << ", limit " << limit);
            const Tuning tuning{.step_height = limit, .dt = dt};
            EXPECT_NEAR(start(stairs(1, limit, 1), tuning).walk({speed, 0, 0}, 2 / speed).feet[0], 2, 0.01);
            Rig& rig = start(stairs(1, limit + 0.01, 1), tuning);
            const Outcome blocked = rig.walk({speed, 0, speed / 4}, 2 / speed);
            EXPECT_LT(blocked.feet[0], 1);
            EXPECT_NEAR(blocked.feet[2], is_3d() ? 0.5 : 0, 0.01);
            EXPECT_LT(blocked.highest, 1e-3);
            EXPECT_EQ(blocked.moves_in_air, 0);
            EXPECT_LT(rig.walk({speed, 0, 0}, 0.2).distance, 1e-6);
        }
    }
}

TEST_P(Steps, AStepOnARampIsMeasuredFromItsBase) {
    for (const double rise : {0.29, 0.32}) {
        const Outcome up = start({{-5, 0}, {1, 0}, {3, 1.4}, {3, 1.4 + rise}, {9, 1.4 + rise}}).walk({2, 0, 0}, 2);
        EXPECT_EQ(up.feet[0] > 3, rise < 0.3) << rise;
        EXPECT_EQ(up.moves_in_air, 0) << rise;
    }
}

TEST_P(Steps, ABevelledKerbIsAStep) {
    for (const double speed : {0.3, 5.0}) {
        for (const double rise : {0.28, 0.33}) {
            SCOPED_TRACE(testing::Message() << speed << " m/s, rise " << rise);
            Rig& rig = start({{-5, 0}, {1, 0}, {1 + rise / tangent(55), rise}, {9, rise}});
            const Outcome up = rig.walk({speed, 0, 0}, 2 / speed);
            EXPECT_NEAR(up.highest, rise < 0.3 ? rise : 0, 1e-3);
            EXPECT_EQ(up.moves_in_air + rig.walk({-speed, 0, 0}, 2 / speed).moves_in_air, 0);
        }
    }
}

TEST_P(Steps, AThinRailIsSteppedOver) {
    Rig& rig = start(flat);
    rig.add_block(rectangle(1, 0, 1.001, 0.25));
    const Outcome over = rig.walk({1, 0, 0}, 2);
    EXPECT_NEAR(over.feet[0], 2, 0.01);
    EXPECT_NEAR(over.highest, 0.25, 0.005);
    EXPECT_EQ(over.moves_in_air, 0);
}

TEST_P(Steps, ACeilingNeedLeaveOnlyJustEnoughRoom) {
    for (const auto& [speed, dt] : paces) {
        for (const double ceiling_from : {-5.0, 1.0}) {
            for (const double spare : {0.005, -0.02}) {
                SCOPED_TRACE(testing::Message() << speed << " m/s, from " << ceiling_from << ", spare " << spare);
                Rig& rig = start(stairs(1, 0.15, 1), {.step_height = 0.4, .dt = dt});
                rig.add_block(rectangle(ceiling_from, 1.95 + spare, 9, 3));
                const Outcome in = rig.walk({speed, 0, 0}, 2 / speed);
                EXPECT_EQ(in.moves_in_air, 0);
                EXPECT_NEAR(in.feet[0], spare > 0 ? 2 : 0.75, spare > 0 ? 0.02 : 0.2);
                EXPECT_NEAR(rig.walk({-speed, 0, 0}, 2 / speed).feet[0], in.feet[0] - 2, 0.02);
            }
        }
    }
}

TEST_P(Steps, AWindowThatIsTooLowIsEnteredEquallyFarAtAnySpeed) {
    const auto depth_at = [&](double speed) {
        Rig& rig = start(stairs(1, 0.24, 1));
        rig.add_block(rectangle(1, 1.74, 9, 3));
        return rig.walk({speed, 0, 0}, 2 / speed).feet[0];
    };
    const double slowly = depth_at(0.3);
    for (const double speed : {3.0, 7.0, 8.5}) EXPECT_NEAR(depth_at(speed), slowly, 0.002) << speed;
}

TEST_P(Steps, SnapLimitsTheDropThatIsFollowed) {
    for (const double speed : {0.5, 6.0}) {
        for (const double drop : {0.29, 0.5}) {
            SCOPED_TRACE(testing::Message() << speed << " m/s, drop " << drop);
            Rig& rig = start(stairs(1, -drop, 1), {.step_height = 0});
            const Outcome down = rig.walk({speed, 0, 0}, 4 / speed);
            EXPECT_EQ(down.moves_in_air > 0, drop > 0.3);
            EXPECT_EQ(down.landings, drop > 0.3 ? 2 : 1);
            EXPECT_NEAR(down.feet[1], -drop, 1e-3);
        }
    }
}

TEST_P(Steps, TheHeightSteppedIsReportedForStepsAndNotForRamps) {
    Rig& rig = start(stairs(3, 0.25, 1));
    // A round foot rolls smoothly over the last r (1 - cos 45) of each edge, and one move more.
    const double least = 3 * (0.25 - (is_round() ? 0.4 * 0.293 + 0.02 : 0));
    for (const double sign : {1.0, -1.0}) {
        const double stepped = sign * rig.walk({sign, 0, 0}, 4.5).stepped;
        EXPECT_GT(stepped, least - 1e-3) << sign;
        EXPECT_LT(stepped, 0.751) << sign;
    }
    EXPECT_EQ(start({{-5, 0}, {1, 0}, {3, 1}, {5, 0}, {9, 0}}).walk({3, 0, 0}, 2).stepped, 0);
}

INSTANTIATE_TEST_SUITE_P(, Steps, testing::ValuesIn(builds()), testing::PrintToStringParamName());

}  // namespace
}  // namespace graze::test
