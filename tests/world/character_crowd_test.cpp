// Characters among each other.
#include "world/figures.hpp"

namespace graze::test {
namespace {

template <int D>
double deepest_overlap(const Stage<D>& stage, const std::vector<Body>& crowd) {
    double deepest = 0;
    for (std::size_t i = 0; i < crowd.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (size_of(stage.position(crowd[i]) - stage.position(crowd[j])) < 2)
                deepest = std::max(deepest, -stage.distance(crowd[i], crowd[j]));
    return deepest;
}

TEST_2D_3D(Crowd, AnyNumberSpawnedOnOnePointPart) {
    for (const Shape<D>& figure : figures<D>())
        for (const int count : {2, 3, D == 2 ? 10 : 40}) {
            Stage<D> stage(gravity);
            stage.add_floor();
            std::vector<Body> crowd(count);
            for (Body& body : crowd) body = add_character(stage, figure);
            for (int step = 0; step < (count > 3 ? 300 : 40); ++step) {
                const Vec<D> before = stage.position(crowd[1]);
                stage.run();
                ASSERT_LT(size_of(stage.position(crowd[1]) - before), 0.06) << step;
            }
            EXPECT_LT(deepest_overlap(stage, crowd), 0.002) << count;
            for (const Body body : crowd) ASSERT_NEAR(stage.position(body).y, standing, skin) << count;
        }
}

TEST_2D_3D(Crowd, AnEqualHoldsItsGroundAndALighterOneGivesWay) {
    for (const Shape<D>& figure : figures<D>())
        for (const float mass : {40.0f, 80.0f, 320.0f})
            for (const bool by_hand : {false, true}) {
                Stage<D> stage(gravity);
                stage.add_floor();
                const Body guard = add_character(stage, figure, vec<D>(2), {}, 80);
                const Body visitor = add_character(stage, figure, {}, vec<D>(2), mass);
                for (int step = 0; step < 120; ++step) {
                    if (by_hand) {
                        ASSERT_TRUE(stage.move(guard, {}, tick) && stage.move(visitor, vec<D>(2), tick));
                    }
                    stage.run();
                    ASSERT_GT(stage.distance(guard, visitor), -1e-3) << step;
                }
                // It pushes at its speed times one less the ratio of their masses.
                EXPECT_NEAR(stage.position(guard).x, mass > 80 ? 2 + 1.4 * 2 * 0.75 : 2, mass > 80 ? 0.1 : 0)
                    << by_hand;
                const CharacterState<D> state = stage.character(visitor);
                EXPECT_EQ((mass > 80 ? state.pushed : state.wall).body, guard) << mass << by_hand;
                if (mass <= 80) {
                    EXPECT_EQ(stage.count(Event::impact), 1) << mass << by_hand;
                }
            }
}

TEST_2D_3D(Crowd, TwoEqualsThatMeetHeadOnStopEachOther) {
    Stage<D> stage(gravity);
    stage.add_floor();
    const Body left = add_character(stage, figures<D>()[1], vec<D>(-2), vec<D>(3));
    const Body right = add_character(stage, figures<D>()[1], vec<D>(2), vec<D>(-3));
    stage.run(120);
    EXPECT_NEAR(stage.position(left).x, -0.4, 1e-3);
    EXPECT_NEAR(stage.position(right).x, 0.4, 1e-3);
    EXPECT_EQ(stage.count(Event::impact), 1);
}

TEST(Crowd, FiftyGetThroughADoorTwiceTheirWidth) {
    for (int seed = 0; seed < case_count(6); ++seed) {
        Random random(seed);
        const bool from_above = seed % 3 == 2;
        Stage<3> stage(from_above ? 0 : gravity);
        if (!from_above) stage.add_floor();
        for (const float side : {-1.0f, 1.0f})
            stage.add({.shape = box(0.3f, 3, 20), .position = {0, 1.5f, side * 10.8f}});
        std::vector<Body> crowd(50);
        for (int i = 0; i < 50; ++i) {
            const int row = i / 7;
            const Vec3 feet{-3 - 1.2f * row + random.real(0, 0.3), 0, 1.2f * (i % 7 - 3) + random.real(0, 0.3)};
            crowd[i] = add_character<3>(stage, figures<3>()[seed % 6 == 3 ? 2 : 0], feet, {},
                                        seed % 2 == 0 ? 1 : random.real(50, 110));
        }
        int through = 0;
        for (int step = 0; step < 1800 && through < 50; ++step) {
            through = 0;
            for (const Body body : crowd) {
                const Vec3 at = stage.position(body);
                through += at.x > 0.5f;
                stage.set_walk(body, 3 * normalized(at.x < 0 ? Vec3{0.5f - at.x, 0, -at.z} : Vec3{1, 0, 0}));
            }
            stage.step(tick);
            if (step % 20 == 0) {
                ASSERT_LT(deepest_overlap(stage, crowd), 0.002) << seed << ", " << step;
            }
        }
        EXPECT_EQ(through, 50) << seed;
    }
}

// Of many sizes, speeds and masses, round a pillar, in 2D from above and in 3D on a floor.
TEST_2D_3D(Crowd, AMixedOneDrainsThroughADoorThatTwoCannotShare) {
    const auto place = [](float across, float along, float height) {
        return D == 2 ? vec<D>(across, along) : vec<D>(across, height, along);
    };
    for (int seed = 0; seed < case_count(4); ++seed) {
        Random random(seed);
        const bool by_hand = seed % 4 == 3;
        const float door = random.real(0.7, 0.85);
        Stage<D> stage(D == 2 ? 0 : gravity);
        if (D == 3) stage.add_floor();
        for (const float side : {-1.0f, 1.0f})
            stage.add({.shape = box(place(0.4f, 10, 3)), .position = place(0.2f, side * (5 + door / 2), 1.5f)});
        stage.add({.shape = capsule(0.6f, D == 2 ? 1.2f : 5), .position = place(-1.5f, random.real(-1, 1), 1)});
        std::vector<Body> crowd;
        std::vector<float> speeds(64);
        for (int i = 0; i < 30; ++i) {
            const int row = i / 6;
            const float radius = random.real(0.21, 0.26), height = D == 2 ? 2 * radius : 1.8f;
            crowd.push_back(stage.add({.shape = capsule(radius, height),
                                       .position = place(-3 - 0.6f * row, 0.6f * (i % 6) - 1.5f, standing),
                                       .motion = Motion::character,
                                       .mass = seed % 4 == 0 ? 70 : std::exp(random.real(3, 6.5))}));
            speeds[crowd.back().index] = random.real(1.6, 2.4);
        }
        for (int step = 0; step < 3600 && !crowd.empty(); ++step) {
            for (const Body one : crowd) {
                const Vec<D> at = stage.position(one);
                const Vec<D> walk =
                    speeds[one.index] * normalized(at.x < 0 ? place(0.2f - at.x, -at[D - 1], 0) : vec<D>(1));
                if (by_hand) {
                    ASSERT_TRUE(stage.move(one, walk, tick));
                } else {
                    stage.set_walk(one, walk);
                }
            }
            stage.step(tick);
            if (step % 20 == 0) {
                ASSERT_LT(deepest_overlap(stage, crowd), 0.002) << seed << ", " << step;
            }
            for (const Body one : crowd)
                if (stage.position(one).x > 1) stage.remove(one);
            std::erase_if(crowd, [&](Body one) { return !stage.contains(one); });
        }
        EXPECT_EQ(crowd.size(), 0U) << seed;
    }
}

TEST_2D_3D(Crowd, AQueueAtAWallStandsStillHoweverHeavyItsTail) {
    Stage<D> stage(gravity);
    stage.add_floor();
    stage.add({.shape = block<D>(1, 4, 4), .position = vec<D>(2.5f, 2)});
    std::vector<Body> queue(3);
    for (int i = 0; i < 3; ++i)
        queue[i] = add_character(stage, figures<D>()[0], vec<D>(1.0f - i), vec<D>(2), 10.0f + 200 * i * i);
    stage.run(60);
    for (int step = 0; step < 120; ++step) {
        stage.run();
        for (int i = 0; i < 3; ++i) ASSERT_NEAR(stage.position(queue[i]).x, 1.6 - 0.8 * i, 0.002) << step;
    }
}

// In 2D from above, and in 3D on a floor.
TEST_TURNING_AND_LOCKED(Crowd, AHordeDoesNotSqueezeCratesIntoEachOther) {
    const auto place = [](float across, float along, float height) {
        return D == 2 ? vec<D>(across, along) : vec<D>(across, height, along);
    };
    Random random(1);
    Stage<D> stage(D == 2 ? 0 : gravity);
    if (D == 3) stage.add_floor();
    std::vector<Body> horde;
    for (int row = -4; row <= 4; ++row)
        for (int column = -4; column <= 4; ++column) {
            const float across = 1.5f * row + random.real(0, 0.1), along = 1.5f * column;
            if (random.chance(0.2))
                stage.set_linear_damping(add_prop(stage, block<D>(1, 1, 1), place(across, along, 0.5f), 10), 5);
            else
                horde.push_back(stage.add({.shape = capsule(0.4f, D == 2 ? 0.8f : 1.8f),
                                           .position = place(across, along, standing),
                                           .motion = Motion::character,
                                           .mass = 40,
                                           .character = {.floating = D == 2}}));
        }
    for (int step = 0; step < 300; ++step) {
        for (const Body one : horde)
            stage.set_walk(one, normalized(place(0.005f * step, 0.7f, standing) - stage.position(one)) * 3);
        stage.run();
        for (const BodyContact<D>& touch : stage.contacts()) ASSERT_GT(touch.distance, -0.05) << step;
    }
}

TEST(Crowd, ThoseThatChaseOnePointPackWithNoOverlapOnAnyNumberOfThreads) {
    std::vector<std::uint64_t> hashes;
    for (const int threads : {1, 3}) {
        Random random(1);
        Stage<2> stage(0, {.threads = threads});
        std::vector<Body> crowd(625);
        for (int i = 0; i < 625; ++i) {
            const int row = i / 25;
            crowd[i] = stage.add({.shape = circle(0.4f),
                                  .position = {i % 25 - 12 + random.real(0, 0.1), row - 12 + random.real(0, 0.1)},
                                  .motion = Motion::character});
        }
        for (int step = 0; step < 300; ++step) {
            for (const Body body : crowd) stage.set_walk(body, -3 * normalized(stage.position(body)));
            stage.step(tick);
        }
        EXPECT_LT(deepest_overlap(stage, crowd), 0.002);
        // The square that they start in, closed up, reaches this far.
        for (const Body body : crowd) ASSERT_LT(size_of(stage.position(body)), 13.6);
        hashes.push_back(stage.hash());
    }
    EXPECT_EQ(hashes[0], hashes[1]);
}

}  // namespace
}  // namespace graze::test
