// Everyday scenes in which solids must behave like solids.
#include "props.hpp"

namespace graze::test {
namespace {

constexpr float earth = 9.81f;

TEST_2D_3D(Solids, ABallRollsDownASlopeWithoutSlipping) {
    Stage<D> stage(earth);
    const Vec<D> normal = vec<D>(0.34202f, 0.93969f), start = normal * 0.502f;
    stage.add({.shape = plane(normal)});
    const Body body = stage.add({.shape = ball<D>(0.5f), .position = start, .motion = Motion::dynamic});
    stage.run(120);
    const double acceleration = (D == 2 ? 2.0 / 3 : 5.0 / 7) * earth * normal.x;
    EXPECT_NEAR(size_of(stage.position(body) - start), 2 * acceleration, 0.1);
    EXPECT_NEAR(spin_of(stage, body), -4 * acceleration, 0.2);
}

template <int D>
std::vector<Body> add_props_by_a_wall(Stage<D>& stage, const std::vector<Shape<D>>& shapes, float bounce) {
    add_hall(stage, vec<D>(10, 5, 4));
    std::vector<Body> props;
    float x = 4;
    for (const Shape<D>& shape : shapes) {
        BodyDef<D> def = grounded_prop(shape, x);
        def.bounce = bounce;
        props.push_back(stage.add(def));
        x -= 1.5f;
    }
    return props;
}

template <int D>
void add_pushing_hero(Stage<D>& stage, float speed) {
    stage.add({.shape = capsule(0.4f, 1.8f),
               .position = vec<D>(-3, 0.902f),
               .motion = Motion::character,
               .walk = vec<D>(speed)});
}

TEST_TURNING_AND_LOCKED(Solids, BouncyPropsThatAHeroSqueezesStaySlow) {
    Stage<D> stage(earth);
    const auto props = add_props_by_a_wall<D>(stage, {cube<D>(0.9f), ball<D>(0.45f), cube<D>(0.3f)}, 0.8f);
    add_pushing_hero(stage, 4);
    for (int step = 0; step < 240; ++step) {
        stage.run();
        ASSERT_LT(top_speed_of(stage, props), 40) << "step " << step;
    }
}

TEST_TURNING_AND_LOCKED(Solids, BouncyPropsThatAPistonSqueezesStayBounded) {
    Stage<D> stage(earth);
    const auto props = add_props_by_a_wall<D>(stage, {ball<D>(0.15f), cube<D>(0.3f)}, 0.8f);
    stage.add(
        {.shape = cube<D>(2), .position = vec<D>(-3.5f, 1.01f), .motion = Motion::kinematic, .velocity = vec<D>(5)});
    for (int step = 0; step < 240; ++step) {
        stage.run();
        ASSERT_LT(top_speed_of(stage, props), 200) << "step " << step;
    }
}

TEST_TURNING_AND_LOCKED(Solids, ThreePropsAtAWallGiveFewEvents) {
    Stage<D> stage(earth);
    const auto props = add_props_by_a_wall<D>(stage, {ball<D>(0.15f), ball<D>(0.45f), cube<D>(0.3f)}, 0.3f);
    add_pushing_hero(stage, 3);
    for (int step = 0; step < 240; ++step) {
        stage.events.clear();
        stage.run();
        ASSERT_LT(top_speed_of(stage, props), 30) << "step " << step;
        ASSERT_LT(stage.events.size(), 30u) << "step " << step;
    }
}

TEST(Solids, ARoomOfBouncyPropsWalkersAndPaddlesStaysCalm) {
    Random random(1);
    Stage<3> stage(earth);
    add_hall(stage, {30, 30, 30});
    std::vector<Vec3> points;
    std::vector<Triangle> faces;
    for (std::uint32_t z = 0; z <= 30; ++z)
        for (std::uint32_t x = 0, a = z * 31; x <= 30; ++x, ++a) {
            const Vec2 at{static_cast<float>(x), static_cast<float>(z)};
            points.emplace_back(at.x, 0.2f * std::sin(at.x * 0.7f) * std::cos(at.y * 0.9f), at.y);
            if (x < 30 && z < 30) faces.insert(faces.end(), {{a, a + 1, a + 32}, {a, a + 32, a + 31}});
        }
    stage.add({.shape = mesh(points, faces), .position = {-15, 0.3f, -15}});
    std::vector<Body> walkers, props;
    for (int i = 0; i < 300; ++i)
        (i % 10 ? props : walkers)
            .push_back(stage.add({.shape = i % 3 ? sphere(0.3f) : cube<3>(0.5f),
                                  .position = {random.real(-14, 14), random.real(1, 5), random.real(-14, 14)},
                                  .motion = i % 10 ? Motion::dynamic : Motion::character,
                                  .velocity = {random.real(-9, 9), 0, random.real(-9, 9)},
                                  .bounce = 0.9f}));
    for (int i = 0; i < 10; ++i)
        stage.add({.shape = box(4, 4, 0.2f),
                   .position = {random.real(-14, 14), 2, random.real(-14, 14)},
                   .motion = Motion::kinematic,
                   .angular_velocity = {0, 1, 0},
                   .trigger = i % 2 > 0});
    for (int step = 0; step < case_count(120); ++step) {
        if (step % 60 == 0)
            for (const Body walker : walkers) stage.set_walk(walker, {random.real(-4, 4), 0, random.real(-4, 4)});
        ASSERT_LT(stage.step(tick).size(), 1000u) << "step " << step;
        ASSERT_LT(top_speed_of(stage, props), 100) << "step " << step;
    }
    validate<3>(stage);
}

TEST_TURNING_AND_LOCKED(Solids, ACradlePassesTheHitToItsLastBall) {
    Stage<D> stage;
    std::vector<Body> balls;
    for (const float x : {-0.7f, 0.0f, 0.5f, 1.0f, 1.5f})
        balls.push_back(
            stage.add({.shape = ball<D>(0.25f), .position = vec<D>(x), .motion = Motion::dynamic, .bounce = 1}));
    stage.set_velocity(balls[0], vec<D>(0.6f));
    stage.run(120);
    EXPECT_NEAR(stage.velocity(balls[0]).x, 0, 0.03);
    EXPECT_NEAR(stage.velocity(balls[4]).x, 0.6, 0.03);
}

TEST_2D_3D(Solids, ACrateTipsOffALedgeOnlyIfItsCentreIsBeyondIt) {
    for (const float x : {0.2f, -0.1f}) {
        Stage<D> stage(earth);
        stage.add({.shape = block<D>(10, 1, 20), .position = vec<D>(-5, -0.5f)});
        const Body crate = stage.add(grounded_prop(cube<D>(1), x));
        stage.run(180);
        if (x > 0)
            EXPECT_LT(stage.position(crate).y, -2);
        else
            EXPECT_NEAR(stage.position(crate).y, 0.5, 0.01);
    }
}

TEST_TURNING_AND_LOCKED(Solids, ACrateStaysOnARisingOneWayLiftWhenAHeroLandsOnIt) {
    for (int trial = 0; trial < std::min(200, case_count(40)); ++trial) {
        const int scene = trial * 37 % 200, row = scene / 4 % 10, column = scene / 40;
        const Vec<D> velocity = vec<D>(0, 1.0f + scene % 4);
        Stage<D> stage(earth);
        const Body lift = stage.add(
            {.shape = block<D>(40, 0.1f, 40), .motion = Motion::kinematic, .velocity = velocity, .one_way = true});
        const Body crate = stage.add(
            {.shape = cube<D>(0.5f), .position = vec<D>(0, 0.302f), .motion = Motion::dynamic, .velocity = velocity});
        stage.add({.shape = capsule(0.3f, 1.2f),
                   .position = vec<D>(0.1f * column, 1.2f + 0.3f * row),
                   .motion = Motion::character});
        stage.run(120);
        ASSERT_GT(stage.position(crate).y, stage.position(lift).y) << "trial " << trial;
    }
}

// A soak fills the whole bin: 16 columns. It is as deep either way.
TEST(Solids, ADeepPileOfCirclesDoesNotMelt) {
    Random random(1);
    Stage<2> stage(earth);
    const int abreast = std::clamp(case_count(4), 4, 16);
    const float width = 0.625f * abreast;
    add_hall(stage, {width, 300});
    std::vector<Body> pile;
    float area = 0, height = 0;
    for (int row = 0; row < 62; ++row)
        for (int column = 0; column < abreast; ++column) {
            const float radius = random.real(0.15, 0.25);
            area += 3.14159f * radius * radius;
            pile.push_back(stage.add(
                {.shape = circle(radius),
                 .position = {0.6f * (column - 0.5f * (abreast - 1)) + random.real(-0.04, 0.04), 0.6f * row + 0.4f},
                 .motion = Motion::dynamic,
                 .velocity = {random.real(-1, 1), 0}}));
        }
    for (int step = 0; step < 1500; ++step) stage.step(tick);
    validate<2>(stage);
    for (const Body body : pile) height = std::max(height, stage.position(body).y);
    EXPECT_LT(worst_overlap_in(stage), 0.03);
    EXPECT_GT(height, area / width / 0.88f);
    EXPECT_EQ(stage.stats().asleep, pile.size());
}

TEST_TURNING_AND_LOCKED(Solids, ATurningDrumKeepsItsLoadAndCrushesNothing) {
    Stage<D> stage(earth);
    const int side = D == 2 ? 10 : 3;
    const float half = 0.66f * side;
    const Body drum = stage.add({.shape = compound(walls_round(vec<D>(2, 2, 2) * half)),
                                 .motion = Motion::kinematic,
                                 .angular_velocity = spin<D>(2)});
    std::vector<Body> load;
    for (int i = 0; i < (D == 2 ? 100 : 27); ++i) {
        const int row = i / side % side, layer = i / side / side;
        const Vec<D> cell = vec<D>(i % side, row, layer) - vec<D>(0.5f, 0.5f, 0.5f) * (side - 1);
        load.push_back(
            stage.add({.shape = i % 2 ? ball<D>(0.4f + 0.01f * (i % 7)) : block<D>(0.8f + 0.02f * (i % 7), 0.8f, 0.8f),
                       .position = cell * 1.1f,
                       .motion = Motion::dynamic}));
    }
    stage.run(case_count(200));
    EXPECT_EQ(stage.count(Event::crushed), 0);
    for (const Body body : load)
        for (int axis = 0; axis < D; ++axis)
            ASSERT_LT(std::abs(in_frame_of(stage, drum, stage.position(body))[axis]), half);
}

TEST_2D_3D(Solids, AHitOffCentreSetsARodTurning) {
    Stage<D> stage;
    const Body rod = stage.add_dynamic(block<D>(2, 0.2f, 0.2f), {});
    stage.add_dynamic(ball<D>(0.1f), vec<D>(0.8f, -0.5f), vec<D>(0, 2));
    stage.run(13);
    // The impulse is 2 / (1 + 1 + 0.8^2 / I), with I = (2^2 + 0.2^2) / 12.
    EXPECT_NEAR(stage.velocity(rod).y, 0.513, 0.025);
    EXPECT_NEAR(spin_of(stage, rod), 1.218, 0.06);
}

// In pixels. A soak has all 5,000.
TEST(Solids, AHordeDoesNotSinkIntoItself) {
    Stage<2> stage(0, {.unit = 16});
    stage.add({.shape = circle(8), .motion = Motion::kinematic});
    std::vector<Body> horde(std::min(5000, case_count(500)));
    float rank = 0;
    for (Body& body : horde) {
        body = stage.add({.shape = circle(6),
                          .position = rotate(rank * 2.39996f, Vec2{100 + 11 * std::sqrt(rank), 0}),
                          .motion = Motion::dynamic});
        ++rank;
    }
    for (int step = 0; step < std::min(600, case_count(240)); ++step) {
        for (const Body body : horde) stage.set_velocity(body, normalized(-stage.position(body)) * 60);
        stage.step(tick);
        if (step % 10 != 9) continue;
        ASSERT_LT(worst_overlap_in(stage), 3) << "step " << step;
    }
    validate<2>(stage);
}

TEST(Solids, ACrateComesOutOnTopOfNewTiles) {
    Stage<2> stage(earth);
    const Body map = stage.add({.shape = tiles({"........", "........", "........", "########", "########"}, {1, 1})});
    const Body crate = stage.add({.shape = box(0.4f, 0.4f), .position = {4.5f, 2.202f}, .motion = Motion::dynamic});
    stage.run(60);
    for (int x = 0; x < 8; ++x) stage.set_tile(map, x, 2, 1);
    stage.run(180);
    EXPECT_NEAR(stage.position(crate).y, 3.2, 0.02);
}

TEST(Solids, RaisedTerrainLiftsACrate) {
    Stage<3> stage(earth);
    const Body land = stage.add({.shape = heightfield(21, std::vector<float>(441, 0), {1, 1})});
    const Body crate = stage.add(grounded_prop(cube<3>(0.5f), 10.3f, 10.2f));
    stage.run(60);
    for (int x = 5; x < 16; ++x)
        for (int z = 5; z < 16; ++z) stage.set_height(land, x, z, 0.5f);
    stage.run(120);
    EXPECT_NEAR(stage.position(crate).y, 0.75, 0.02);
}

TEST_TURNING_AND_LOCKED(Solids, APinballKeepsItsSpeedRoundASmoothLane) {
    Stage<D> stage;
    std::vector<Vec2> points{{-1, -0.15f}};
    for (int i = 0; i <= 256; ++i) points.push_back(rotate(3.14159265f * i / 256, Vec2{0, -0.15f}));
    points.emplace_back(-1, 0.15f);
    stage.add({.shape = sheet<D>(points)});
    const Body body = stage.add_dynamic(ball<D>(0.0135f), vec<D>(-0.3f, 0.0155f - 0.15f), vec<D>(5));
    stage.run(60);
    EXPECT_LT(stage.velocity(body).x, -4.6);  // its 256 corners leave 4.9
}

TEST(Solids, ASpinningCrateStopsAndSleeps) {
    Stage<3> stage(earth);
    stage.add_floor();
    const Body crate = stage.add({.shape = cube<3>(1),
                                  .position = {0, 0.6f, 0},
                                  .motion = Motion::dynamic,
                                  .angular_velocity = {0, 3, 0},
                                  .mass = 20});
    stage.run(180);
    EXPECT_LT(size_of(stage.angular_velocity(crate)), 0.01);
    EXPECT_TRUE(stage.is_asleep(crate));
}

}  // namespace
}  // namespace graze::test
