// Forces, damping and conveyors, against calculated answers.
#include "props.hpp"

namespace graze::test {
namespace {

TEST_2D_3D(Loads, ForcesAndTorquesAddUpAndLastOneStep) {
    Stage<D> stage;
    const Body body =
        stage.add({.shape = ball<D>(1), .motion = Motion::dynamic, .mass = 2, .inertia = even_inertia<D>(4)});
    stage.apply_force(body, vec<D>(10));
    stage.apply_force(body, vec<D>(0, 20), vec<D>(1));
    stage.apply_torque(body, spin<D>(20));
    stage.run(1, 0);
    EXPECT_EQ(size_of(stage.velocity(body)), 0);
    stage.run(1, 0.1f);
    EXPECT_LT(size_of(stage.position(body) - vec<D>(0.025f, 0.05f)), 1e-5);
    stage.run(3, 0.1f);
    EXPECT_LT(size_of(stage.velocity(body) - vec<D>(0.5f, 1)), 1e-5);
    EXPECT_NEAR(spin_of(stage, body), 1, 1e-5);
}

TEST_TURNING_AND_LOCKED(Loads, AForceMovesASleepingCrateOnlyIfItBeatsFriction) {
    for (const float force : {4.5f, 7.0f}) {
        Stage<D> stage(10);
        stage.add_floor();
        const Body crate = stage.add(grounded_prop(block<D>(1, 0.4f, 1)));
        stage.run(60);
        ASSERT_TRUE(stage.is_asleep(crate));
        for (int step = 0; step < 60; ++step) {
            stage.apply_force(crate, vec<D>(force));
            stage.run();
        }
        EXPECT_NEAR(stage.velocity(crate).x, std::max(0.0f, force - 5), 0.03);
        EXPECT_NEAR(stage.position(crate).x, std::max(0.0f, force - 5) / 2, force < 5 ? 0.002 : 0.03);
    }
}

TEST_2D_3D(Loads, DampingLeavesAThirdAfterASecondAtAnyTimeStep) {
    for (const int steps : {20, 60, 240}) {
        Stage<D> stage;
        const Body body = stage.add({.shape = cube<D>(1),
                                     .motion = Motion::dynamic,
                                     .velocity = vec<D>(10),
                                     .angular_velocity = spin<D>(10),
                                     .linear_damping = 1,
                                     .angular_damping = 2});
        stage.run(steps, 1.0f / steps);
        EXPECT_NEAR(stage.velocity(body).x, 10 * std::exp(-1.0), 0.1) << steps;
        EXPECT_NEAR(spin_of(stage, body), 10 * std::exp(-2.0), 0.14) << steps;
        EXPECT_NEAR(stage.position(body).x, 10 - 10 * std::exp(-1.0), 0.16) << steps;
    }
}

TEST_2D_3D(Loads, DampingGivesATerminalSpeed) {
    Stage<D> stage(10);
    const Body body = stage.add({.shape = cube<D>(1), .motion = Motion::dynamic, .linear_damping = 5});
    stage.run(180);
    EXPECT_NEAR(stage.velocity(body).y, -2, 0.04);
}

// A torque of resistance times load times radius, against the mass and the inertia together.
TEST_2D_3D(Loads, RollingResistanceStopsABallAtItsDistance) {
    for (const float radius : {0.03f, 0.5f}) {
        Stage<D> stage(10);
        stage.add_floor();
        const Body body = stage.add(rolling_ball<D>(radius, 2));
        stage.set_rolling_resistance(body, 0.05f);
        stage.run(480);
        EXPECT_NEAR(stage.position(body).x, 4 * (1 + ball_inertia<D>), 0.15) << radius;
        EXPECT_TRUE(stage.is_asleep(body)) << radius;
    }
}

TEST_2D_3D(Loads, RollingResistanceHoldsABallOnAGentleSlope) {
    Stage<D> stage(10);
    stage.set_rolling_resistance(stage.add_floor(), 0.1f);
    stage.set_gravity(vec<D>(0.8f, -10));
    const Body body = stage.add(grounded_prop(ball<D>(0.5f)));
    stage.run(120);
    EXPECT_NEAR(stage.position(body).x, 0, 0.005);
}

TEST_TURNING_AND_LOCKED(Conveyors, CarryStacksAndWakeThemWhenTheyStart) {
    Stage<D> stage(10);
    const Body belt = stage.add_floor(), crate = stage.add(grounded_prop(block<D>(1, 0.5f, 1)));
    const Body top = stage.add(
        {.shape = block<D>(0.8f, 0.3f, 0.8f), .position = vec<D>(0, 0.654f), .motion = Motion::dynamic, .friction = 1});
    stage.run(60);
    stage.set_surface_velocity(belt, vec<D>(2));
    stage.run(12);
    EXPECT_NEAR(stage.velocity(crate).x, 1, 0.03);
    stage.run(108);
    EXPECT_NEAR(stage.velocity(top).x, 2, 0.01);
    EXPECT_NEAR(stage.position(crate).x, 3.6, 0.05);
    stage.set_surface_velocity(belt, {});
    stage.run(90);
    EXPECT_TRUE(stage.is_asleep(crate));
}

TEST_TURNING_AND_LOCKED(Conveyors, ASlowOneTurnedOverStillCarries) {
    Stage<D> stage(10);
    stage.add({.shape = block<D>(10, 1),
               .position = vec<D>(0, -0.5f),
               .rotation = tilt<D>(3.14159265f),
               .surface_velocity = vec<D>(0.003f)});
    const Body crate = stage.add(grounded_prop(cube<D>(0.5f)));
    stage.run(600);
    EXPECT_NEAR(stage.position(crate).x, -0.03, 0.003);
}

TEST_2D_3D(Conveyors, CarryCharacters) {
    for (const float walk : {0.0f, -2.0f, 1.0f}) {
        Stage<D> stage(10);
        stage.set_surface_velocity(stage.add_floor(), vec<D>(2));
        const Body hero = stage.add({.shape = capsule(0.4f, 1.8f),
                                     .position = vec<D>(0, 0.902f),
                                     .motion = Motion::character,
                                     .walk = vec<D>(walk)});
        stage.run(10);
        const float start = stage.position(hero).x;
        stage.run(60);
        EXPECT_NEAR(stage.position(hero).x - start, 2 + walk, 0.01);
    }
}

}  // namespace
}  // namespace graze::test
