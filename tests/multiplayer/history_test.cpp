#include <cmath>
#include <thread>

#include "support/allocations.hpp"
#include "validated_chaos.hpp"
#include "world/stage.hpp"

namespace graze::test {

// Where a ray that comes down at `x` hits.
template <int D>
Result<OnBody<RayHit<D>>> shoot(const WorldView<D>& view, float x) {
    return view.raycast({vec<D>(x, 10), vec<D>(0, -1)});
}

template <int D>
struct Range : Stage<D> {
    explicit Range(int ticks = 8) : players(this->layer("players")) { this->keep_history(players, ticks); }

    // It runs 1 along x in each tick.
    Body add_runner(const Shape<D>& shape) {
        return this->add(
            {.shape = shape, .motion = Motion::kinematic, .velocity = vec<D>(1), .layer = players, .user = 9});
    }
    void play(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            this->record(this->step_count());
            this->step(1);
        }
    }

    Layer players;
};

TEST_2D_3D(History, BlendsBetweenTicksAndKeepsRemovedBodies) {
    Range<D> range;
    const Body runner = range.add_runner(cube<D>(0.2f));
    range.play(5);
    range.remove(runner);
    range.play(1);
    const Body heir = range.add_runner(cube<D>(0.2f));
    range.play(2);

    EXPECT_EQ(shoot<D>(range.at(2.25), 2.34f)->body, runner);
    EXPECT_EQ(shoot<D>(range.at(2.25), 2.16f)->user, 9u);
    EXPECT_FALSE(shoot<D>(range.at(2.25), 2.36f) || shoot<D>(range.at(2.25), 2.14f));
    EXPECT_EQ(shoot<D>(range.at(4.9), 4)->body, runner);
    EXPECT_FALSE(range.at(5).contains(runner) || range.at(5.9).contains(heir));
    EXPECT_EQ(shoot<D>(range.at(6.5), 0.5f)->body, heir);
    EXPECT_EQ(range.at(6.5).placed(heir).position.x, 0.5f);
}

TEST_2D_3D(History, NeverBlendsAcrossATeleportButDoesAcrossATurn) {
    Range<D> range;
    const Body runner = range.add_runner(block<D>(4, 0.2f));
    range.play(1);
    range.set_position(runner, vec<D>(100));
    range.play(1);
    range.set_rotation(runner, tilt<D>(1));
    range.play(1);

    EXPECT_TRUE(shoot<D>(range.at(0.99), -1.9f));
    EXPECT_FALSE(shoot<D>(range.at(0.5), 50));
    EXPECT_EQ(range.at(1).placed(runner).position.x, 100);
    EXPECT_NEAR(shoot<D>(range.at(1.5), 101.5f)->point.y, std::tan(0.5) + 0.1 / std::cos(0.5), 1e-5);
}

TEST_2D_3D(History, BlendsPosedHitBoxes) {
    Range<D> range;
    const Body runner = range.add_runner(
        compound(std::vector<Placed<D>>{{cube<D>(0.2f)}, {block<D>(2, 0.2f).with_material(3), vec<D>(4, 1)}}));
    range.play(2);
    for (const float height : {3.0f, 5.0f, 5.0f}) {
        range.set_part_poses(runner, std::vector<Pose<D>>{{}, {vec<D>(4, height), tilt<D>(height == 5 ? 0.6f : 0)}});
        range.play(1);
    }
    EXPECT_NEAR(shoot<D>(range.at(0.5), 4.5f)->point.y, 1.1, 1e-6);
    EXPECT_NEAR(shoot<D>(range.at(1.25), 5.25f)->point.y, 1.6, 1e-6);
    const auto hit = shoot<D>(range.at(2.5), 7);
    EXPECT_NEAR(hit->point.y, 4 + 0.5 * std::tan(0.3) + 0.1 / std::cos(0.3), 1e-5);
    EXPECT_TRUE(hit->part == 1 && hit->material == 3);
    EXPECT_NEAR(shoot<D>(range.at(3.5), 7.5f)->point.y, 5 + 0.1 / std::cos(0.6), 1e-5);
}

