// Characters on open ground, where a round foot takes a short cut and the triangles nearby are kept from move to move.
#include "world/stage.hpp"

namespace graze::test {
namespace {

constexpr int columns = 41;

Shape3 hills(Random& random, float cell) {
    std::vector<float> heights(std::size_t{columns} * columns);
    for (float& height : heights) height = cell * random.real(0, 0.35);
    return heightfield(columns, heights, {cell, cell});
}

Body add_walker(World3& world, const Shape3& figure, Vec3 position, Vec3 walk) {
    const Body walker = world.add({.shape = figure, .position = position, .motion = Motion::character});
    for (int step = 0; step < 40; ++step) world.step(tick);
    world.set_walk(walker, walk);
    return walker;
}

TEST(CharacterGround, ARoundFootKeepsItsSpeedAndRestsOnHills) {
    for (int seed = 0; seed < case_count(12); ++seed) {
        Random random(seed);
        const float cell = seed % 3 == 0 ? 0.2f : 1, radius = random.real(0.2, 0.5), middle = 20 * cell;
        const Shape3 ground = hills(random, cell), figure = seed % 2 == 0 ? capsule(radius, 1.8f) : sphere(radius);
        World3 world{{.gravity = {0, -9.81f, 0}}};
        world.add({.shape = ground});
        const Vec3 walk = Vec3{random.real(-9, 9), 0, random.real(-9, 9)} * cell;
        const Body walker = add_walker(world, figure, {middle, 1.3f, middle}, walk);
        for (int step = 0; step < 100; ++step) {
            const Vec3 before = world.position(walker);
            world.step(tick);
            const CharacterState<3> state = world.character(walker);
            const Vec3 stray = state.position - before - walk * tick;
            const Contact<3> nearest = *contact(Placed3{figure, state.position}, Placed3{ground});
            ASSERT_TRUE(state.grounded && !state.wall) << seed << ", " << step;
            ASSERT_LT(size_of(Vec2{stray.x, stray.z}), 1e-5) << seed << ", " << step;
            ASSERT_NEAR(nearest.distance, 0, 3e-4) << seed << ", " << step;
            const Vec3 foot = state.position - Vec3{0, seed % 2 == 0 ? 0.9f - radius : 0, 0};
            ASSERT_NEAR(size_of(state.ground.point - foot), radius, 1e-3) << seed;
            const auto below = raycast(Ray3{state.ground.point + Vec3{0, 1, 0}, {0, -1, 0}}, Placed3{ground});
            if (size_of(state.ground.point + below->normal * radius - foot) < 1e-5) {
                ASSERT_GT(dot(state.ground.normal, below->normal), 0.9999) << seed << ", " << step;
            }
        }
    }
}

// The twin is loaded anew for every step, so it has kept nothing of the ground.
TEST(CharacterGround, WhatItKeepsOfTheGroundChangesNothingWhateverIsEdited) {
    Random random(1);
    World3 world{{.gravity = {0, -9.81f, 0}}};
    const Body ground = world.add({.shape = hills(random, 1)});
    const Body walkers[] = {add_walker(world, capsule(0.3f, 1.8f), {18, 1.3f, 20}, {1, 0, 0.5f}),
                            add_walker(world, box(0.6f, 1.8f, 0.6f), {22, 1.3f, 18}, {0.5f, 0, -1})};
    for (int step = 0; step < 200; ++step) {
        const Vec3 at = world.position(walkers[step / 50 % 2]);
        const float little = random.real(-0.02, 0.02);
        if (step % 50 == 9) world.set_height(ground, static_cast<int>(at.x), static_cast<int>(at.z), 0.2f);
        if (step % 50 == 19) world.set_position(ground, {0, little, 0});
        if (step % 50 == 29) world.set_rotation(ground, tilt<3>(little / 20));
        if (step % 50 == 39) world.set_shape(ground, hills(random, 1).with_material(step));
        World3 twin;
        ASSERT_TRUE(twin.load(world.snapshot()));
        world.step(tick);
        twin.step(tick);
        for (const Body walker : walkers) {
            ASSERT_EQ(world.position(walker), twin.position(walker)) << step;
            ASSERT_EQ(world.character(walker).ground.material, twin.character(walker).ground.material) << step;
        }
    }
}

}  // namespace
}  // namespace graze::test
