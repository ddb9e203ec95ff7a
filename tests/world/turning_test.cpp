// Turning, against calculated answers.
#include "props.hpp"

namespace graze::test {
namespace {

TEST_2D_3D(Turning, ASlidingBallEndsUpRolling) {
    for (const float dt : {1.0f / 240, tick, 0.05f}) {
        Stage<D> stage(10);
        stage.add_floor();
        const Body body = stage.add(grounded_prop(ball<D>(0.25f)));
        stage.set_velocity(body, vec<D>(7));
        stage.run(static_cast<int>(1 / dt), dt);
        EXPECT_NEAR(stage.velocity(body).x, 7 / (1 + ball_inertia<D>), 0.03) << dt;
        EXPECT_NEAR(spin_of(stage, body) * -0.25, stage.velocity(body).x, 0.03) << dt;
    }
}

TEST(Turning, ACylinderRollsStraightDownASlope) {
    Stage<3> stage(10);
    stage.add_floor();
    stage.set_gravity({3, -9, 0});
    const Body body = stage.add({.shape = cylinder(0.5f, 1),
                                 .position = {0, 0.502f, 0},
                                 .rotation = axis_angle({1, 0, 0}, 1.5707964f),
                                 .motion = Motion::dynamic});
    stage.run(240);
    EXPECT_NEAR(stage.velocity(body).x, 8, 0.08);
    EXPECT_NEAR(spin_of(stage, body), -16, 0.16);
    EXPECT_LT(size_of(stage.position(body) - Vec3{16, 0.502f, 0}), 0.16);
}

TEST_2D_3D(Turning, AHoopRollsAtHalfTheRate) {
    Stage<D> stage(10);
    stage.add_floor();
    stage.set_gravity(vec<D>(3, -9));
    const Body body = stage.add(grounded_prop(ball<D>(0.5f)));
    stage.set_inertia(body, even_inertia<D>(0.25f));
    stage.run(120);
    EXPECT_NEAR(stage.velocity(body).x, 3, 0.03);
}

TEST_2D_3D(Turning, DominoesFall) {
    for (const float height : {1.0f, 0.1f}) {
        Stage<D> stage(10);
        stage.add_floor();
        std::vector<Body> row(12);
        for (int i = 0; i < 12; ++i)
            row[i] = stage.add(grounded_prop(block<D>(0.15f * height, height, 0.5f * height), 0.6f * height * i));
        stage.run(60);
        stage.apply_impulse(row[0], vec<D>(0.5f * std::sqrt(height)), vec<D>(0, height));
        stage.run(600);
        for (const Body body : row) {
            ASSERT_GT(rotate(stage.rotation(body), vec<D>(0, 1)).x, 0.9)
                << "height " << height << ", body " << body.index;
            ASSERT_TRUE(stage.is_asleep(body)) << "height " << height;
        }
    }
}

TEST(Turning, FrictionStopsASpinAtTheRateOfItsLever) {
    Stage<3> stage(10);
    stage.add_floor();
    const Body crate = stage.add(grounded_prop(cube<3>(1)));
    stage.set_angular_velocity(crate, {0, 10, 0});
    stage.run(15);
    // The lever is from 0.38 m, with even pressure, to 0.71 m, with all of it at the corners.
    const float lever = (10 - stage.angular_velocity(crate).y) / 0.25f / 6 / 5;
    EXPECT_GT(lever, 0.37);
    EXPECT_LT(lever, 0.72);
    stage.run(120);
    EXPECT_TRUE(stage.is_asleep(crate));
    EXPECT_LT(size_of(stage.position(crate) - Vec3{0, 0.5f, 0}), 0.01);
}

TEST(Turning, LockedAxesNeverTurn) {
    for (int mask = 0; mask < 8; ++mask) {
        Stage<3> stage(10);
        stage.add_floor();
        const Body body = stage.add({.shape = box(1, 0.5f, 0.7f),
                                     .position = {0, 2, 0},
                                     .rotation = axis_angle({1, 2, 3}, 1),
                                     .motion = Motion::dynamic,
                                     .velocity = {3, 0, 2},
                                     .bounce = 0.5f,
                                     .lock_axes = {(mask & 1) != 0, (mask & 2) != 0, (mask & 4) != 0}});
        stage.apply_angular_impulse(body, {0.1f, 0.1f, 0.1f});
        Vec3 most;
        for (int step = 0; step < 180; ++step) {
            stage.run();
            for (int axis = 0; axis < 3; ++axis)
                most[axis] = std::max(most[axis], std::abs(stage.angular_velocity(body)[axis]));
        }
        for (int axis = 0; axis < 3; ++axis)
            EXPECT_TRUE(mask >> axis & 1 ? most[axis] < 1e-5 : most[axis] > 0.1)
                << "mask " << mask << ", axis " << axis << ": " << most[axis];
    }
}

TEST(Turning, ABallRollsOnlyAboutItsFreeAxis) {
    for (const Vec3 velocity : {Vec3{7, 0, 0}, Vec3{0, 0, 7}}) {
        Stage<3> stage(10);
        stage.add_floor();
        const Body body = stage.add(grounded_prop(sphere(0.5f)));
        stage.set_lock_axes(body, {.x = true});
        stage.set_velocity(body, velocity);
        stage.run(120);
        EXPECT_LT(size_of(stage.velocity(body) - Vec3{velocity.x * 5 / 7, 0, 0}), 0.03);
    }
}

TEST_2D_3D(Turning, AFreeBodyTurnsAboutItsCentreOfMass) {
    Stage<D> stage;
    const Body body = stage.add({.shape = cube<D>(1),
                                 .motion = Motion::dynamic,
                                 .mass = 2,
                                 .center_of_mass = vec<D>(0.4f),
                                 .inertia = even_inertia<D>(3)});
    stage.apply_impulse(body, vec<D>(0, 6), vec<D>(1.4f));
    stage.run(60);
    EXPECT_NEAR(spin_of(stage, body), 2, 1e-4);
    EXPECT_LT(size_of(mass_center_of(stage, body) - vec<D>(0.4f, 3)), 1e-3);
    EXPECT_LT(size_of(stage.position(body) - vec<D>(0.4f - 0.4f * std::cos(2.0f), 3 - 0.4f * std::sin(2.0f))), 1e-3);
    stage.set_mass(body, 4);
    EXPECT_NEAR(inertia_in_plane(stage, body), 6, 1e-5);
}

TEST_2D_3D(Turning, TheCentreOfMassDecidesWhetherACrateTips) {
    for (const float side : {-1.0f, 1.0f}) {
        Stage<D> stage(10);
        stage.add({.shape = block<D>(10, 1), .position = vec<D>(-5, -0.5f)});
        const Body crate = stage.add(grounded_prop(cube<D>(1), -0.2f * side));
        stage.set_center_of_mass(crate, vec<D>(0.4f * side));
        stage.run(180);
        EXPECT_EQ(stage.position(crate).y<0, side> 0);
    }
}

TEST_2D_3D(Turning, AWeightedBallRightsItself) {
    Stage<D> stage(10);
    stage.add_floor();
    const Body body = stage.add({.shape = ball<D>(0.5f),
                                 .position = vec<D>(0, 0.502f),
                                 .rotation = tilt<D>(2),
                                 .motion = Motion::dynamic,
                                 .center_of_mass = vec<D>(0, -0.3f),
                                 .angular_damping = 3});
    stage.run(900);
    EXPECT_GT(rotate(stage.rotation(body), vec<D>(0, 1)).y, 0.999);
    EXPECT_NEAR(stage.position(body).y, 0.502, 0.003);
}

// The triangle is too wide to get round, so the plank must stay on its side.
TEST_2D_3D(Turning, AThinPlankSpinningAtOneTriangleDoesNotTunnel) {
    Random random(3);
    for (int trial = 0; trial < case_count(100); ++trial) {
        Stage<D> stage;
        Body wall;
        if constexpr (D == 2)
            wall = stage.add({.shape = chain({{-500, 0}, {500, 0}})});
        else
            wall = stage.add({.shape = mesh({{-500, 0, -300}, {500, 0, -300}, {0, 0, 600}}, {{0, 1, 2}})});
        const float rate = std::pow(10.0f, random.real(0.5, 2.5)), speed = std::pow(10.0f, random.real(0.5, 2.5));
        const Body plank = stage.add({.shape = block<D>(2, 0.02f, 0.2f),
                                      .position = vec<D>(0, random.real(1.02, 1.5)),
                                      .rotation = random.rotation<D>(),
                                      .motion = Motion::dynamic,
                                      .velocity = vec<D>(0, -speed),
                                      .angular_velocity = spin<D>(rate),
                                      .bounce = trial % 2 ? random.real(0, 1) : 0});
        for (int step = 0; step < 30; ++step) {
            stage.run();
            ASSERT_GT(stage.position(plank).y, 0) << "trial " << trial << ", step " << step;
            ASSERT_GT(stage.distance(wall, plank), -skin / 2) << "trial " << trial << ", step " << step;
        }
    }
}

TEST_TURNING_AND_LOCKED(Turning, ALightCrateUnderAThousandTimesItsMassHoldsOrSlidesByItsFriction) {
    for (const float pull : {0.0f, 3.0f, 6.0f}) {
        Stage<D> stage(10);
        stage.add_floor();
        stage.set_gravity(vec<D>(pull, -10));
        const Body light = stage.add(grounded_prop(block<D>(2, 0.3f, 2)));
        const Body heavy = stage.add({.shape = block<D>(1.5f, 0.5f, 1.5f),
                                      .position = vec<D>(0, 0.554f),
                                      .motion = Motion::dynamic,
                                      .mass = 1000,
                                      .friction = 2});
        stage.run(120);
        for (const Body body : {light, heavy})
            EXPECT_NEAR(stage.position(body).x, pull > 5 ? 2 : 0, pull > 5 ? 0.1 : 0.01) << "pull " << pull;
        EXPECT_NEAR(stage.position(heavy).y, 0.554, 0.005) << "pull " << pull;
        EXPECT_EQ(stage.is_asleep(heavy), pull < 5) << "pull " << pull;
    }
}

}  // namespace
}  // namespace graze::test