TEST_2D_3D(History, OtherLayersAreSeenAsTheyAreNowAndNoBodyTwice) {
    Range<D> range;
    const Body runner = range.add_runner(cube<D>(0.5f));
    range.play(3);
    const Body roof = range.add({.shape = cube<D>(0.5f), .position = vec<D>(1, 5)});
    range.set_layer(runner, {});
    EXPECT_EQ(shoot<D>(range.at(1), 1)->body, roof);
    EXPECT_EQ(range.at(1).raycast({vec<D>(1, 10), vec<D>(0, -1)}, {.layers = range.players})->body, runner);
    std::vector<Body> found;
    range.at(1).overlap_box({vec<D>(-9, -9, -9), vec<D>(9, 9, 9)}, found);
    EXPECT_EQ(found, (std::vector{runner, roof}));
}

TEST_2D_3D(History, FollowsRollbackGapsAndAShiftOfOrigin) {
    Range<D> range;
    const Body runner = range.add_runner(cube<D>(0.2f));
    range.play(2);
    const Checkpoint<D> checkpoint = range.save();
    range.shift_origin(vec<D>(50));
    range.play(4);
    EXPECT_EQ(range.at(0.5).placed(runner).position.x, -49.5f);

    range.restore(checkpoint);
    range.set_velocity(runner, vec<D>(-1));
    range.play(1);
    EXPECT_EQ(range.recorded_ticks()->newest, 2);
    range.step(3);
    range.record(6);
    range.record(40);
    for (const auto& [at, x] : {std::pair(0.5, 0.5f), {2.0, 2.0f}, {5.0, -1.0f}, {6.0, -2.0f}, {39.0, -2.0f}})
        EXPECT_EQ(shoot<D>(range.at(at), x)->body, runner) << at;
}

TEST(History, RefusesTicksThatItDoesNotHold) {
    World2 world({.on_error = {}});
    EXPECT_STREQ(world.record(0).error(), "record: call keep_history first");
    EXPECT_STREQ(world.at(0).error(), "no tick is recorded");
    EXPECT_FALSE(world.keep_history(all_layers, -1));
    world.keep_history(all_layers, 3);
    world.add({.shape = circle(1)});
    for (int now = 0; now < 5; ++now) world.record(now);
    EXPECT_STREQ(shoot<2>(world.at(1.9), 0).error(), "the tick is older than the history");
    EXPECT_STREQ(world.at(4.1).error(), "the tick is later than the last that was recorded");
    EXPECT_STREQ(world.at(std::nan("")).error(), "the tick is not a number");

    const PastWorld2 oldest = world.at(2), blended = world.at(3.5), whole = world.at(3);
    EXPECT_TRUE(shoot<2>(oldest, 0));
    world.record(4);
    EXPECT_TRUE(whole && !blended);
    world.record(5);
    EXPECT_STREQ(shoot<2>(oldest, 0).error(), "the tick has left the history");
    world.keep_history(all_layers, 0);
    EXPECT_FALSE(whole);
}

