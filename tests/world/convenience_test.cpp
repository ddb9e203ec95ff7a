// The short ways to what games ask most.
#include "world/stage.hpp"

namespace graze::test {
namespace {

TEST(Convenience, UpIsAgainstGravityUnlessGiven) {
    EXPECT_EQ(World2().up(), Vec2(0, 1));
    EXPECT_EQ(World2({.gravity = {40, 900}}).up(), Vec2(0, -1));
    EXPECT_EQ(World3({.gravity = {1, 0, -9.8f}}).up(), Vec3(0, 0, 1));
    EXPECT_EQ(World2({.gravity = {0, 900}, .up = {2, 0}}).up(), Vec2(1, 0));
}

TEST(Convenience, AHitNamesTheCellToEdit) {
    World2 world;
    const Body map = world.add({.shape = tiles({"..#", "###"}, {2, 3})});
    const auto hit = world.raycast({{5, 20}, {0, -1}});
    const auto cell = cell_of(world.shape(map), hit->element);
    ASSERT_EQ(*cell, (Cell{2, 1}));
    ASSERT_TRUE(world.set_tile(map, cell->column, cell->row, 0));
    EXPECT_EQ(world.raycast({{5, 20}, {0, -1}})->distance, 17);
    EXPECT_EQ(grid_of(world.shape(map))->cell_size, Vec2(2, 3));
    EXPECT_STREQ(cell_of(world.shape(map), 6).error(), "the grid has no such cell");
    EXPECT_STREQ(grid_of(circle(1)).error(), "the shape is not a tile map");

    const Shape3 ground = heightfield(4, std::vector<float>(12), {1, 1});
    EXPECT_EQ(*cell_of(ground, raycast(Ray3{{2.5f, 1, 1.25f}, {0, -1, 0}}, {ground})->element), (Cell{2, 1}));
    EXPECT_EQ(std::pair(grid_of(ground)->columns, grid_of(ground)->rows), std::pair(3, 2));
}

TEST(Convenience, AFlatCharacterNamesTheTilesAtItsMiddle) {
    for (const float x : {0.7f, 1.3f, 1.7f, 2.3f}) {
        World2 world{{.gravity = {0, -10}}};
        const Body map = world.add({.shape = tiles({"###", "...", "...", "###"}, {1, 1})});
        const Body hero = world.add({.shape = box(0.8f, 1), .position = {x, 1.6f}, .motion = Motion::character});
        for (int step = 0; step < 30; ++step) world.step(tick);
        EXPECT_EQ(*cell_of(world.shape(map), world.character(hero).ground.element), (Cell{static_cast<int>(x), 0}));
        world.set_velocity(hero, {0, 8});
        for (int step = 0; step < 30 && !world.character(hero).ceiling; ++step) world.step(tick);
        EXPECT_EQ(*cell_of(world.shape(map), world.character(hero).ceiling.element), (Cell{static_cast<int>(x), 3}));
    }
}

TEST_2D_3D(Convenience, AnEventIsSeenFromEitherBody) {
    World<D> world;
    const Body floor = world.add({.shape = block<D>(9, 1).with_material(4), .user = 1});
    const Body drop = world.add({.shape = capsule(0.5f, 1).with_material(7),
                                 .position = vec<D>(0, 2),
                                 .motion = Motion::dynamic,
                                 .velocity = vec<D>(0, -5),
                                 .user = 2});
    const WorldEvent<D> event = world.step(1).front();
    const WorldEvent<D> falling = *event.seen_from(drop), lying = *event.seen_from(floor);
    EXPECT_EQ(std::tuple(falling.b, falling.user_b, falling.piece_b.material), std::tuple(floor, 1u, 4u));
    EXPECT_EQ(std::tuple(lying.b, lying.user_b, lying.piece_b.material), std::tuple(drop, 2u, 7u));
    EXPECT_EQ(falling.normal.y, -1);
    EXPECT_EQ(lying.normal.y, 1);
    EXPECT_FALSE(event.seen_from({}));
}

TEST_2D_3D(Convenience, MovingToAPositionKeepsTheRotation) {
    World<D> world{{.on_error = {}}};
    const Body lift = world.add({.shape = cube<D>(1), .rotation = tilt<D>(0.5f), .motion = Motion::kinematic});
    ASSERT_TRUE(world.move_to(lift, vec<D>(3, 1)));
    world.step(0.1f);
    EXPECT_TRUE(world.pose(lift).position == vec<D>(3, 1) && world.pose(lift).rotation == tilt<D>(0.5f));
    EXPECT_TRUE(contains(world.placed(lift), vec<D>(3.4f, 1)));
    EXPECT_FALSE(world.move_to(Body{}, vec<D>(3, 1)));
}

TEST_2D_3D(Convenience, AFloorMadeOneWayLetsARisingBodyThrough) {
    for (const bool one_way : {false, true}) {
        World<D> world;
        const Body floor = world.add({.shape = block<D>(9, 0.2f), .one_way = !one_way});
        const Body riser = world.add(
            {.shape = ball<D>(0.2f), .position = vec<D>(0, -2), .motion = Motion::dynamic, .velocity = vec<D>(0, 4)});
        const Checkpoint<D> before = world.save();
        ASSERT_TRUE(world.set_one_way(floor, one_way));
        world.step(1);
        EXPECT_EQ(world.position(riser).y > 0, one_way);
        ASSERT_TRUE(world.restore(before));
        EXPECT_NE(world.is_one_way(floor), one_way);
    }
}

TEST_2D_3D(Convenience, ListsCanComeBackByValue) {
    World<D> world;
    const Body first = world.add({.shape = cube<D>(2)}),
               second = world.add({.shape = cube<D>(2), .position = vec<D>(3)});
    EXPECT_EQ(world.overlap({ball<D>(1), vec<D>(1.5f)}), (std::vector{first, second}));
    EXPECT_EQ(world.overlap_box({vec<D>(0), vec<D>(9)}, {.ignore = first}), std::vector{second});
    EXPECT_TRUE(world.overlap_point(vec<D>(1.5f)).empty());
    const auto crossings = world.raycast_all({vec<D>(-5), vec<D>(1)});
    ASSERT_EQ(crossings.size(), 2u);
    EXPECT_EQ(std::pair(crossings[1].body, crossings[1].exit_distance), std::pair(second, 9.0f));
}

TEST(Convenience, TextTilesLookTheSameWhicheverWayYRuns) {
    const std::vector<std::string_view> rows{"./\\", "#.."};
    const Placed2 up{tiles(rows, {1, 1})}, down{tiles(rows, {1, 1}, {.y_down = true})};
    for (int i = 0; i < 30; ++i)
        for (int j = 0; j < 20; ++j) {
            const float x = 0.1f * static_cast<float>(i) + 0.03f, y = 0.1f * static_cast<float>(j) + 0.05f;
            EXPECT_EQ(!contains(up, {x, y}), !contains(down, {x, 2 - y})) << x << ", " << y;
        }
    EXPECT_TRUE(contains(down, {0.5f, 1.5f}));
}

TEST_2D_3D(Convenience, ARelationIsTrueOnlyIfTheShapesMeet) {
    const Placed<D> a{ball<D>(1)}, beside{ball<D>(1), vec<D>(2)}, apart{ball<D>(1), vec<D>(3)}, broken{ball<D>(-1)};
    EXPECT_TRUE(relation(a, beside) && touches(a, beside) && relation(a, beside) == Relation::touching);
    EXPECT_TRUE(!relation(a, apart) && !touches(a, apart) && relation(a, apart) == Relation::separate);
    EXPECT_TRUE(touches(a, broken).error() && relation(a, broken) != Relation::separate);
}

TEST_2D_3D(Convenience, DefinitionsAndFiltersKeepWhatTheyAreGiven) {
    World<D> world;
    BodyDef<D> def{.shape = ball<D>(1)};
    def.name = "an enemy with a long name, number " + std::to_string(7);
    const Body enemy = world.add(def);
    EXPECT_EQ(world.find("an enemy with a long name, number 7"), enemy);
    const Filter filter{.ignore = world.bodies()};
    EXPECT_FALSE(world.raycast({vec<D>(-5), vec<D>(1)}, filter));
}

TEST_2D_3D(Convenience, AVetoCanBeTurnedOnLater) {
    World<D> world{{.gravity = vec<D>(0, -10), .allow_contact = [](const BodyContact<D>&) { return false; }}};
    const Body floor = world.add({.shape = block<D>(9, 1)});
    const Body crate = world.add({.shape = cube<D>(1), .position = vec<D>(0, 1.1f), .motion = Motion::dynamic});
    for (int step = 0; step < 120; ++step) world.step(tick);
    ASSERT_TRUE(world.is_asleep(crate) && world.contacts().size() == 1);
    ASSERT_TRUE(world.set_vetoes(floor, true) && world.vetoes(floor));
    for (int step = 0; step < 60; ++step) world.step(tick);
    EXPECT_LT(world.position(crate).y, -2);
}

TEST_2D_3D(Convenience, AStaleBodyIsOnNoLayer) {
    const World<D> world{{.on_error = {}}};
    EXPECT_FALSE(world.layer(Body{}));
}

}  // namespace
}  // namespace graze::test
