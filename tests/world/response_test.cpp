#include "world/stage.hpp"

namespace graze::test {
namespace {

TEST_TURNING_AND_LOCKED(Response, HitsKeepMomentumAndTheRestOfTheStep) {
    Random random(1);
    for (int trial = 0; trial < case_count(100); ++trial) {
        Stage<D> stage;
        const float speed = random.real(2, 500), bounce = trial % 2 ? random.real(0.1, 1) : 0,
                    mass = random.real(0.01, 100);
        const Body a =
            stage.add({.shape = cube<D>(1), .motion = Motion::dynamic, .velocity = vec<D>(speed), .bounce = bounce});
        const Body b = stage.add_dynamic(ball<D>(0.5f), vec<D>(1.5f), {}, mass);
        stage.run(30);
        const double after = speed * (1 + bounce) / (1 + mass);
        ASSERT_NEAR(stage.velocity(b).x, after, 1e-4 * speed) << "trial " << trial;
        ASSERT_NEAR(stage.velocity(a).x, speed - mass * after, 1e-4 * speed);
        ASSERT_NEAR(stage.position(b).x, 1.5 + after * (0.5 - 0.5 / speed), skin + 1e-5 * speed);
        ASSERT_EQ(stage.count(Event::impact), 1) << "trial " << trial;
        ASSERT_EQ(stage.count(Event::collision_exit), bounce > 0);
    }
}

TEST_TURNING_AND_LOCKED(Response, AnElasticBallKeepsItsHeightAndADullOneComesToRest) {
    Stage<D> stage(10);
    stage.add_floor();
    const Body elastic =
        stage.add({.shape = ball<D>(0.25f), .position = vec<D>(0, 2), .motion = Motion::dynamic, .bounce = 1});
    const Body dull =
        stage.add({.shape = ball<D>(0.25f), .position = vec<D>(3, 2), .motion = Motion::dynamic, .bounce = 0.8f});
    stage.run(3000);
    float highest = 0;
    for (int step = 0; step < 100; ++step, stage.run()) highest = std::max(highest, stage.position(elastic).y);
    EXPECT_NEAR(highest, 2, 0.03);
    EXPECT_TRUE(stage.is_asleep(dull));
}

TEST_TURNING_AND_LOCKED(Response, ARowOfElasticBallsPassesAHitAlong) {
    Stage<D> stage;
    std::vector<Body> balls(5);
    for (int i = 0; i < 5; ++i)
        balls[i] = stage.add({.shape = ball<D>(0.5f),
                              .position = vec<D>(i == 0 ? -0.53f : i),
                              .motion = Motion::dynamic,
                              .velocity = vec<D>(i == 0 ? 3 : 0),
                              .bounce = 1});
    stage.run(30);
    EXPECT_NEAR(stage.velocity(balls[0]).x, 0, 1e-3);
    EXPECT_NEAR(stage.velocity(balls[4]).x, 3, 1e-3);
}

// Balls and cubes of many masses, close together in a closed room.
template <int D>
std::vector<Body> add_elastic_gas(Stage<D>& stage, Random& random) {
    constexpr int side = D == 2 ? 8 : 4;
    for (int axis = 0; axis < D; ++axis) {
        const Vec<D> inward = vec<D>(axis == 0, axis == 1, axis == 2);
        stage.add({.shape = plane(inward), .position = inward * -0.7f});
        stage.add({.shape = plane(-inward), .position = inward * (side - 0.3f)});
    }
    std::vector<Body> gas(64);
    for (int i = 0; i < 64; ++i) {
        const int column = i % side, row = i / side % side, floor = i / (side * side);
        const float x = random.real(-3, 3), y = random.real(-3, 3), z = random.real(-3, 3), mass = random.real(0.2, 5);
        gas[i] = stage.add({.shape = i % 4 == 0 ? Shape<D>(cube<D>(0.7f)) : Shape<D>(ball<D>(0.4f)),
                            .position = vec<D>(column, row, floor),
                            .motion = Motion::dynamic,
                            .velocity = vec<D>(x, y, z),
                            .mass = mass,
                            .bounce = 1});
    }
    return gas;
}

TEST_TURNING_AND_LOCKED(Response, ADenseElasticGasGainsNoEnergy) {
    Random random(1);
    double mean_kept = 0;
    for (int trial = 0; trial < sample_size(4); ++trial) {
        Stage<D> stage;
        const std::vector<Body> gas = add_elastic_gas(stage, random);
        const auto energy = [&] {
            double sum = 0;
            for (const Body body : gas) sum += stage.kinetic_energy(body);
            return sum;
        };
        const double before = energy();
        double lowest = before;
        for (int step = 0; step < 600; ++step) {
            stage.run(1);
            ASSERT_LT(energy(), lowest * 1.00001) << "trial " << trial << ", step " << step;
            lowest = std::min(lowest, energy());
        }
        // The slowest hits do not bounce, nor does a corner that a hit has just swung into another body.
        EXPECT_GT(energy(), before * (locked ? 0.99 : 0.96)) << "trial " << trial;
        mean_kept += energy() / before / sample_size(4);
    }
    EXPECT_GT(mean_kept, 0.98);
}

TEST_TURNING_AND_LOCKED(Response, FrictionFollowsCoulomb) {
    for (const float angle : {0.4f, 0.6f}) {  // a friction of 0.5 holds up to 0.4636
        Stage<D> stage(10);
        stage.add({.shape = plane(vec<D>(0, 1)), .rotation = tilt<D>(angle)});
        const Vec<D> start = rotate(tilt<D>(angle), vec<D>(0, 0.5f));
        const Body crate =
            stage.add({.shape = cube<D>(1), .position = start, .rotation = tilt<D>(angle), .motion = Motion::dynamic});
        stage.run(120);
        EXPECT_NEAR(size_of(stage.velocity(crate)), 2 * std::max(0.0, 10 * (std::sin(angle) - 0.5 * std::cos(angle))),
                    1e-3);
        EXPECT_EQ(stage.is_asleep(crate), angle < 0.5f);
    }
}

TEST_2D_3D(Response, ABlockedTurnOfALockedBodyStops) {
    const Locking locking;
    Stage<D> stage(10);
    stage.add_floor();
    const Body plank = stage.add({.shape = block<D>(2, 0.2f),
                                  .position = vec<D>(0, 1.5f),
                                  .motion = Motion::dynamic,
                                  .angular_velocity = spin<D>(9)});
    const Body wheel = stage.add(
        {.shape = ball<D>(0.5f), .position = vec<D>(5, 1), .motion = Motion::dynamic, .angular_velocity = spin<D>(9)});
    for (int step = 0; step < 120; ++step) {
        stage.run();
        ASSERT_GT(stage.bounds(plank).min.y, -1e-3);
    }
    EXPECT_TRUE(stage.angular_velocity(plank) == Turn<D>{});
    EXPECT_TRUE(stage.angular_velocity(wheel) == spin<D>(9));
}

void ride_turntable(bool locked) {
    Stage<3> stage(10);
    stage.locks_rotation = locked;
    stage.add({.shape = cylinder(4, 1),
               .position = {0, -0.5f, 0},
               .motion = Motion::kinematic,
               .angular_velocity = {0, 1, 0}});
    const Body rider = stage.add({.shape = cube<3>(1),
                                  .position = {2, 0.5f, 0},
                                  .motion = Motion::dynamic,
                                  .velocity = {0, 0, -2},
                                  .angular_velocity = {0, locked ? 0.0f : 1.0f, 0}});
    const Body top = stage.add(
        {.shape = cube<3>(1), .position = {0, 0.5f, 0}, .motion = Motion::dynamic, .angular_velocity = {0, 5, 0}});
    stage.run(600);
    EXPECT_LT(size_of(stage.position(rider) - rotate(axis_angle({0, 1, 0}, 10), {2, 0.5f, 0})), 0.02);
    EXPECT_NEAR(stage.angular_velocity(top).y, locked ? 5 : 1, 1e-5);
}

TEST(Response, ATurntableCarriesACrateRoundAndTurnsItUnlessItIsLocked) {
    ride_turntable(false);
    ride_turntable(true);
}

TEST_TURNING_AND_LOCKED(Response, ASeeSawLiftsACrate) {
    Stage<D> stage(10);
    const Body plank =
        stage.add({.shape = block<D>(10, 0.02f), .motion = Motion::kinematic, .angular_velocity = spin<D>(0.3f)});
    const Body crate =
        stage.add({.shape = cube<D>(0.5f), .position = vec<D>(3, 0.26f), .motion = Motion::dynamic, .friction = 1});
    for (int step = 0; step < 80; ++step) {
        stage.run();
        ASSERT_NEAR(stage.distance(plank, crate), skin / 2 - 0.002, skin * 0.6) << "step " << step;
    }
    EXPECT_EQ(stage.count(Event::collision_enter), 1);
}

TEST_TURNING_AND_LOCKED(OneWay, IsSolidOnlyFromItsOwnUpperSide) {
    for (const float turn : {0.0f, 3.14159265f}) {
        Stage<D> stage;
        stage.add({.shape = block<D>(8, 0.1f), .rotation = tilt<D>(turn), .one_way = true});
        const float up = turn == 0 ? 1 : -1;
        const Body above = stage.add_dynamic(cube<D>(0.5f), vec<D>(-2, 2 * up), vec<D>(0, -300 * up));
        const Body below = stage.add_dynamic(cube<D>(0.5f), vec<D>(2, -2 * up), vec<D>(0, 4 * up));
        stage.run(60);
        EXPECT_NEAR(stage.position(above).y, 0.3 * up, skin);
        EXPECT_NEAR(stage.position(below).y, 2 * up, 1e-4);
        EXPECT_EQ(stage.count(Event::collision_enter, below), 0);
    }
}

}  // namespace
}  // namespace graze::test
