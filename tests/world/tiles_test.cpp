// A game of 16 px tiles, with y down.
#include "world/figures.hpp"

namespace graze::test {
namespace {

struct TileGame : Stage<2> {
    TileGame(std::initializer_list<std::string_view> rows, float fall = 900) : Stage<2>(-fall, {.unit = 16}) {
        map = add({.shape = tiles(rows, {16, 16}, {.y_down = true})});
    }
    Body add_hero(Vec2 position, Vec2 walk = {}, Vec2 size = {16, 16}, CharacterDef2 def = {}) {
        return add(
            {.shape = box(size), .position = position, .motion = Motion::character, .walk = walk, .character = def});
    }

    Body map;
};

TEST(Tiles, ACharacterRestsOnWholePixels) {
    TileGame game({"....#", "....#", "....#", "#####"});
    const Body hero = game.add_hero({20, 10}, {60, 0}, {10, 14});
    game.run(90);
    EXPECT_EQ(game.position(hero), (Vec2{59, 41}));
    for (const BodyContact2& contact : game.contacts(hero)) EXPECT_NEAR(contact.distance, 0, 1e-4);
}

TEST(Tiles, ACharacterWalksThroughATunnelOfItsOwnHeight) {
    for (const float speed : {7.0f, 60.0f, 333.0f}) {
        TileGame game({"...####...", "..........", "##########"});
        const Body hero = game.add_hero({24, 24}, {speed, 0});
        const int steps = static_cast<int>(110 / speed * 60);
        game.run(steps);
        EXPECT_NEAR(game.position(hero).x, 24 + speed * steps * tick, 1e-3);
        EXPECT_EQ(game.position(hero).y, 24);
    }
}

TEST(Tiles, ACharacterDropsIntoAHoleOfItsOwnWidthAndJumpsOut) {
    for (const float speed : {13.0f, 60.0f, 170.0f}) {
        TileGame game({"......", "###.##", "###.##", "######"});
        const Body hero = game.add_hero({24, 8}, {speed, 0});
        game.run(200);
        EXPECT_EQ(game.position(hero), (Vec2{56, 40})) << speed;
        game.set_walk(hero, {});
        game.set_velocity(hero, {0, -300});
        game.run(20);
        EXPECT_NEAR(game.position(hero).y, 40 - 50, 0.01) << speed;
    }
}

TEST(Tiles, ACharacterThatSlidesAlongAWallTurnsIntoACorridor) {
    for (const float fall : {0.0f, 900.0f})
        for (const float speed : {47.0f, 130.0f}) {
            TileGame game({".####", ".####", ".####", "....#", ".####", ".####"}, fall);
            const Body hero = game.add_hero({8, 8}, {speed, speed});
            game.run(150);
            EXPECT_EQ(game.position(hero), (Vec2{56, 56})) << fall << ", " << speed;
        }
}

TEST(Tiles, CornerCorrectionGetsAJumpPastACornerThatItClips) {
    for (const float clipped : {3.0f, 5.0f})
        for (const float correction : {0.0f, 4.0f}) {
            TileGame game({"##...", ".....", ".....", "#####"});
            const Body hero = game.add_hero({40 - clipped, 40}, {}, {16, 16}, {.corner_correction = correction});
            game.run();
            game.set_velocity(hero, {0, -300});
            game.run(15);
            EXPECT_EQ(game.position(hero).y < 0, clipped < correction);
            EXPECT_EQ(game.position(hero).x, clipped < correction ? 40 : 40 - clipped);
        }
}

TEST(Tiles, CornerCorrectionGetsAWalkThroughADoor) {
    Stage<3> stage(gravity);
    stage.add_floor();
    for (const float side : {-1.0f, 1.0f}) stage.add({.shape = box(1, 3, 4), .position = {2, 1.5f, side * 2.4f}});
    const Body hero = add_character<3>(stage, figures<3>()[1], {0, 0, 0.15f}, {3, 0, 0});
    stage.set_character(hero, {.corner_correction = 0.2f});
    stage.run(80);
    EXPECT_LT(size_of(stage.position(hero) - Vec3{4, standing, 0}), 0.01);
}

TEST(Tiles, ACrateThatIsPushedOverAHoleDropsIn) {
    // One that can turn tips over the near edge, and jams.
    for (const float size : {15.0f, 16.0f})
        for (const float speed : {60.0f, 47.0f, 83.0f, 110.0f}) {
            TileGame game({"................", "####.###########", "################"});
            const Body crate = game.add({.shape = box(size, size),
                                         .position = {40, 16 - size / 2},
                                         .motion = Motion::dynamic,
                                         .lock_rotation = true});
            const Body hero = game.add_hero({16, 9}, {speed, 0}, {10, 14});
            game.run(90);
            // Friction holds it while it is pressed to the far side.
            game.set_walk(hero, {});
            game.run(30);
            EXPECT_NEAR(game.bounds(crate).max.y, 32, 1e-4) << size << " at " << speed;
        }
}

TEST(Tiles, ADynamicBodyRestsOnWholePixelsAndFitsItsOwnSize) {
    for (const Shape2& shape : {box(16, 16), circle(8)})
        for (const bool locked : {false, true}) {
            TileGame game({"..####.#", "........", "######.#", "########"});
            const Body slider = game.add({.shape = shape,
                                          .position = {8, 3.3f},
                                          .motion = Motion::dynamic,
                                          .friction = 0,
                                          .lock_rotation = locked});
            const Body faller =
                game.add({.shape = shape, .position = {104, -30}, .motion = Motion::dynamic, .lock_rotation = locked});
            game.run(60);
            EXPECT_EQ(game.position(slider), (Vec2{8, 24}));
            EXPECT_EQ(game.position(faller), (Vec2{104, 40}));
            game.set_velocity(slider, {60, 0});
            game.run(70);
            EXPECT_NEAR(game.position(slider).x, 78, 1e-3);
            EXPECT_EQ(game.position(slider).y, 24);
        }
}

TEST(Tiles, FlushOneWayRowsEachHold) {
    for (const Motion motion : {Motion::character, Motion::dynamic}) {
        TileGame game({"----", "----", "----", "####"});
        const Body body = game.add({.shape = box(10, 14), .position = {30, 41}, .motion = motion});
        for (const float row : {25.0f, 9.0f, -7.0f}) {
            game.run(5);
            game.set_velocity(body, {0, -208});
            game.run(60);
            EXPECT_NEAR(game.position(body).y, row, 0.05);
        }
        if (motion == Motion::dynamic) continue;
        for (const float row : {9.0f, 25.0f, 41.0f, 41.0f}) {
            game.drop_through(body);
            game.run(60);
            EXPECT_EQ(game.position(body).y, row);
        }
    }
}

TEST(Tiles, SharingAnEdgeWithATriggerIsNotBeingInIt) {
    enum Way { teleported, swept, walking };
    for (const Way way : {teleported, swept, walking})
        for (const bool of_tiles : {false, true}) {
            Stage<2> stage(0, {.unit = 16});
            if (of_tiles) stage.add({.shape = tiles({"########"}, {16, 16}), .position = {-8, 8}, .trigger = true});
            for (int i = 0; i < 8 && !of_tiles; ++i)
                stage.add({.shape = box(16, 16), .position = {i * 16.0f, 16}, .trigger = true});
            const Body body =
                stage.add({.shape = box(16, 16), .motion = way == walking ? Motion::character : Motion::kinematic});
            const auto go_to = [&](Vec2 place) {
                if (way == walking) stage.set_walk(body, (place - stage.position(body)) / tick);
                if (way == swept) stage.move_to(body, place);
                if (way == teleported) stage.set_position(body, place);
                stage.run();
            };
            for (int i = 1; i <= 40; ++i) go_to({i * 2.0f, 0});
            EXPECT_EQ(stage.count(Event::trigger_enter), 0) << way;
            go_to({80, 0.1f});
            EXPECT_EQ(stage.count(Event::trigger_enter), 1) << way;
            go_to({80, 0});
            EXPECT_EQ(stage.count(Event::trigger_exit), 1) << way;
        }
}

}  // namespace
}  // namespace graze::test
