// What the game can do to a world, and what it may not.
#include <cmath>
#include <limits>
#include <thread>

#include "support/isa.hpp"
#include "world/stage.hpp"

namespace graze::test {
namespace {

TEST_2D_3D(Control, MoveToPushesAndCarriesWhereATeleportDoesNot) {
    Stage<D> stage(10);
    const Body deck = stage.add(
        {.shape = block<D>(6, 0.2f), .position = vec<D>(0, -0.1f), .motion = Motion::kinematic, .friction = 1});
    const Body crate =
        stage.add({.shape = cube<D>(1), .position = vec<D>(0, 0.5f), .motion = Motion::dynamic, .friction = 1});
    for (int step = 1; step <= 120; ++step) {
        const float travel = 1 - std::cos(0.02f * step);
        stage.move_to(deck, vec<D>(travel, travel - 0.1f));
        stage.run();
        ASSERT_TRUE(stage.position(deck) == vec<D>(travel, travel - 0.1f));
        ASSERT_LT(size_of(stage.position(crate) - vec<D>(travel, travel + 0.5f)), skin);
    }
    stage.move_to(deck, vec<D>(0, 5));
    stage.set_position(deck, vec<D>(0, 50));
    stage.run();
    EXPECT_EQ(stage.position(deck).y, 50);
    EXPECT_LT(stage.position(crate).y, 3);
}

TEST_2D_3D(Control, ADoorSwungByMoveToStrikesWhatIsInItsWay) {
    Stage<D> stage;
    const Body door = stage.add(
        {.shape = compound(std::vector<Placed<D>>{{block<D>(2, 0.05f), vec<D>(1)}}), .motion = Motion::kinematic});
    const Body body = stage.add_dynamic(ball<D>(0.1f), vec<D>(1, 1));
    stage.run(60);
    stage.move_to_pose(door, {{}, tilt<D>(1.5f)});
    stage.run();
    EXPECT_EQ(stage.count(Event::collision_enter, body), 1);
    EXPECT_LT(stage.velocity(body).x, -50);
}

TEST_2D_3D(Control, PosedPartsAreSeenAtOnce) {
    Stage<D> stage;
    const Body figure =
        stage.add({.shape = compound(std::vector<Placed<D>>{{ball<D>(0.2f)}, {ball<D>(0.2f), vec<D>(0, 1)}}),
                   .motion = Motion::kinematic});
    stage.add({.shape = ball<D>(0.1f), .position = vec<D>(0, 3), .trigger = true});
    stage.run(40);
    EXPECT_FALSE(stage.raycast({vec<D>(-5, 3), vec<D>(1)}));
    stage.set_part_poses(figure, std::vector<Pose<D>>{{}, {vec<D>(0, 3)}});
    EXPECT_EQ(stage.raycast({vec<D>(-5, 3), vec<D>(1)})->part, 1u);
    stage.run();
    EXPECT_EQ(stage.count(Event::trigger_enter), 1);
}

TEST_2D_3D(Control, DetectionAloneReportsOverlapsAndMovesNothing) {
    Stage<D> stage(10);
    std::vector<Body> bodies(3);
    for (Body& body : bodies) body = stage.add({.shape = ball<D>(1), .motion = Motion::kinematic});
    stage.set_positions(bodies, std::vector{vec<D>(0), vec<D>(1.5f), vec<D>(3.501f)});
    stage.run(1, 0);
    std::vector<BodyContact<D>> all;
    stage.contacts(all);
    ASSERT_EQ(all.size(), 1u);
    EXPECT_TRUE(all[0].a == bodies[0] && all[0].b == bodies[1]);
    EXPECT_EQ(all[0].distance, -0.5f);
    EXPECT_EQ(stage.contacts(bodies[1])[0].normal.x, -1);
    stage.run(100);
    EXPECT_EQ(stage.position(bodies[1]).x, 1.5f);
    EXPECT_EQ(stage.events.size(), 1u);
}

TEST_2D_3D(Control, AVetoLetsBodiesThroughAndRunsOnTheSteppingThread) {
    const std::thread::id stepping = std::this_thread::get_id();
    bool elsewhere = false;
    const auto allow = [&](const BodyContact<D>& touch) {
        elsewhere |= std::this_thread::get_id() != stepping;
        return touch.normal.y > 0.5f && touch.b.index % 2 == 0;
    };
    Stage<D> stage(10, {.threads = 3, .allow_contact = allow});
    stage.add({.shape = block<D>(2000, 0.1f), .vetoes = true});
    std::vector<Body> bodies(600);
    for (int i = 0; i < 600; ++i) bodies[i] = stage.add_dynamic(ball<D>(0.2f), vec<D>(i, 0.5f));
    stage.run(40);
    for (const Body body : bodies) ASSERT_EQ(stage.position(body).y > 0, body.index % 2 == 0);
    EXPECT_EQ(stage.count(Event::collision_enter), 300);
    EXPECT_FALSE(elsewhere);
}

TEST_2D_3D(Control, ShiftingTheOriginDisturbsNothing) {
    Stage<D> stage(10);
    stage.add({.shape = block<D>(40, 1), .position = vec<D>(5000, -0.5f)});
    const Body sleeper = stage.add_dynamic(cube<D>(1), vec<D>(5000, 0.5f)),
               slider = stage.add_dynamic(cube<D>(1), vec<D>(5002, 0.5f), vec<D>(1));
    stage.run(60);
    stage.events.clear();
    stage.shift_origin(vec<D>(5000));
    EXPECT_EQ(stage.raycast({vec<D>(0, 5), vec<D>(0, -1)})->body, sleeper);
    EXPECT_LT(std::abs(stage.contacts(sleeper)[0].point_a.x), 0.501);
    stage.run(60);
    EXPECT_TRUE(stage.is_asleep(sleeper) && stage.events.empty());
    EXPECT_NEAR(stage.position(slider).x, 4, skin);
}

TEST(Control, NamesLayersAndHandles) {
    World3 world{{.on_error = {}}};
    const Body first = world.add({.shape = sphere(1), .user = 5, .name = "hero"});
    EXPECT_TRUE(world.find("hero") == first && world.name(first) == "hero" && world.user(first) == 5);
    EXPECT_FALSE(world.add({.shape = sphere(1), .name = "hero"}));
    EXPECT_STREQ(world.error(), "add: there is already a body named \"hero\"");
    world.remove(first);
    const Body second = world.add({.shape = sphere(1), .name = "hero"});
    EXPECT_TRUE(second.index == first.index && !world.contains(first) && world.contains(second));

    for (int i = 1; i < max_layers; ++i) EXPECT_EQ(world.layer("layer " + std::to_string(i)).index, i);
    EXPECT_FALSE(world.layer("one too many"));
    world.ignore(world.layer("layer 63"), world.layer("default"));
    EXPECT_TRUE(world.ignores(Layer{}, Layer{63}) && !world.ignores(Layer{63}, Layer{63}));
}

TEST_2D_3D(Misuse, IsRefusedWithItsCauseAndChangesNothing) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN(), inf = std::numeric_limits<float>::infinity();
    std::string heard;
    World<D> world{{.on_error = [&](const char* message) { heard = message; }}};
    const Body live = world.add({.shape = ball<D>(1), .motion = Motion::dynamic}),
               stale = world.add({.shape = ball<D>(1)});
    const Body wall = world.add({.shape = plane(vec<D>(1)), .position = vec<D>(-9), .motion = Motion::kinematic});
    world.step(tick);
    world.remove(stale);
    const std::uint64_t hash = world.hash();
    const auto refused = [&](bool accepted, const char* cause) {
        EXPECT_FALSE(accepted) << cause;
        EXPECT_NE(std::exchange(heard, "").find(cause), std::string::npos) << cause;
        EXPECT_EQ(world.hash(), hash) << cause;
    };
    const auto adds = [&](const BodyDef<D>& def) { return static_cast<bool>(world.add(def)); };
    const auto made = [](const Result<>& result) { return static_cast<bool>(result); };
    refused(adds({.shape = ball<D>(-1)}), "radius");
    refused(adds({}), "shape");
    refused(adds({.shape = ball<D>(1), .position = vec<D>(nan)}), "position is not finite");
    refused(adds({.shape = ball<D>(1), .velocity = vec<D>(1)}), "static body cannot have a velocity");
    refused(adds({.shape = ball<D>(1), .layer = {9}}), "no such layer");
    refused(adds({.shape = ball<D>(1), .mass = 0}), "mass");
    refused(adds({.shape = ball<D>(1), .bounce = 1.5f}), "bounce");
    refused(made(world.remove(stale)), "stale");
    refused(made(world.remove(Body{})), "no body");
    refused(made(world.remove(Body{12345, 1})), "stale");
    refused(made(world.set_velocity(live, vec<D>(inf))), "velocity is not finite");
    refused(made(world.set_rotation(live, tilt<D>(nan))), "rotation is not finite");
    refused(made(world.set_angular_velocity(wall, spin<D>(1))), "plane cannot spin");
    refused(made(world.set_friction(live, nan)), "friction");
    refused(made(world.move_to(live, {})), "only a kinematic body");
    refused(made(world.set_positions(std::vector{live, wall}, std::vector{vec<D>(5), vec<D>(nan)})),
            "item 1: the position");
    refused(made(world.set_poses(std::vector{live, stale}, std::vector<Pose<D>>{{vec<D>(5)}, {}})),
            "item 1: the handle");
    refused(made(world.set_tile(live, 0, 0, 1)), "tile");
    refused(made(world.shift_origin(vec<D>(inf))), "origin");
    refused(!world.step(-1).empty(), "time step");
    refused(!world.step(nan).empty(), "time step");
    refused(world.position(stale) != Vec<D>{}, "stale");
    refused(!world.raycast({{}, {}}).error(), "direction");
    refused(!world.sweep({ball<D>(1)}, vec<D>(nan)).error(), "translation");

