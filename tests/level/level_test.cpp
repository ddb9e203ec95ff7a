#include "graze/level.hpp"

#include <gtest/gtest.h>

namespace graze {
namespace {

using namespace std::literals;

Level2 small_level() {
    Level2 level;
    level.bodies = {{.name = "floor", .def = {.shape = box(10, 1)}},
                    {.name = "coin", .layer = "pickups", .def = {.shape = circle(1), .position = {0, 3}}}};
    level.objects = {{.name = "coin", .is_layer = true},
                     {.type = "coin", .id = "7", .bounds = {{0, 2}, {4, 4}}},
                     {.name = "door", .type = "coin"},
                     {.name = "things", .is_layer = true}};
    level.material_names = {"", "ice"};
    return level;
}

TEST(Level, AddsItsBodiesWithTheirNamesAndLayersAsOftenAsWanted) {
    const Level2 level = small_level();
    World2 world;
    std::vector<Body> first, second;
    ASSERT_TRUE(level.add_to(world, first) && level.add_to(world, second, {.offset = {100, 0}, .prefix = "east/"}));
    EXPECT_EQ(first, (std::vector{world.find("floor"), world.find("coin")}));
    EXPECT_EQ(second.at(1), world.find("east/coin"));
    EXPECT_EQ(world.position(second.at(1)), Vec2(100, 3));
    EXPECT_EQ(world.name(world.layer(second.at(1))), "pickups");
}

TEST(Level, SetsIgnoredLayersMaterialsAndTheLayersOfPartsOrNoneOfThem) {
    Level2 level = small_level();
    level.bodies.push_back({.name = "bike", .def = {.shape = compound({{circle(1), {20, 0}}, {circle(1), {23, 0}}})}});
    level.bodies.back().part_layers = {{2, "wheels"}};
    level.ignored_layers = {{"wheels", "pickups"}};
    level.materials = {{1, {.friction = 0}}};
    World2 world{{.on_error = {}}};
    EXPECT_STREQ(level.add_to(world).error(), "part_layers: the shape has no such part");
    const Layer wheels = world.layer("wheels"), pickups = world.layer("pickups");
    EXPECT_TRUE(world.body_count() == 0 && !world.ignores(wheels, pickups) && !world.material(1).friction);

    level.bodies.back().part_layers = {{1, "wheels"}};
    ASSERT_TRUE(level.add_to(world));
    EXPECT_TRUE(world.ignores(wheels, pickups) && world.material(1).friction == 0.0f);
    EXPECT_EQ(world.raycast({{10, 0}, {1, 0}}, {.layers = wheels})->distance, 12);
}

TEST(Level, GivesAWorldItsUpAndItsUnit) {
    const World2 world{Level2{.up = {0, -1}, .unit = 16}.world_def({3, 0})};
    EXPECT_EQ(std::tuple(world.up(), world.unit(), world.gravity()), std::tuple(Vec2(0, -1), 16.0f, Vec2(3, 0)));
}

TEST(Level, AddsNoBodyIfOneIsRefused) {
    World2 world{{.on_error = {}}};
    const Body mine = world.add({.shape = circle(1), .name = "coin"});
    const auto added = small_level().add_to(world);
    ASSERT_FALSE(added);
    EXPECT_STREQ(added.error(), "add: there is already a body named \"coin\"");
    EXPECT_EQ(world.bodies(), std::vector{mine});
    EXPECT_TRUE(world.step(0.1f).empty());
}

TEST(Level, FindsObjectsByNameThenTypeThenIdAndLayersLast) {
    const Level2 level = small_level();
    EXPECT_EQ(level.find("door"), &level.objects[2]);
    EXPECT_EQ(level.find("coin"), &level.objects[1]);
    EXPECT_EQ(level.find("7")->center(), Vec2(2, 3));
    EXPECT_EQ(level.find("things"), &level.objects[3]);
    EXPECT_EQ(level.find(""), nullptr);
    EXPECT_EQ(level.find_all("coin"), (std::vector{&level.objects[1], &level.objects[2]}));
    EXPECT_EQ(level.material("ice"), 1u);
    EXPECT_EQ(level.material("mud"), std::nullopt);
}

TEST(Level, PropertiesOfAnotherTypeGiveTheFallback) {
    const Properties properties{{{"open", true}, {"speed", 2.5}, {"key", std::string("red")}, {"to", Vec2{1, 2}}}};
    EXPECT_TRUE(properties.flag("open"));
    EXPECT_EQ(properties.number("speed"), 2.5);
    EXPECT_EQ(properties.text("key"), "red");
    EXPECT_EQ(properties.point("to"), Vec2(1, 2));
    EXPECT_EQ(properties.number("key", -1), -1);
    EXPECT_EQ(properties.text("none", "blue"), "blue");
}

TEST(Level, LeadsFromAnObjectToItsBodyAndBack) {
    Level2 level = small_level();
    level.bodies[1].object = 1;
    World2 world;
    ASSERT_TRUE(level.add_to(world, {.prefix = "east/"}));
    const Body coin = world.find("east/coin");
    EXPECT_EQ(level.body_of(level.objects[1], world, "east/"), coin);
    EXPECT_EQ(level.object_of(coin, world, "east/"), &level.objects[1]);
    EXPECT_FALSE(level.body_of(level.objects[2], world, "east/"));
    EXPECT_FALSE(level.object_of(coin, world) || level.object_of(world.find("east/floor"), world, "east/"));
    EXPECT_EQ(std::pair(level.material_name(1), level.material_name(2)), std::pair("ice"sv, ""sv));
}

TEST(Level, AnIntegerIsAWholeNumberThatFits) {
    const Properties properties{{{"id", 16777217.0}, {"half", 0.5}, {"huge", 1e300}}};
    EXPECT_EQ(properties.integer("id"), 16777217);
    EXPECT_EQ(properties.integer("half", -1) + properties.integer("huge", -1), -2);
    EXPECT_EQ(properties.number("huge"), unlimited);
}

}  // namespace
}  // namespace graze
