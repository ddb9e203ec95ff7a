// Turning, loads and materials, against calculated answers.
#include "props.hpp"

namespace graze::test {
namespace {

// The inertia of a ball over m r^2.
template <int D>
constexpr float ball_inertia = D == 2 ? 0.5f : 0.4f;

template <int D>
float inertia_in_plane(const Stage<D>& stage, Body body) {
    if constexpr (D == 2)
        return stage.inertia(body);
    else
        return stage.inertia(body).z;
}

template <int D>
Turn<D> even_inertia(float moment) {
    if constexpr (D == 2)
        return moment;
    else
        return {moment, moment, moment};
}

template <int D>
BodyDef<D> rolling_ball(float radius, float speed, float x = 0, float z = 0) {
    BodyDef<D> def = grounded_prop(ball<D>(radius), x, z);
    def.velocity = vec<D>(speed);
    def.angular_velocity = spin<D>(-speed / radius);
    return def;
}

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

// One shape: ice where x is negative, and rubber beyond.
template <int D>
void add_ice_and_rubber(Stage<D>& stage) {
    stage.set_material(1, {.friction = 0.0f});
    stage.set_material(2, {.friction = 0.5f, .bounce = 0.8f});
    if constexpr (D == 2)
        stage.add({.shape = chain({{-20, 0}, {0, 0}, {20, 0}}, {.materials = {1, 2}}), .friction = 9});
    else
        stage.add({.shape = mesh({{-20, 0, -4}, {-20, 0, 4}, {0, 0, -4}, {0, 0, 4}, {20, 0, -4}, {20, 0, 4}},
                                 {{0, 1, 2}, {1, 3, 2}, {2, 3, 4}, {3, 5, 4}}, {.materials = {1, 1, 2, 2}}),
                   .friction = 9});
}

TEST_TURNING_AND_LOCKED(Materials, ACrateGlidesOverIceAndStopsOnRubber) {
    Stage<D> stage(10);
    add_ice_and_rubber(stage);
    const Body crate = stage.add(grounded_prop(block<D>(0.4f, 0.1f, 0.4f), -6));
    stage.set_velocity(crate, vec<D>(5));
    stage.run(60);
    EXPECT_NEAR(stage.velocity(crate).x, 5, 1e-3);
    stage.run(120);
    EXPECT_NEAR(stage.position(crate).x, 2.5, 0.3);
}

TEST_TURNING_AND_LOCKED(Materials, ABallBouncesOnRubberAndNotOnIce) {
    Stage<D> stage;
    add_ice_and_rubber(stage);
    const Body cold = stage.add_dynamic(ball<D>(0.2f), vec<D>(-0.3f, 1), vec<D>(0, -5));
    const Body lively = stage.add_dynamic(ball<D>(0.2f), vec<D>(0.3f, 1), vec<D>(0, -5));
    stage.run(30);
    EXPECT_NEAR(stage.velocity(cold).y, 0, 0.01);
    EXPECT_NEAR(stage.velocity(lively).y, 4, 0.01);
}

TEST_TURNING_AND_LOCKED(Materials, EachRuleCombinesFrictionAndBounce) {
    const std::pair<Combine, float> rules[] = {{Combine::geometric_mean, 0.4f},
                                               {Combine::mean, 0.5f},
                                               {Combine::least, 0.2f},
                                               {Combine::greatest, 0.8f},
                                               {Combine::product, 0.16f}};
    for (const auto& [rule, value] : rules) {
        Stage<D> rough(10, {.friction_rule = rule});
        rough.set_friction(rough.add_floor(), 0.8f);
        const Body crate = rough.add(grounded_prop(block<D>(1, 0.2f, 1)));
        rough.set_friction(crate, 0.2f);
        rough.set_velocity(crate, vec<D>(10));
        rough.run(60);
        EXPECT_NEAR(rough.velocity(crate).x, 10 - 10 * value, 0.05);

        Stage<D> springy(0, {.bounce_rule = rule});
        springy.set_bounce(springy.add_floor(), 0.8f);
        const Body body = springy.add({.shape = cube<D>(1),
                                       .position = vec<D>(0, 1),
                                       .motion = Motion::dynamic,
                                       .velocity = vec<D>(0, -10),
                                       .bounce = 0.2f});
        springy.run(10);
        EXPECT_NEAR(springy.velocity(body).y, 10 * value, 0.01);
        EXPECT_NEAR(spin_of(springy, body), 0, 0.01);
    }
}

TEST_TURNING_AND_LOCKED(Impulses, AnImpactTellsTheChangeOfMomentum) {
    Random random(1);
    for (int trial = 0; trial < case_count(100); ++trial) {
        Stage<D> stage;
        const float speed = std::pow(10.0f, random.real(0.2, 2.5)), bounce = trial % 4 < 2 ? 0 : random.real(0.2, 1);
        const bool is_free = trial % 2 != 0;
        stage.add({.shape = cube<D>(2), .motion = is_free ? Motion::dynamic : Motion::fixed, .mass = 6});
        stage.add({.shape = trial % 3 ? ball<D>(0.5f) : cube<D>(1),
                   .position = vec<D>(-1.5f - random.real(0.002, 0.2)),
                   .motion = Motion::dynamic,
                   .velocity = vec<D>(speed),
                   .mass = 3,
                   .bounce = bounce});
        stage.run(12);
        ASSERT_EQ(stage.count(Event::impact), 1) << "trial " << trial;
        const double expected = (is_free ? 2.0 : 3.0) * (1 + bounce) * speed;
        for (const WorldEvent<D>& event : stage.events) {
            if (event.kind != Event::impact) continue;
            ASSERT_NEAR(event.impulse, expected, 0.02 * expected) << "trial " << trial << ", speed " << speed;
        }
    }
}

TEST_TURNING_AND_LOCKED(Impulses, ContactsAtRestBearTheWeightAboveThem) {
    for (const float dt : {1.0f / 240, tick, 0.05f}) {
        Stage<D> stage(10, {.sleep = false});
        const Body floor = stage.add_floor();
        const Body low =
            stage.add({.shape = cube<D>(1), .position = vec<D>(0, 0.502f), .motion = Motion::dynamic, .mass = 2});
        const Body high =
            stage.add({.shape = ball<D>(0.5f), .position = vec<D>(0, 1.504f), .motion = Motion::dynamic, .mass = 5});
        stage.run(60, dt);
        float below = 0, above = 0;
        for (const BodyContact<D>& touch : stage.contacts(low)) {
            if (touch.b == floor) below += touch.impulse;
            if (touch.b == high) above += touch.impulse;
        }
        EXPECT_NEAR(below / dt, 70, 0.7) << dt;
        EXPECT_NEAR(above / dt, 50, 0.5) << dt;
    }
}

// About the origin. In 2D it lies along z.
template <int D>
Vec3 angular_momentum_of(const Stage<D>& stage, Body body) {
    const auto orbit = cross(mass_center_of(stage, body), stage.velocity(body)) * stage.mass(body);
    if constexpr (D == 2) {
        return {0, 0, orbit + stage.inertia(body) * stage.angular_velocity(body)};
    } else {
        Vec3 own = in_frame_of(stage, body, stage.position(body) + stage.angular_velocity(body));
        for (int axis = 0; axis < 3; ++axis) own[axis] *= stage.inertia(body)[axis];
        return orbit + rotate(stage.rotation(body), own);
    }
}

TEST_2D_3D(Impulses, AFreeHitKeepsBothMomenta) {
    Random random(2);
    for (int trial = 0; trial < case_count(100); ++trial) {
        Stage<D> stage(0, {.sleep = false});
        const float speed = random.real(2, 30);
        const Body a = stage.add({.shape = some_shape<D>(trial, 0.5f),
                                  .rotation = random.rotation<D>(),
                                  .motion = Motion::dynamic,
                                  .mass = random.real(1, 5),
                                  .bounce = random.real(0, 1)});
        const Body b = stage.add({.shape = some_shape<D>(trial / shape_kinds, 0.5f),
                                  .position = vec<D>(-1.1f, random.real(-0.3, 0.3)),
                                  .rotation = random.rotation<D>(),
                                  .motion = Motion::dynamic,
                                  .velocity = vec<D>(speed)});
        // An even inertia makes free flight exact.
        for (const Body body : {a, b}) stage.set_inertia(body, even_inertia<D>(0.05f * stage.mass(body)));
        const Vec3 before = angular_momentum_of(stage, b);
        stage.run(40);
        ASSERT_LT(size_of(stage.velocity(a) * stage.mass(a) + stage.velocity(b) - vec<D>(speed)), 1e-4 * speed)
            << "trial " << trial;
        // To what an error of 1 cm in the point of the hit would give.
        ASSERT_LT(size_of(angular_momentum_of(stage, a) + angular_momentum_of(stage, b) - before), 0.01 * speed)
            << "trial " << trial << ", speed " << speed;
    }
}

TEST(Impulses, ATumblingBrickKeepsItsAngularMomentum) {
    Stage<3> stage;
    const Body body =
        stage.add({.shape = box(1, 0.5f, 0.2f), .motion = Motion::dynamic, .angular_velocity = {3, 4, 2}});
    const Vec3 before = angular_momentum_of(stage, body);
    stage.run(120);
    EXPECT_LT(size_of(angular_momentum_of(stage, body) - before), 0.05 * size_of(before));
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

// With its top at y = 0, from x = 0 to 20.
template <int D>
void add_floor_of_pieces(Stage<D>& stage, int kind) {
    std::vector<Placed<D>> blocks(40);
    std::vector<Vec2> points(41);
    for (int i = 0; i <= 40; ++i) points[i] = {0.5f * i, 0};
    for (int i = 0; i < 40; ++i) blocks[i] = {block<D>(0.5f, 1, 8), vec<D>(0.25f + 0.5f * i, -0.5f)};
    if (kind == 0) stage.add({.shape = sheet<D>(points)});
    if (kind == 1) stage.add({.shape = compound(blocks)});
    for (int i = 0; i < 40; ++i) {
        if (kind == 2) stage.add({.shape = blocks[i].shape, .position = blocks[i].position});
        if (kind == 3) stage.add({.shape = sheet<D>({points[i], points[i + 1]}, 4 + 0.37f * (i % 3))});
    }
    if (kind != 4) return;
    if constexpr (D == 2)
        stage.add({.shape = tiles({std::string(40, '#')}, {0.5f, 0.5f}), .position = {0, -0.5f}});
    else
        stage.add({.shape = heightfield(41, std::vector<float>(697, 0), {0.5f, 0.5f}), .position = {0, 0, -4}});
}

TEST_2D_3D(Turning, ABallRollsOverSeamsAtItsSpeed) {
    Random random(4);
    for (int trial = 0; trial < case_count(50); ++trial) {
        Stage<D> stage(10);
        add_floor_of_pieces(stage, trial % 5);
        const float radius = random.real(0.03, 1), speed = std::pow(10.0f, random.real(-0.5, 1.5));
        const Body body = stage.add(rolling_ball<D>(radius, speed, 2, trial < 5 ? 0 : random.real(-1, 1)));
        stage.set_bounce(body, trial % 2 ? 0.8f : 0);
        SCOPED_TRACE(testing::Message() << "trial " << trial << ", radius " << radius << ", speed " << speed);
        for (int step = 0; step < 100 && stage.position(body).x < 17; ++step) {
            stage.run();
            ASSERT_LT(size_of(stage.velocity(body) - vec<D>(speed)), 0.01 * speed) << "step " << step;
            ASSERT_NEAR(stage.position(body).y, radius + ride_height, 0.002) << "step " << step;
        }
        ASSERT_EQ(stage.count(Event::impact), 0);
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