    World<D> broken{{.unit = 0, .on_error = {}}};
    EXPECT_FALSE(broken.add({.shape = ball<D>(1)}));
    EXPECT_NE(std::string(broken.error()).find("unit"), std::string::npos);
}

TEST_2D_3D(Misuse, ExtremeFiniteValuesGiveNoNaN) {
    Random random(1);
    const auto extreme = [&] {
        return std::pow(10.0f, random.chance(0.5) ? random.real(-38, 38) : random.real(-1, 1));
    };
    const auto extreme_vector = [&] {
        const float size = extreme();
        return random.direction<D>() * size;
    };
    for (int trial = 0; trial < case_count(60); ++trial) {
        Stage<D> stage(extreme());
        for (int i = 0; i < 10; ++i) {
            const auto motion = static_cast<Motion>(std::min(i % 4, 2));
            stage.add({.shape = some_shape<D>(i % 3, extreme()),
                       .position = extreme_vector(),
                       .motion = motion,
                       .velocity = motion == Motion::fixed ? Vec<D>{} : extreme_vector(),
                       .angular_velocity = spin<D>(motion != Motion::fixed && random.chance(0.2) ? extreme() : 0),
                       .trigger = i == 9,
                       .mass = extreme(),
                       .bounce = i % 2 ? 1.0f : 0.0f,
                       .friction = extreme()});
        }
        stage.run(4, trial % 3 ? tick : extreme());
        for (const Body body : stage.bodies())
            ASSERT_TRUE(detail::is_finite(stage.position(body)) && detail::is_finite(stage.velocity(body)) &&
                        detail::is_finite(stage.rotation(body)))
                << "trial " << trial;
    }
}

// Returns a hash of the world and of every event.
template <int D>
std::uint64_t run_busy_scene(const WorldDef<D>& def) {
    Random random(2);
    Stage<D> stage(10, def);
    const float half = D == 2 ? 25 : 8;
    stage.add({.shape = room<D>(half)});
    stage.add({.shape = block<D>(half, 0.2f),
               .position = vec<D>(0, -half / 2),
               .motion = Motion::kinematic,
               .angular_velocity = spin<D>(1)});
    for (int i = 0; i < 800; ++i)
        stage.add({.shape = some_shape<D>(i % 5, 0.4f),
                   .position = random.point<D>(1 - half, half - 1),
                   .motion = Motion::dynamic,
                   .velocity = random.direction<D>() * (i % 20 ? 4.0f : 200.0f),
                   .trigger = i % 30 == 1,
                   .bounce = i % 3 ? 0 : 0.6f});
    stage.run(40);
    std::uint64_t hash = stage.hash();
    for (const WorldEvent<D>& event : stage.events)
        hash = hash * 31 + event.a.index * 1009 + event.b.index + static_cast<std::uint64_t>(event.fraction * 1e7f);
    return hash;
}

TEST_2D_3D(Threads, NeitherTheirNumberNorTheInstructionSetChangesABit) {
    const std::uint64_t expected = run_busy_scene<D>({.threads = 1});
    int threads = 2;
    on_every_isa([&] { EXPECT_EQ(run_busy_scene<D>({.threads = threads++}), expected); });

    int batches = 0;
    const auto own_system = [&](int count, const Job& job) {
        ++batches;
        std::vector<std::jthread> workers;
        for (int i = count; i-- > 0;) workers.emplace_back([&job, i] { job(i); });
    };
    EXPECT_EQ(run_busy_scene<D>({.threads = 3, .run_jobs = own_system}), expected);
    EXPECT_GT(batches, 40);
}

}  // namespace
}  // namespace graze::test
