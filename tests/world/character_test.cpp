#include "support/allocations.hpp"
#include "world/figures.hpp"

namespace graze::test {
namespace {

TEST_2D_3D(Character, ReportsItsGroundWallAndCeilingAndIsSeenByRays) {
    for (const Shape<D>& figure : figures<D>()) {
        Stage<D> stage(gravity);
        const Body floor = stage.add({.shape = block<D>(40, 1).with_material(7), .position = vec<D>(0, -0.5f)});
        const Body wall = stage.add({.shape = block<D>(1, 9), .position = vec<D>(2.5f)});
        const Body roof = stage.add({.shape = block<D>(9, 1), .position = vec<D>(0, 2.5f)});
        const Body hero = add_character(stage, figure, {}, vec<D>(3));
        stage.run(10);
        const auto contacts = stage.contacts(hero);
        ASSERT_EQ(contacts.size(), 1u);
        EXPECT_TRUE(contacts[0].b == floor && contacts[0].piece_b.material == 7 && contacts[0].normal.y < -0.999f);
        stage.run(50);
        const CharacterState<D> state = stage.character(hero);
        EXPECT_TRUE(state.grounded && !state.landed && !state.ceiling);
        EXPECT_TRUE(state.ground.body == floor && state.ground.material == 7 && state.wall.body == wall);
        EXPECT_NEAR(state.wall.normal.x, -1, 1e-4);
        EXPECT_EQ(stage.count(Event::collision_enter), 2);
        EXPECT_EQ(stage.count(Event::impact), 1);
        EXPECT_EQ(stage.raycast({vec<D>(-5, 1), vec<D>(1)})->body, hero);

        stage.set_velocity(hero, vec<D>(0, 20));
        stage.run();
        EXPECT_EQ(stage.character(hero).ceiling.body, roof);
        int landings = 0;
        for (int i = 0; i < 30; ++i) stage.run(), landings += stage.character(hero).landed;
        EXPECT_EQ(landings, 1);
    }
}

TEST_2D_3D(Character, RidesPlatformsAndKeepsTheirVelocityInAJump) {
    for (const Shape<D>& figure : figures<D>()) {
        for (const Vec<D> velocity : {vec<D>(30, 0, 2), vec<D>(1, 25), vec<D>(-2, -8)}) {
            Stage<D> stage(gravity);
            const Body deck = add_kinematic(stage, block<D>(6, 0.1f, 6), vec<D>(0, -0.05f), {});
            const Body hero = add_character(stage, figure), still = add_character(stage, figure, vec<D>(-2));
            stage.run();
            ASSERT_TRUE(stage.move(still, {}, tick));
            stage.set_velocity(deck, velocity);
            stage.run(30);
            const auto seat = [&](Body body) { return stage.position(body) - stage.position(deck) - vec<D>(0, 0.95f); };
            EXPECT_LT(size_of(seat(hero)), skin);
            EXPECT_LT(size_of(seat(still) - vec<D>(-2)), skin);
            EXPECT_LT(size_of(stage.character(hero).ground.velocity - velocity), 1e-3);
            EXPECT_EQ(stage.count(Event::collision_exit), 0);

            stage.set_velocity(hero, vec<D>(0, 4));
            stage.run(24);
            EXPECT_NEAR(seat(hero).y, 1.6 - gravity * 0.08, skin);
            stage.run(30);
            EXPECT_LT(size_of(seat(hero)), skin);
            EXPECT_TRUE(stage.character(hero).grounded);

            stage.set_character(hero, {.keep_ground_velocity = false});
            stage.set_velocity(hero, vec<D>(0, 4));
            stage.run();
            EXPECT_EQ(stage.velocity(hero).x, 0);
        }
    }
}

TEST(Character, ATurntableCarriesItRoundWithoutDrift) {
    for (const Shape3& figure : figures<3>()) {
        Stage<3> stage(gravity);
        const Body table = add_kinematic<3>(stage, cylinder(5, 1), {0, -0.5f, 0}, {});
        const Body hero = add_character<3>(stage, figure, {3, 0, 0});
        stage.run();
        stage.set_angular_velocity(table, {0, 3.14159265f, 0});
        stage.run(150);
        EXPECT_LT(size_of(stage.position(hero) - Vec3{0, standing, -3}), skin);
    }
}

TEST_2D_3D(Character, ATiltingDeckKeepsItGrounded) {
    for (const Shape<D>& figure : figures<D>()) {
        Stage<D> stage(gravity);
        const Body deck = add_kinematic(stage, block<D>(9, 0.2f), vec<D>(0, -0.1f), {});
        const Body rising = add_character(stage, figure, vec<D>(3)), sinking = add_character(stage, figure, vec<D>(-3));
        stage.run();
        stage.set_angular_velocity(deck, spin<D>(0.5f));
        for (int i = 0; i < 60; ++i) {
            stage.run();
            ASSERT_TRUE(stage.character(rising).grounded && stage.character(sinking).grounded) << i;
        }
        EXPECT_GT(stage.position(rising).y, 2);
        EXPECT_EQ(stage.count(Event::collision_exit) + stage.count(Event::crushed), 0);
    }
}

TEST_2D_3D(Character, AKinematicWallPushesItAtAnySpeedAndCrushesItAgainstAStaticOne) {
    for (const Shape<D>& figure : figures<D>()) {
        for (const float speed : {3.0f, 600.0f}) {
            Stage<D> stage(gravity);
            stage.add_floor();
            stage.add({.shape = sheet<D>({{25, 0}, {25, 9}})});
            const Body hero = add_character(stage, figure, vec<D>(speed < 10 ? 22 : 0), vec<D>(1));
            const Body ram =
                add_kinematic(stage, block<D>(0.02f, 9), stage.position(hero) - vec<D>(0.5f), vec<D>(speed));
            stage.run(speed < 10 ? 30 : 2);
            EXPECT_NEAR(stage.position(hero).x - stage.position(ram).x, 0.41, skin);
            EXPECT_EQ(stage.count(Event::collision_exit), 0);
            bool crushed = false;
            for (int i = 0; i < 60; ++i) stage.run(), crushed = crushed || stage.character(hero).crushed;
            EXPECT_TRUE(crushed);
            EXPECT_EQ(stage.count(Event::crushed, hero), 1);
            EXPECT_NEAR(stage.position(hero).x, 24.6, skin);
        }
    }
}

TEST_2D_3D(Character, PushesWhatItsStrengthAllowsAndStaysAgainstIt) {
    for (const Shape<D>& figure : figures<D>()) {
        for (const float mass : {1.0f, 50.0f, 120.0f}) {
            Stage<D> stage(gravity);
            stage.add_floor();
            const Body crate =
                stage.add({.shape = cube<D>(1), .position = vec<D>(2, 0.5f), .motion = Motion::dynamic, .mass = mass});
            const Body hero = add_character(stage, figure, {}, vec<D>(2));
            stage.run(90);
            const float before = stage.position(crate).x;
            stage.run(60);
            // Friction holds the crate with 4.9 N a kilogram, and the character has 500 N.
            EXPECT_NEAR(stage.position(crate).x - before, mass < 100 ? 2 : 0, 0.1) << mass;
            EXPECT_NEAR(stage.position(crate).x - stage.position(hero).x, 0.9, skin) << mass;
            EXPECT_EQ(stage.count(Event::collision_exit), 0) << mass;
            EXPECT_EQ(stage.count(Event::impact), 1) << mass;
        }
    }
}

TEST_2D_3D(Character, RidesADynamicBodyOnALift) {
    for (const Shape<D>& figure : figures<D>()) {
        Stage<D> stage(gravity);
        const Body lift = add_kinematic(stage, block<D>(9, 1), vec<D>(0, -0.5f), {});
        const Body crate = stage.add_dynamic(cube<D>(1), vec<D>(0, 0.5f));
        const Body hero = add_character(stage, figure, vec<D>(0, 1.002f));
        stage.run(60);
        stage.set_velocity(lift, vec<D>(0, 2));
        stage.run(60);
        EXPECT_NEAR(stage.position(crate).y, 2.5, skin);
        EXPECT_NEAR(stage.position(hero).y, 3 + standing, skin);
        EXPECT_EQ(stage.character(hero).ground.body, crate);
        EXPECT_EQ(stage.count(Event::crushed), 0);
    }
}

TEST_2D_3D(Character, ByHandItMovesAsTheStepWouldAndTriggersSeeItsWholePath) {
    for (const Shape<D>& figure : figures<D>()) {
        Stage<D> stage(gravity);
        stage.add({.shape = sheet<D>({{-9, 0}, {1, 0}, {1, 0.2f}, {2, 0.2f}, {9, 2}})});
        const Layer ghosts = stage.add_ghost_layer();
        const Body stepped = add_character(stage, figure, {}, vec<D>(4)), driven = add_character(stage, figure);
        for (const Body body : {stepped, driven}) stage.set_layer(body, ghosts);
        for (int i = 0; i < 60; ++i) {
            const Vec<D> position = stage.move(driven, vec<D>(4), tick)->position;
            stage.run();
            ASSERT_TRUE(stage.position(driven) == position && stage.position(stepped) == position) << i;
        }
        const Body coin = stage.add({.shape = ball<D>(0.1f), .position = vec<D>(-3, 1), .trigger = true});
        ASSERT_TRUE(stage.move(driven, vec<D>(-10), 1));
        ASSERT_TRUE(stage.move(driven, vec<D>(10), 1));
        stage.run();
        EXPECT_EQ(stage.count(Event::trigger_enter, coin), 2);
        EXPECT_EQ(stage.count(Event::trigger_exit, coin), 2);
    }
}

TEST_2D_3D(Character, HandedBackToTheStepItWalksAtOnceAndTriggersSeeBothPaths) {
    for (const float floor_speed : {0.0f, 3.0f})
        for (const float walk : {0.0f, 60.0f}) {
            Stage<D> stage(gravity);
            stage.add({.shape = block<D>(90, 1),
                       .position = vec<D>(0, -0.5f),
                       .motion = Motion::kinematic,
                       .velocity = vec<D>(floor_speed)});
            const Body hero = add_character(stage, figures<D>()[0]);
            stage.run(3);
            const float start = stage.position(hero).x;
            const Body passed = stage.add({.shape = ball<D>(0.1f), .position = vec<D>(3, 1), .trigger = true});
            const Body ahead = stage.add({.shape = ball<D>(0.1f), .position = vec<D>(7.3f, 1), .trigger = true});
            ASSERT_TRUE(stage.move(hero, vec<D>(6), 1) && stage.set_walk(hero, vec<D>(walk)));
            EXPECT_EQ(stage.walk(hero), vec<D>(walk));
            stage.run();
            EXPECT_NEAR(stage.position(hero).x, start + 6 + (walk + floor_speed) * tick, 1e-3);
            EXPECT_TRUE(stage.character(hero).grounded);
            stage.set_walk(hero, {});
            stage.run();
            EXPECT_EQ(stage.count(Event::trigger_enter, passed), 1);
            EXPECT_EQ(stage.count(Event::trigger_exit, passed), 1);
            EXPECT_EQ(stage.count(Event::trigger_enter, ahead), walk > 0 ? 1 : 0);
        }
}

TEST_2D_3D(Character, CrouchingKeepsTheFeetAndStandingNeedsRoom) {
    for (std::size_t i = 0; i < figures<D>().size(); ++i) {
        const Shape<D> tall = figures<D>()[i], low = figures<D>(1)[i];
        Stage<D> stage(gravity);
        stage.add_floor();
        stage.add({.shape = block<D>(2, 1), .position = vec<D>(2, 1.6f)});
        const Body hero = add_character(stage, tall, {}, vec<D>(2));
        stage.run();
        ASSERT_TRUE(stage.resize(hero, low));
        EXPECT_NEAR(stage.position(hero).y, 0.5, skin);
        stage.run(60);
        const std::uint64_t before = stage.hash();
        EXPECT_FALSE(stage.resize(hero, tall));
        EXPECT_EQ(stage.hash(), before);
        stage.run(60);
        EXPECT_TRUE(stage.resize(hero, tall));
        stage.run();
        EXPECT_NEAR(stage.position(hero).y, standing, skin);
        EXPECT_EQ(stage.count(Event::collision_exit), 0);
    }
}

TEST_2D_3D(Character, HasItsOwnUpDropsThroughAndHeedsAVeto) {
    for (const Shape<D>& figure : figures<D>()) {
        Stage<D> stage(-gravity, {.up = vec<D>(0, 1), .allow_contact = [](const BodyContact<D>&) { return false; }});
        const Body shelf = stage.add(
            {.shape = block<D>(9, 0.1f), .position = vec<D>(0, 2), .rotation = tilt<D>(3.14159265f), .one_way = true});
        stage.add({.shape = block<D>(9, 0.1f), .position = vec<D>(0, 3), .vetoes = true});
        const Body roof = stage.add({.shape = block<D>(9, 1), .position = vec<D>(0, 6)});
        const Body hero = stage.add({.shape = figure, .motion = Motion::character, .character = {.up = vec<D>(0, -2)}});
        stage.run(60);
        EXPECT_EQ(stage.character(hero).ground.body, shelf);
        stage.drop_through(hero);
        stage.run(90);
        stage.shift_origin(vec<D>(100));
        EXPECT_EQ(stage.character(hero).ground.body, roof);
    }
}

TEST_2D_3D(Character, ACrowdNeverOverlapsAllocatesNothingAndIgnoresTheThreadCount) {
    std::vector<std::uint64_t> hashes;
    for (const int threads : {1, 3}) {
        Stage<D> stage(gravity, {.threads = threads});
        stage.add_floor();
        std::vector<Body> crowd(96);
        for (int i = 0; i < 96; ++i) {
            const float x = static_cast<float>(i - 48) * 1.2f;
            crowd[i] = add_character(stage, figures<D>()[i % D], vec<D>(x), vec<D>(i % 4 < 2 ? 3 : -3));
        }
        stage.run(30);
        if (threads == 1) {
            EXPECT_EQ(bytes_allocated_by([&] { stage.step(tick); }), 0u);
        } else {
            stage.step(tick);
        }
        for (int i = 1; i < 96; ++i)
            EXPECT_GT(stage.position(crowd[i]).x - stage.position(crowd[i - 1]).x, 0.7999f) << i;
        hashes.push_back(stage.hash());
    }
    EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(Character, BadInputIsRefusedWithItsCause) {
    World3 world{{.on_error = {}}};
    const Body rock = world.add({.shape = sphere(1)});
    const Body hero = world.add({.shape = capsule(0.4f, 1.8f), .position = {5, 0, 0}, .motion = Motion::character});
    const std::uint64_t before = world.hash();
    const auto names = [&](bool accepted, std::string_view cause) {
        return !accepted && std::string_view(world.error()).find(cause) != std::string_view::npos;
    };
    EXPECT_TRUE(names(bool(world.set_walk(rock, {})), "not a character"));
    EXPECT_TRUE(names(bool(world.move(hero, {std::nanf(""), 0, 0}, tick)), "walk"));
    EXPECT_TRUE(names(bool(world.move(hero, {}, -1)), "time step"));
    EXPECT_TRUE(names(bool(world.set_character(hero, {.step_height = -1.0f})), "step height"));
    EXPECT_TRUE(names(bool(world.set_character(hero, {.max_slope_degrees = 91})), "slope"));
    EXPECT_TRUE(names(bool(world.set_character(hero, {.up = {0, std::nanf(""), 0}})), "up"));
    EXPECT_TRUE(names(world.resize(hero, plane(Vec3{0, 1, 0})), "convex"));
    EXPECT_EQ(world.hash(), before);
    EXPECT_TRUE(detail::is_finite(world.move(hero, {unlimited, 0, -unlimited}, unlimited)->position));
}

}  // namespace
}  // namespace graze::test
