// What an engine reads from a step, and how it streams bodies in and out.
#include <map>
#include <thread>

#include "multiplayer/dice.hpp"
#include "world/stage.hpp"

namespace graze::test {
namespace {

TEST_2D_3D(Profiler, NamesEachStageAndTimesIt) {
    std::vector<std::string> zones;
    int open = 0, most = 0;
    Stage<D> stage(10);
    stage.add_floor();
    stage.add_dynamic(ball<D>(0.5f), vec<D>(0, 0.5f));
    stage.run();
    EXPECT_EQ(stage.stats().times.total, 0);
    ASSERT_TRUE(stage.set_profiler(
        {.times = true,
         .begin_zone = [&](const char* name) { zones.emplace_back(name), most = std::max(most, ++open); },
         .end_zone = [&](const char* name) { open -= name == zones.back(); }}));
    stage.run();
    EXPECT_TRUE(open == 0 && most == 1);
    EXPECT_EQ(std::set(zones.begin(), zones.end()),
              (std::set<std::string>{"plan", "characters", "solve", "pair", "trace", "collide", "report", "finish"}));
    const StepTimes t = stage.stats().times;
    EXPECT_GT(t.total, 0);
    EXPECT_NEAR(t.plan + t.characters + t.solve + t.pair + t.trace + t.collide + t.report + t.finish, t.total,
                1e-4 * t.total);
}

TEST_2D_3D(Moved, KeepsACopyOfThePosesUpToDate) {
    Random random(D);
    Stage<D> stage(10);
    stage.add_floor();
    std::map<Body, Pose<D>> copy;
    for (int i = 0; i < 60; ++i) {
        const auto motion = i % 10 == 0 ? Motion::kinematic : i % 10 == 1 ? Motion::character : Motion::dynamic;
        const Pose<D> pose{vec<D>(static_cast<float>(i) * 1.5f, random.real(1, 2))};
        const Shape<D> shape = motion == Motion::character ? Shape<D>(capsule(0.3f, 1.5f)) : cube<D>(0.5f);
        copy[stage.add({.shape = shape, .position = pose.position, .motion = motion, .user = 7})] = pose;
    }
    for (int step = 0; step < 400; ++step) {
        const Body body = stage.bodies()[1 + random.below(60)];
        if (step < 100 && stage.motion(body) == Motion::kinematic)
            stage.move_to_pose(body, {stage.position(body) + vec<D>(0, 0.1f), random.rotation<D>()});
        else if (step < 100)
            stage.set_velocity(body, vec<D>(1, 2));
        stage.run();
        for (const MovedBody<D>& moved : stage.moved()) {
            ASSERT_TRUE(moved.user == 7 && moved.previous.position == copy[moved.body].position);
            ASSERT_EQ(moved.previous.rotation, copy[moved.body].rotation);
            copy[moved.body] = moved.pose;
        }
        for (const auto& [each, pose] : copy)
            ASSERT_TRUE(pose.position == stage.position(each) && pose.rotation == stage.rotation(each)) << step;
    }
    EXPECT_TRUE(stage.moved().empty()) << "all have come to rest";
}

TEST(Rotations, MultiplyInvertAndBlend) {
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        const Quat a = random.rotation<3>(), b = random.rotation<3>();
        const Vec3 v = random.direction<3>(), axis = random.direction<3>();
        EXPECT_LT(size_of(rotate(a * b, v) - rotate(a, rotate(b, v))), 1e-6);
        EXPECT_LT(size_of(rotate(inverse(a), rotate(a, v)) - v), 1e-6);
        const float angle = random.real(-3, 3), t = random.real(0, 1);
        const Quat end = axis_angle(axis, angle) * a, negated{-end.x, -end.y, -end.z, -end.w};
        const Pose3 between = blend(Pose3{{}, a}, {v, trial % 2 ? end : negated}, t);
        EXPECT_LT(size_of(rotate(between.rotation, v) - rotate(axis_angle(axis, angle * t), rotate(a, v))), 1e-5);
        EXPECT_LT(size_of(between.position - v * t), 1e-6);
    }
    EXPECT_LT(size_of(rotate(blend(Pose2{{}, 3}, {{}, -3}, 0.5f).rotation, Vec2{1, 0}) - Vec2{-1, 0}), 1e-6);
}

template <int D>
std::vector<BodyDef<D>> district(int number) {
    Dice<D> dice(static_cast<std::uint64_t>(number));
    std::vector<BodyDef<D>> defs;
    const float x = 12.0f * static_cast<float>(number % 5);
    defs.push_back({.shape = block<D>(12, 1, 12), .position = vec<D>(x + 5, -0.5f, 5)});
    for (int i = 0; i < 80; ++i)
        defs.push_back({.shape = dice.convex_shape(),
                        .position = dice.point(0, 10) + vec<D>(x, 1),
                        .rotation = dice.rotation(),
                        .motion = i % 8 == 0 ? Motion::dynamic : Motion::fixed,
                        .trigger = i % 13 == 0});
    return defs;
}

TEST_2D_3D(Chunks, ActAsTheirBodiesAddedOneByOne) {
    Stage<D> streamed(10), plain(10);
    Random random(D);
    std::vector<std::vector<Body>> resident(5);
    for (int number = 0; number < 16; ++number) {
        const std::vector<BodyDef<D>> defs = district<D>(number);
        BodyChunk<D> chunk;
        std::thread([&] { chunk = BodyChunk<D>(defs); }).join();
        std::vector<Body>& bodies = resident[number % 5];
        ASSERT_TRUE(streamed.remove_bodies(bodies));
        for (const Body body : bodies) plain.remove(body);
        ASSERT_TRUE(streamed.add_chunk(chunk, bodies));
        for (std::size_t i = 0; i < defs.size(); ++i) ASSERT_EQ(plain.add(defs[i]), bodies[i]);
        for (int step = 0; step < 4; ++step) {
            for (int i = 0; i < 20; ++i) {
                const Ray<D> ray{random.point<D>(0, 10) + vec<D>(random.real(0, 50)), random.direction<D>()};
                ASSERT_EQ(streamed.raycast(ray)->distance, plain.raycast(ray)->distance);
            }
            streamed.run(), plain.run();
            ASSERT_EQ(streamed.hash(), plain.hash());
        }
    }
}

TEST_2D_3D(Chunks, AreAddedAndRemovedWholeOrNotAtAll) {
    World<D> world{{.on_error = {}}};
    std::vector<BodyDef<D>> defs = district<D>(0);
    std::vector<Body> bodies, none;
    ASSERT_TRUE(world.add_chunk(BodyChunk<D>(defs), bodies));
    const std::uint64_t before = world.hash();

    defs[40].layer = Layer{9};
    EXPECT_FALSE(world.add_chunk(BodyChunk<D>(defs), none));
    defs[7].shape = ball<D>(-1);
    const BodyChunk<D> broken(defs);
    ASSERT_FALSE(broken);
    EXPECT_NE(std::string_view(broken.error()).find('7'), std::string_view::npos) << broken.error();
    EXPECT_FALSE(world.add_chunk(broken, none));
    EXPECT_FALSE(world.remove_bodies({bodies[0], Body{}}));
    EXPECT_EQ(world.hash(), before);
}

}  // namespace
}  // namespace graze::test
