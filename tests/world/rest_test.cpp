#include "world/props.hpp"

namespace graze::test {
namespace {

template <int D>
double furthest_move(Stage<D>& stage, const std::vector<Body>& bodies, int steps) {
    std::vector<Vec<D>> starts;
    starts.reserve(bodies.size());
    for (const Body body : bodies) starts.push_back(stage.position(body));
    double furthest = 0;
    for (int step = 0; step < steps; ++step) {
        stage.run();
        for (std::size_t i = 0; i < bodies.size(); ++i)
            furthest = std::max(furthest, size_of(stage.position(bodies[i]) - starts[i]));
    }
    return furthest;
}

TEST_TURNING_AND_LOCKED(Rest, StacksStandStillAwakeWhateverTheirMasses) {
    for (const int pattern : {0, 1, 2, 3}) {
        Stage<D> stage(10, {.sleep = false});
        stage.add_floor();
        std::vector<Body> stack(pattern == 0 && locked ? 60 : 12);
        for (std::size_t i = 0; i < stack.size(); ++i) {
            const std::size_t level = pattern == 3 ? stack.size() - 1 - i : i;  // the order of adding must not matter
            const float mass = pattern == 0 ? 1 : pattern == 1 ? (level % 2 ? 1000 : 1) : level == 11 ? 1000 : 1;
            stack[level] = stage.add(
                {.shape = cube<D>(1),
                 .position = vec<D>(0.01f * static_cast<float>(level % 3), 0.55f + 1.05f * static_cast<float>(level)),
                 .motion = Motion::dynamic,
                 .mass = mass});
        }
        stage.run(120);
        EXPECT_LT(furthest_move(stage, stack, 200), locked ? 1e-4 : 1e-3) << "pattern " << pattern;
        for (std::size_t i = 1; i < stack.size(); ++i)
            EXPECT_NEAR(stage.position(stack[i]).y - stage.position(stack[i - 1]).y, 1 + skin / 2, skin * 0.6)
                << "pattern " << pattern;
    }
}

TEST_TURNING_AND_LOCKED(Rest, AStackStaysPutWhenAHeavyLoadIsLiftedOff) {
    Stage<D> stage(10, {.sleep = false});
    stage.add_floor();
    std::vector<Body> stack(10);
    for (int i = 0; i < 10; ++i) stack[i] = stage.add_dynamic(cube<D>(1), vec<D>(0, 0.5f + i));
    const Body load = stage.add_dynamic(cube<D>(1), vec<D>(0, 12), {}, 1e4f);
    // With no friction, a column that can tilt would rightly squirt out from under the load.
    for (const Body body : stage.bodies()) stage.set_friction(body, locked ? 0 : 0.5f);
    stage.run(100);
    EXPECT_NEAR(stage.position(load).y, 10.5, 3 * skin);
    stage.remove(load);
    EXPECT_LT(furthest_move(stage, stack, 30), 1e-3);
}

TEST_TURNING_AND_LOCKED(Rest, AHeavyBodyDoesNotPressALightOneIntoAWall) {
    Stage<D> stage(10);
    stage.add_floor();
    stage.add({.shape = sheet<D>({{3, 0}, {3, 5}})});
    const Body light = stage.add_dynamic(cube<D>(1), vec<D>(0, 0.5f));
    const Body heavy = stage.add_dynamic(cube<D>(1), vec<D>(-3, 0.5f), vec<D>(20), 1000);
    for (int step = 0; step < 60; ++step) {
        stage.run();
        ASSERT_LT(stage.position(light).x, 2.5001);
        ASSERT_GT(stage.position(light).x - stage.position(heavy).x, 1 - skin);
    }
    EXPECT_NEAR(stage.position(heavy).x, 1.5, skin);
    EXPECT_TRUE(stage.is_asleep(heavy));
}

TEST_TURNING_AND_LOCKED(Rest, BoxesThatExactlyFillASpaceStayStill) {
    Stage<D> stage(10, {.sleep = false});
    stage.add({.shape = sheet<D>({{0, 9}, {0, 0}, {6, 0}, {6, 9}})});
    std::vector<Body> boxes;
    for (int y = 0; y < 4; ++y)
        for (int x = 0; x < 6; ++x) boxes.push_back(stage.add_dynamic(cube<D>(1), vec<D>(0.5f + x, 0.5f + y)));
    EXPECT_LT(furthest_move(stage, boxes, 100), 1e-4);
}

TEST_TURNING_AND_LOCKED(Rest, BodiesSpawnedInOneSpotPartGently) {
    for (const int kind : {0, 1, 2}) {
        Stage<D> stage;
        std::vector<Body> bodies(60);
        for (Body& body : bodies) body = stage.add_dynamic(some_shape<D>(kind, 0.3f), {});
        for (int step = 0; step < 300; ++step) ASSERT_LT(furthest_move(stage, bodies, 1), 3.01 * tick);
        for (const Body a : bodies) {
            EXPECT_LT(size_of(stage.velocity(a)), 1e-6);
            EXPECT_LT(size_of(stage.position(a)), 6) << "kind " << kind;
            for (const BodyContact<D>& touch : stage.contacts(a))
                ASSERT_GT(touch.distance, -skin / 2) << "kind " << kind;
        }
    }
}

TEST_TURNING_AND_LOCKED(Rest, APileSettlesAndSleeps) {
    Random random(1);
    Stage<D> stage(10);
    stage.add({.shape = room<D>(D == 2 ? 9.0f : 3.5f)});
    std::vector<Body> bodies;
    for (int i = 0; i < 200; ++i) {
        const int layer = i / (D == 2 ? 15 : 36), row = i / 6 % 6;
        const Vec<D> place = D == 2 ? vec<D>(i % 15 - 7, layer - 7) : vec<D>(i % 6 - 2.5f, layer - 2.5f, row - 2.5f);
        bodies.push_back(stage.add({.shape = some_shape<D>(i % 5, 0.45f),
                                    .position = place + random.point<D>(-0.04, 0.04),
                                    .rotation = random.rotation<D>(),
                                    .motion = Motion::dynamic,
                                    .mass = random.real(0.5, 5)}));
        stage.set_rolling_resistance(bodies.back(), 0.02f);  // or a stray ball would roll for ever
    }
    for (int step = 0; step < (locked ? 600 : 900) && stage.stats().asleep < bodies.size(); ++step) stage.run();
    for (const Body body : bodies) {
        ASSERT_TRUE(stage.is_asleep(body));
        for (const BodyContact<D>& touch : stage.contacts(body)) ASSERT_GT(touch.distance, -skin);
    }
}

TEST(Rest, ATowerOfToyBlocksStands) {
    Stage<3> stage(10);
    stage.add_floor();
    Body top;
    for (int level = 0; level < 18; ++level)
        for (const float side : {-0.0255f, 0.0f, 0.0255f})
            top = stage.add(
                {.shape = box(0.024f, 0.015f, 0.075f),
                 .position = rotate(axis_angle({0, 1, 0}, 1.5707964f * level), {side, 0.0095f + 0.017f * level, 0}),
                 .rotation = axis_angle({0, 1, 0}, 1.5707964f * level),
                 .motion = Motion::dynamic});
    stage.run(300);
    EXPECT_NEAR(stage.position(top).y, 17.5 * 0.015, 0.01);
    EXPECT_TRUE(stage.is_asleep(top));
}

// There they are mostly kept from step to step.
TEST_2D_3D(Rest, TheContactsOfALargePileStayTrue) {
    Random random(3);
    Stage<D> stage(10);
    add_hall(stage, vec<D>(D == 2 ? 15 : 5, 20, 5));
    for (int i = 0; i < 150; ++i) {
        const int layer = i / (D == 2 ? 15 : 25), row = i / 5 % 5;
        const Vec<D> place = D == 2 ? vec<D>(i % 15 - 7, layer + 0.5f) : vec<D>(i % 5 - 2, layer + 0.5f, row - 2);
        stage.add({.shape = some_shape<D>(i % 4, 0.45f),
                   .position = place,
                   .rotation = random.rotation<D>(),
                   .motion = Motion::dynamic});
    }
    for (int step = 0; step < 180; ++step) {
        stage.run();
        for (const BodyContact<D>& touch : stage.contacts()) {
            if (stage.motion(touch.a) == Motion::fixed) continue;
            const auto fresh = contact(stage.placed(touch.a), stage.placed(touch.b), 1);
            ASSERT_NEAR(touch.distance, fresh->distance, 2.5e-4) << "step " << step;
        }
    }
}

TEST_TURNING_AND_LOCKED(Rest, ADeepPileNeverGainsEnergy) {
    Random random(2);
    Stage<D> stage(10);
    constexpr int across = D == 2 ? 16 : 5, per_layer = D == 2 ? across : across * across, layers = 24;
    stage.add_floor();
    for (int axis = 0; axis < D; axis += 2)
        for (const float side : {-1.0f, 1.0f}) {
            Vec<D> outward;
            outward[axis] = side;
            stage.add({.shape = plane(-outward), .position = outward * (0.55f * across)});
        }
    std::vector<Body> bodies(std::size_t{layers} * per_layer);
    for (int i = 0; i < layers * per_layer; ++i) {
        const int layer = i / per_layer, row = i / across % across;
        const Vec<D> place = vec<D>(i % across + 0.5f - across / 2.0f, 1 + layer, row + 0.5f - across / 2.0f) * 1.05f;
        bodies[i] = stage.add({.shape = some_shape<D>(i % 3, 0.48f),
                               .position = place + random.point<D>(-0.02, 0.02),
                               .rotation = random.rotation<D>(),
                               .motion = Motion::dynamic,
                               .mass = random.real(0.5, 5)});
    }
    double least = unlimited;
    for (int step = 0; step < 360; ++step) {
        stage.run();
        double energy = 0;
        for (const Body body : bodies)
            energy += stage.mass(body) * 10 * stage.position(body).y + stage.kinetic_energy(body);
        least = std::min(least, energy);
        ASSERT_LT(energy, 1.03 * least) << "step " << step;  // undoing overlaps lifts the pile a little
    }
}

TEST_TURNING_AND_LOCKED(Sleep, EndsWhenTheSupportMovesOrGoes) {
    for (int way = 0; way < 8; ++way) {
        Stage<D> stage(10);
        const Layer ledges = stage.layer("ledge");
        const Motion motion = way < 6 ? Motion::fixed : Motion::kinematic;
        const Body ledge =
            stage.add({.shape = block<D>(4, 1), .position = vec<D>(0, -0.5f), .motion = motion, .layer = ledges});
        const Body lower = stage.add_dynamic(cube<D>(1), vec<D>(0, 0.5f)),
                   upper = stage.add_dynamic(cube<D>(1), vec<D>(0, 1.5f));
        stage.run(90);
        ASSERT_TRUE(stage.is_asleep(lower) && stage.is_asleep(upper));
        ASSERT_EQ(stage.contacts(lower).size(), 2u);
        switch (way) {
            case 0: stage.remove(ledge); break;
            case 1: stage.set_enabled(ledge, false); break;
            case 2: stage.set_position(ledge, vec<D>(50)); break;
            case 3: stage.ignore(ledges, Layer{}); break;
            case 4: stage.set_trigger(ledge, true); break;
            case 5: stage.ignore(ledge, lower), stage.ignore(ledge, upper); break;
            case 6: stage.set_velocity(ledge, vec<D>(0, -50)); break;
            default: stage.move_to(ledge, vec<D>(0, -50));
        }
        stage.run(30);
        EXPECT_NEAR(stage.velocity(upper).y, -5, 0.01) << "way " << way;
        EXPECT_EQ(stage.count(Event::collision_exit), 1) << "way " << way;
    }
}

TEST(Sleep, AnEditOfATileWakesOnlyThoseNearIt) {
    Stage<2> stage(10);
    const Body level = stage.add({.shape = tiles({"##########"}, {1, 1})});
    const Body near = stage.add_dynamic(cube<2>(0.5f), {2.5f, 1.25f}),
               far = stage.add_dynamic(cube<2>(0.5f), {7.5f, 1.25f});
    stage.run(60);
    stage.set_tile(level, 2, 0, 0);
    stage.run(10);
    EXPECT_LT(stage.position(near).y, 1.15);
    EXPECT_TRUE(stage.is_asleep(far));
}

TEST(Sleep, RaisedGroundLiftsASleeper) {
    Stage<3> stage(10);
    const Body land = stage.add({.shape = heightfield(9, std::vector<float>(81, 0), {1, 1})});
    const Body crate = stage.add({.shape = cube<3>(1), .position = {4, 0.5f, 4}, .motion = Motion::dynamic});
    stage.run(60);
    stage.set_height(land, 4, 4, 0.2f);
    stage.run(60);
    EXPECT_NEAR(stage.position(crate).y, 0.7, skin);
}

TEST_TURNING_AND_LOCKED(Sleep, SlowBodiesInSpaceKeepDrifting) {
    Stage<D> stage;
    const Body near = stage.add_dynamic(ball<D>(1), {}, vec<D>(0.001f)),
               far = stage.add_dynamic(ball<D>(1), vec<D>(9000), vec<D>(0.01f));
    stage.run(600);
    EXPECT_NEAR(stage.position(near).x, 0.01, 1e-6);
    EXPECT_NEAR(stage.position(far).x, 9000.1, 0.001);
}

TEST_TURNING_AND_LOCKED(Crush, IsReportedOnceAndStaticGeometryWins) {
    for (const float speed : {0.2f, 3.0f, 500.0f})
        for (const int victims : {1, 3})
            for (const float bounce : {0.0f, 1.0f}) {
                SCOPED_TRACE(testing::Message() << speed << " m/s, " << victims << " victims, bounce " << bounce);
                Stage<D> stage(10);
                stage.add({.shape = sheet<D>({{-5, 0}, {5, 0}})});
                std::vector<Body> stack(victims);
                for (int i = 0; i < victims; ++i)
                    stack[i] = stage.add({.shape = cube<D>(1),
                                          .position = vec<D>(0, 0.5f + i),
                                          .motion = Motion::dynamic,
                                          .bounce = bounce});
                stage.run(60);
                const Body press = stage.add({.shape = block<D>(8, 40, 8),
                                              .position = vec<D>(0, 20.1f + victims),
                                              .motion = Motion::kinematic,
                                              .velocity = vec<D>(0, -speed)});
                while (stage.position(press).y > 19.6f + victims) {
                    stage.run();
                    for (int i = 0; i < victims; ++i)
                        ASSERT_GT(stage.position(stack[i]).y, 0.5f - ride_height + i - skin * i - 1e-3f);
                }
                EXPECT_EQ(stage.count(Event::crushed, stack.back()), 1);
                for (const WorldEvent<D>& event : stage.events)
                    EXPECT_TRUE(event.kind != Event::crushed || event.b == press);
            }
}

TEST_TURNING_AND_LOCKED(Crush, AClosingWedgeDoesNotSquirtABodyOutAtAnyPrice) {
    for (const float angle : {0.3f, 0.05f, 0.01f, 0.002f}) {
        Stage<D> stage;
        stage.add({.shape = plane(vec<D>(0, 1))});
        stage.add({.shape = block<D>(4000, 1),
                   .position = vec<D>(0, 1.6f),
                   .rotation = tilt<D>(angle),
                   .motion = Motion::kinematic,
                   .velocity = vec<D>(0, -20)});
        const Body body = stage.add_dynamic(ball<D>(0.5f), vec<D>(0, 0.5f));
        stage.run();
        const bool escapes = angle > 0.1f;
        EXPECT_EQ(stage.count(Event::crushed), !escapes) << angle;
        EXPECT_LT(size_of(stage.velocity(body)), 17 * 20) << angle;
        EXPECT_NEAR(stage.position(body).y, 0.5, skin) << angle;
        EXPECT_TRUE(!escapes || std::abs(stage.velocity(body).x - 20 / std::tan(angle)) < 0.1)
            << stage.velocity(body).x;
    }
}

TEST_TURNING_AND_LOCKED(Crush, IsNotReportedForBodiesThatCanGiveWay) {
    Stage<D> stage(10);
    stage.add_floor();
    stage.add({.shape = block<D>(6, 0.2f),
               .position = vec<D>(20, 0.1f),
               .motion = Motion::kinematic,
               .velocity = vec<D>(0, 2)});
    for (int i = 0; i < 12; ++i) stage.add_dynamic(cube<D>(1), vec<D>(20, 0.8f + 1.1f * i), {}, 1 + 90.0f * i);
    const Body ram = stage.add(
        {.shape = block<D>(1, 2), .position = vec<D>(-40, 1), .motion = Motion::kinematic, .velocity = vec<D>(5)});
    const Body crate = stage.add({.shape = cube<D>(1), .position = vec<D>(-38, 0.5f), .motion = Motion::dynamic});
    stage.add(
        {.shape = cube<D>(1), .position = vec<D>(-35, 0.5f), .motion = Motion::dynamic, .mass = 1000, .friction = 1});
    for (int step = 0; step < 200; ++step) {
        stage.run();
        ASSERT_GT(stage.distance(crate, ram), -0.001) << "step " << step;
    }
    EXPECT_EQ(stage.count(Event::crushed), 0);
}

TEST_2D_3D(SlantingWalls, PairOnlyWithWhatIsNearAndStopIt) {
    Random random(D);
    for (int trial = 0; trial < case_count(10); ++trial) {
        Stage<D> stage;
        const Rotation<D> turn = random.rotation<D>();
        const Vec<D> origin = random.point<D>(-500, 500);
        const auto place = [&](float x, float y) { return origin + rotate(turn, vec<D>(x, y)); };
        for (const float y : {0.0f, 4.0f, 8.0f})
            stage.add({.shape = block<D>(200, 0.1f, 200), .position = place(0, y), .rotation = turn});
        const Body body = stage.add(
            {.shape = ball<D>(0.2f), .position = place(random.real(-90, 90), 2), .motion = Motion::kinematic});
        stage.run();
        EXPECT_EQ(stage.stats().pairs_tested, 0u);
        stage.set_motion(body, Motion::dynamic);
        stage.set_velocity(body, rotate(turn, vec<D>(0, random.real(5, 500))));
        stage.run(30);
        EXPECT_EQ(stage.count(Event::impact), 1);
        EXPECT_NEAR(dot(stage.position(body) - origin, rotate(turn, vec<D>(0, 1))), 3.75f, skin);
    }
}

}  // namespace
}  // namespace graze::test