// The oracle is an ordinary world, built from what the past says its bodies were.
TEST_2D_3D(History, FindsWhatAWorldOfTheBlendedBodiesWould) {
    for (int seed = 1; seed <= case_count(2); ++seed) {
        ValidatedChaos<D> chaos(seed, 40);
        World<D>& world = chaos.world;
        world.keep_history(seed % 2 == 0 ? all_layers : ~Layers(Layer{}), 16);
        Random random(seed);
        std::set<Body> ever;
        for (int now = 0; now < 48; ++now) {
            chaos.play(now);
            for (const Body body : world.bodies()) {
                ever.insert(body);
                if (world.motion(body) == Motion::dynamic || random.chance(0.2)) continue;
                std::vector<Pose<D>> poses;
                while (poses.size() < 3) poses.push_back({random.point<D>(-1, 1), random.rotation<D>()});
                world.set_part_poses(body, poses);
                if (body.index > 6) world.set_rotation(body, random.rotation<D>());
            }
            world.record(now);
            const PastWorld<D> past = world.at(random.real(world.recorded_ticks()->oldest, now));
            Stage<D> oracle;
            for (const char* name : {"one", "two"}) oracle.layer(name);  // for the parts that have their own
            for (const Body body : ever)
                if (past.contains(body)) {
                    const Placed<D> placed = past.placed(body);
                    oracle.add({.shape = placed.shape, .position = placed.position, .rotation = placed.rotation});
                }
            for (int i = 0; i < 30; ++i) {
                const Vec<D> from = random.point<D>(2, D == 2 ? 24 : 9), way = random.direction<D>() * 20;
                const Placed<D> probe{ball<D>(0.3f), from};
                const Filter all{.triggers = true};
                ASSERT_NEAR(past.raycast({from, way, 40}, all)->distance,
                            oracle.raycast({from, way, 40}, all)->distance, 1e-3);
                ASSERT_NEAR(past.sweep(probe, way, all)->fraction, oracle.sweep(probe, way, all)->fraction, 1e-3);
                ASSERT_NEAR(past.closest_point(from, 9, all)->distance, oracle.closest_point(from, 9, all)->distance,
                            1e-4);
                std::vector<Body> found, expected;
                past.overlap(probe, found, all);
                oracle.overlap(probe, expected, all);
                ASSERT_EQ(found.size(), expected.size());
            }
        }
    }
}

TEST_2D_3D(History, AWholeTickAnswersAsThePresentDidOnAnyThread) {
    ValidatedChaos<D> chaos(4, 40);
    chaos.world.keep_history(all_layers, 30);
    std::vector<std::pair<Ray<D>, OnBody<RayHit<D>>>> shots;
    Random random(4);
    for (int now = 0; now < 30; ++now) {
        chaos.step(now);
        chaos.world.record(now);
        for (int i = 0; i < 20; ++i) {
            const Ray<D> ray{random.point<D>(2, 9), random.direction<D>()};
            shots.emplace_back(ray, *chaos.world.raycast(ray));
        }
    }
    const auto judge = [&] {
        for (int i = 0; i < 600; ++i) {
            const auto hit = chaos.world.at(std::floor(i / 20.0)).raycast(shots[i].first);
            EXPECT_TRUE(hit->body == shots[i].second.body && hit->point == shots[i].second.point) << i;
        }
    };
    std::thread second(judge), third(judge);
    judge();
    second.join();
    third.join();
}

TEST_2D_3D(Multiplayer, ASteadyTickAllocatesNothing) {
    Range<D> range;
    const Body runner = range.add_runner(compound(std::vector<Placed<D>>(12, {cube<D>(1)})));
    for (int i = 0; i < 100; ++i) range.add({.shape = cube<D>(1), .position = vec<D>(-9.0f * i, -9)});
    std::vector<Pose<D>> poses(12);
    Checkpoint<D> checkpoint;
    const auto serve = [&](int ticks) {
        for (int i = 0; i < ticks; ++i) {
            poses[0].position.y += 1;
            range.set_part_poses(runner, poses);
            range.play(1);
            EXPECT_TRUE(shoot<D>(range.at(range.recorded_ticks()->oldest), range.recorded_ticks()->oldest));
            EXPECT_NE(range.hash(), 0u);
        }
    };
    const auto predict = [&](int ticks) {
        for (int i = 0; i < ticks; ++i) {
            range.save(checkpoint);
            range.step(1);
            range.restore(checkpoint);
        }
    };
    serve(30);
    EXPECT_EQ(bytes_allocated_by([&] { serve(30); }), 0u);
    predict(3);
    EXPECT_EQ(bytes_allocated_by([&] { predict(30); }), 0u);
}

}  // namespace graze::test
