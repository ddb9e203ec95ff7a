// Knock-backs, floating, prediction, and what a character's state tells.
#include "world/figures.hpp"

namespace graze::test {
namespace {

TEST_2D_3D(KnockBack, GoesEquallyFarAtAnyTimeStep) {
    for (const bool floating : {false, true})
        for (const float braking : {30.0f, 8.0f})
            for (const int rate : {7, 30, 240}) {
                Stage<D> stage(gravity);
                stage.add({.shape = sheet<D>({{-9, 0}, {0.7f, 0}, {0.7f, -0.2f}, {9, -0.2f}})});
                const Body hero = add_character(stage, figures<D>()[1]);
                stage.set_character(hero, {.braking = braking, .floating = floating});
                stage.run();
                stage.set_velocity(hero, vec<D>(8));
                stage.run(2 * rate, 1.0f / rate);
                EXPECT_NEAR(stage.position(hero).x, 8 * 8 / (2 * braking), 1e-3) << rate;
                EXPECT_EQ(stage.velocity(hero), Vec<D>{});
                EXPECT_EQ(stage.character(hero).grounded, !floating);
            }
}

TEST_2D_3D(KnockBack, AWallStopsItAndADashPassesItOn) {
    Stage<D> stage(gravity);
    stage.add_floor();
    stage.add({.shape = block<D>(1, 9), .position = vec<D>(-1.2f)});
    const Body hero = add_character(stage, figures<D>()[0], {}, {}, 80);
    const Body other = add_character(stage, figures<D>()[0], vec<D>(1), {}, 80);
    stage.run();
    stage.set_velocity(hero, vec<D>(-12));
    stage.run(3);
    EXPECT_EQ(stage.velocity(hero), Vec<D>{});
    EXPECT_EQ(stage.count(Event::impact), 1);
    stage.set_velocity(hero, vec<D>(12));
    stage.run(60);
    // With half of the 10.7 m/s that are left as they meet, and for a step or two no braking but their grip.
    EXPECT_TRUE(stage.position(other).x > 1.47 && stage.position(other).x < 1.47 + 2 * 5.35 * tick);
    EXPECT_GT(stage.distance(hero, other), -1e-3);
}

TEST_2D_3D(KnockBack, LandsOnASlope) {
    for (const Shape<D>& figure : figures<D>())
        for (const float slope : {0.17f, 0.3f, 0.7f}) {
            Stage<D> stage(gravity);
            stage.add({.shape = block<D>(200, 1), .position = vec<D>(0, -0.5f), .rotation = tilt<D>(slope)});
            const Body hero = add_character(stage, figure, vec<D>(0, 0.6f));
            stage.run(40);
            stage.set_velocity(hero, vec<D>(10, 2));
            int airborne = 0;
            for (int step = 0; step < 120; ++step) stage.run(), airborne += !stage.character(hero).grounded;
            EXPECT_LT(airborne, 5) << slope;
            EXPECT_TRUE(stage.position(hero).x > 0.4 && stage.position(hero).x < 2) << stage.position(hero).x;
        }
}

TEST_2D_3D(Floating, WithNoGravityAndNoUpItWalksEveryWayAndSlidesAlongAllAlike) {
    for (const float turn : {0.0f, 0.5f, 1.5707964f, 3.1415927f, 4.0f}) {
        Stage<D> stage;
        const auto turned = [&](float x, float y) { return rotate(tilt<D>(turn), vec<D>(x, y)); };
        const Body wall = stage.add({.shape = block<D>(40, 1), .position = turned(0, 2), .rotation = tilt<D>(turn)});
        const Body hero = stage.add({.shape = ball<D>(0.5f), .motion = Motion::character, .walk = turned(3, 3)});
        stage.run(60);
        EXPECT_LT(size_of(stage.position(hero) - turned(3, 1)), 1e-3) << turn;
        const CharacterState<D> state = stage.character(hero);
        EXPECT_TRUE(state.wall.body == wall && !state.grounded && !state.ceiling) << turn;
    }
}

TEST_2D_3D(Floating, AnUpOrGravityEndsItAndASettingBringsItBack) {
    const auto walked = [](WorldDef<D> world, CharacterDef<D> def, float later_gravity) {
        Stage<D> stage(0, world);
        const Body hero =
            stage.add({.shape = ball<D>(0.5f), .motion = Motion::character, .walk = vec<D>(3, 3), .character = def});
        stage.set_gravity(vec<D>(0, -later_gravity));
        stage.run(60);
        return stage.position(hero).y;
    };
    EXPECT_NEAR(walked({}, {}, 0), 3, 1e-4);
    EXPECT_NEAR(walked({}, {}, 10), -5, 1e-4);
    EXPECT_NEAR(walked({}, {.floating = true}, 10), 3, 1e-4);
    EXPECT_EQ(walked({.up = vec<D>(0, 1)}, {}, 0), 0);
    EXPECT_EQ(walked({}, {.up = vec<D>(0, 1)}, 0), 0);
    EXPECT_EQ(walked({}, {.floating = false}, 0), 0);
}

TEST(Floating, FromAboveItPushesACrateAnyWay) {
    Stage<2> stage;
    const Body crate =
        stage.add({.shape = box(1, 1), .position = {0.1f, -2}, .motion = Motion::dynamic, .linear_damping = 10});
    const Body hero = stage.add({.shape = circle(0.4f), .motion = Motion::character, .walk = {0, -3}});
    stage.run(120);
    EXPECT_LT(size_of(stage.position(hero) - Vec2{0, -6}), 0.02);
    EXPECT_LT(size_of(stage.position(crate) - Vec2{0.1f, -6.9f}), 0.02);
}

TEST_2D_3D(Prediction, ByHandItJumpsOnATrainOrInALiftAsByTheStep) {
    for (const Vec<D> velocity : {vec<D>(20), vec<D>(0, 12), vec<D>(-9, -7)})
        for (const bool by_target : {false, true}) {
            Stage<D> stage(gravity);
            const Shape<D> car = compound(std::vector<Placed<D>>{
                {block<D>(30, 1), vec<D>(0, -0.5f)}, {block<D>(1, 9), vec<D>(2)}, {block<D>(1, 9), vec<D>(-2)}});
            const Body train = add_kinematic(stage, car, {}, {});
            const Body stepped = add_character(stage, figures<D>()[0]), driven = add_character(stage, figures<D>()[0]);
            stage.ignore(stepped, driven);
            for (int step = 0; step < 300; ++step) {
                if (step == 5 && !by_target) stage.set_velocity(train, velocity);
                if (step >= 5 && by_target) stage.move_to(train, stage.position(train) + velocity * tick);
                const Vec<D> walk = vec<D>(step < 100 ? 0 : step < 200 ? 1 : -2);
                stage.set_walk(stepped, walk);
                if (step % 90 == 10)
                    for (const Body body : {stepped, driven}) stage.set_velocity(body, vec<D>(0, 5));
                drive(stage, {driven}, walk);
                ASSERT_LT(size_of(stage.position(driven) - stage.position(stepped)), 0.02)
                    << velocity.x << by_target << ": step " << step;
            }
        }
}

TEST_2D_3D(Prediction, ASmallCorrectionKeepsItsGround) {
    Stage<D> stage(gravity);
    const Body train = add_kinematic(stage, block<D>(30, 1), vec<D>(0, -0.5f), {});
    const Body hero = add_character(stage, figures<D>()[0]);
    stage.run(2);
    stage.set_velocity(train, vec<D>(20));
    for (int step = 0; step < 60; ++step) {
        stage.set_position(hero, stage.position(hero) + vec<D>(0.01f, step % 2 == 0 ? 0.01f : -0.01f));
        ASSERT_TRUE(stage.character(hero).grounded);
        stage.run();
        ASSERT_TRUE(stage.character(hero).grounded && !stage.character(hero).landed);
    }
    EXPECT_LT(size_of(stage.position(hero) - stage.position(train) - vec<D>(0.6f, 1.4f)), 1e-3);
    stage.set_position(hero, stage.position(hero) + vec<D>(0, 0.2f));
    EXPECT_FALSE(stage.character(hero).grounded);
}

// The recipe of docs/characters.md.
TEST_2D_3D(Prediction, ReplayingInputsIsExactOnAPlatform) {
    const auto input = [](World<D>& world, Body hero, int step) {
        if (step == 24) world.set_velocity(hero, vec<D>(0, 3));
        ASSERT_TRUE(world.move(hero, vec<D>(step < 30 ? 1 : -2), tick));
        world.step(tick);
    };
    Stage<D> server(gravity), client(gravity);
    Body hero;
    for (Stage<D>* stage : {&server, &client}) {
        add_kinematic(*stage, block<D>(30, 1), vec<D>(0, -0.5f), vec<D>(3, 1));
        hero = add_character(*stage, figures<D>()[0]);
    }
    Checkpoint<D> acknowledged;
    for (int step = 0; step < 40; ++step) {
        if (step == 20) client.save(acknowledged);
        input(client, hero, step);
    }
    for (int step = 0; step < 20; ++step) input(server, hero, step);
    server.set_position(hero, server.position(hero) + vec<D>(0.1f));
    client.restore(acknowledged);
    client.set_position(hero, server.position(hero));
    client.set_velocity(hero, server.velocity(hero));
    for (int step = 20; step < 40; ++step) input(server, hero, step), input(client, hero, step);
    EXPECT_EQ(client.position(hero), server.position(hero));
}

TEST_2D_3D(Prediction, AnUpThatFollowsATurningPlanetKeepsItsGround) {
    Stage<D> stage(gravity);
    stage.add({.shape = ball<D>(10), .motion = Motion::kinematic, .angular_velocity = spin<D>(0.2f)});
    const Body hero = stage.add({.shape = ball<D>(0.5f), .position = vec<D>(0, 10.5f), .motion = Motion::character});
    int landings = 0;
    for (int step = 0; step < 180; ++step) {
        const Vec<D> up = normalized(stage.position(hero));
        stage.set_gravity(up * -gravity);
        stage.set_character(hero, {.up = up});
        stage.run();
        landings += stage.character(hero).landed;
    }
    EXPECT_NEAR(std::atan2(-stage.position(hero).x, stage.position(hero).y), 0.6, 0.005);
    EXPECT_EQ(landings, 1);
}

TEST_2D_3D(CharacterState, OnStairsItsGroundIsTheTread) {
    for (const Shape<D>& figure : figures<D>())
        for (const bool of_blocks : {false, true}) {
            Stage<D> stage(gravity);
            std::vector<Vec2> outline{{-9, 0}};
            for (int i = 1; i <= 8; ++i) {
                outline.insert(outline.end(), {{0.4f * i + 1, 0.2f * (i - 1)}, {0.4f * i + 1, 0.2f * i}});
                if (of_blocks)
                    stage.add({.shape = block<D>(20, 0.2f), .position = vec<D>(0.4f * i + 11, 0.2f * i - 0.1f)});
            }
            outline.push_back({20, 1.6f});
            of_blocks ? stage.add_floor() : stage.add({.shape = sheet<D>(outline)});
            const Body hero = add_character(stage, figure, {}, vec<D>(1.5f));
            for (int step = 0; step < 400; ++step) {
                if (step == 200) stage.set_walk(hero, vec<D>(-1.5f));
                stage.run();
                ASSERT_GT(stage.character(hero).ground.normal.y, 0.9999) << of_blocks << ": step " << step;
                ASSERT_FALSE(stage.character(hero).steep) << of_blocks << ": step " << step;
            }
        }
}

TEST_2D_3D(CharacterState, ItTellsOfSteepGroundAndOfAWallBeside) {
    for (const Shape<D>& figure : figures<D>()) {
        Stage<D> stage(gravity);
        stage.add_floor();
        const Body wall = stage.add({.shape = block<D>(1, 20), .position = vec<D>(-0.9f)});
        const Body cliff = stage.add({.shape = sheet<D>({{5, 0}, {10, 10}})});
        const Body idler = add_character(stage, figure), slider = add_character(stage, figure, vec<D>(8.5f, 8));
        stage.run(45);
        CharacterState<D> state = stage.character(idler);
        EXPECT_TRUE(state.beside.body == wall && state.beside.normal.x > 0.999f && !state.wall && !state.steep);
        state = stage.character(slider);
        EXPECT_TRUE(state.steep.body == cliff && !state.grounded);
        EXPECT_NEAR(state.steep.normal.y, 1 / std::sqrt(5.0), 1e-4);
        stage.set_velocity(idler, vec<D>(0, 5));
        stage.run(10);
        EXPECT_EQ(stage.character(idler).beside.body, wall);
        stage.set_walk(idler, vec<D>(1));
        stage.run();
        EXPECT_FALSE(stage.character(idler).beside);
    }
}

TEST(CharacterState, ItTellsHowFarACarouselHasTakenItRound) {
    for (const bool by_hand : {false, true}) {
        Stage<3> stage(gravity);
        stage.add({.shape = box(10, 1, 10),
                   .position = {0, -0.5f, 0},
                   .motion = Motion::kinematic,
                   .angular_velocity = {0, 0.7f, 0}});
        const Body hero =
            stage.add({.shape = capsule(0.4f, 1.8f), .position = {3, 0.9f, 0}, .motion = Motion::character});
        double facing = 0;
        for (int step = 0; step < 120; ++step) {
            EXPECT_TRUE(!by_hand || stage.move(hero, {}, tick));
            stage.run();
            facing += stage.character(hero).turned;
        }
        EXPECT_GT(facing, 1.3);
        EXPECT_NEAR(facing, std::atan2(-stage.position(hero).z, stage.position(hero).x), 1e-3);
    }
}

TEST(CharacterState, SlidingRoundACornerIsOneEnterAndOneExit) {
    for (const Shape3& obstacle : {box(1, 3, 1), cylinder(0.5f, 3)})
        for (const float speed : {1.0f, 4.0f, 9.0f})
            for (const float offset : {0.55f, 0.7f}) {
                Stage<3> stage(gravity);
                stage.add_floor();
                const Body pillar = stage.add({.shape = obstacle, .position = {2, 1.5f, offset}});
                const Body hero = add_character<3>(stage, figures<3>()[0], {}, {speed, 0, 0});
                stage.run(static_cast<int>(400 / speed));
                EXPECT_GT(stage.position(hero).x, 3);
                EXPECT_EQ(stage.count(Event::collision_enter, pillar), 1) << speed << ", " << offset;
                EXPECT_EQ(stage.count(Event::collision_exit, pillar), 1) << speed << ", " << offset;
            }
}

}  // namespace
}  // namespace graze::test
