// Runs each C++ block of the manual, amid the names that it takes for granted.
#include <gtest/gtest.h>

#include <cstdio>
#include <fstream>
#include <graze/graze.hpp>
#include <graze/io.hpp>
#include <stdexcept>

namespace {

constexpr float dt = 1 / 60.0f;
const graze::Vec3 eye{-5, 1, 0}, aim{1, 0, 0};

void log(const std::string& message) {
    ADD_FAILURE() << message;
}

struct Game : testing::Test {
    graze::World3 world{{.gravity = {0, -10, 0}, .on_error = log}};
    graze::Body ground = world.add({.shape = graze::box(20, 1, 20), .position = {0, -0.5f, 0}});

    graze::Body add_walker(graze::Vec3 position, graze::Layer layer = {}) {
        return world.add({.shape = graze::capsule(0.4f, 1.8f),
                          .position = position,
                          .motion = graze::Motion::character,
                          .layer = layer,
                          .user = 7});
    }
};

TEST(Manual, MakesAndEditsShapes) {
    const std::vector<graze::Vec3> vertices{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    const std::vector<graze::Triangle> triangles{{0, 1, 2}};
    const std::vector<std::uint32_t> surface_ids{4};
#include "shapes-1.inc"
    EXPECT_EQ(graze::raycast({{0.25f, 1, 0.25f}, {0, -1, 0}}, {level})->material, 4U);

    const int column = 1, row = 0;
    graze::Shape2 map = graze::tiles({"##"}, {1, 1});
    graze::Shape3 terrain = graze::heightfield(2, {0, 0, 0, 0}, {1, 1});
    graze::Shape3 hit_boxes = graze::compound({graze::Placed3{graze::sphere(1)}});
    const std::vector<graze::Pose3> bone_poses{{{0, 2, 0}}};
#include "shapes-2.inc"
    EXPECT_EQ(*graze::tile_at(map, column, row), 0);
    EXPECT_EQ(*graze::height_at(terrain, column, row), 2.5f);
    EXPECT_TRUE(graze::is_hole(terrain, 0, 0));
    EXPECT_FLOAT_EQ(hit_boxes.bounds().max.y, 3);

    std::size_t drawn = 0;
    const auto fill = [&](const std::array<graze::Vec3, 3>&, std::uint32_t) { ++drawn; };
#include "shapes-3.inc"
    EXPECT_EQ(drawn, 48U);
}

TEST(Manual, AChainFacesRight) {
    const graze::Shape2 floor = graze::chain({{1, 0}, {-1, 0}}).one_sided();
    EXPECT_TRUE(graze::raycast({{0, 1}, {0, -1}}, graze::Placed2{floor}));
    EXPECT_FALSE(graze::raycast({{0, -1}, {0, 1}}, graze::Placed2{floor}));
}

TEST_F(Game, Queries) {
    float bounced_at = 0;
    const auto bounce = [&](float fraction, graze::Vec3) { bounced_at = fraction; };
    {
#include "queries-1.inc"
    } EXPECT_FLOAT_EQ(bounced_at, 0.3f);

    const graze::Body hero = add_walker(eye), ally = add_walker({0, 1, 0}), foe = add_walker({3, 1, 0});
    const auto is_ally = [&](graze::Body body) { return body == ally; };
#include "queries-2.inc"
    EXPECT_EQ(hit->body, foe);

    const graze::Placed3 blade{graze::box(0.1f, 0.1f, 1), eye};
    std::vector<graze::Body> cut;
    const auto wound = [&](graze::Body body, std::uint32_t) { cut.push_back(body); };
#include "queries-3.inc"
    EXPECT_EQ(cut, (std::vector{ally, foe}));
}

TEST(Manual, MakesAWorld) {
#include "world-1.inc"
    EXPECT_TRUE(world.contains(coin) && world.ignores(bullets, bullets));
}

TEST_F(Game, SwingsASword) {
    const graze::Body foe = add_walker({0, 1, 0});
    const std::vector<graze::Pose3> bone_poses{{}, {{4, 0, 1}}};
    std::vector<graze::Body> cut;
    const auto wound = [&](graze::Body body, std::uint32_t) { cut.push_back(body); };
#include "world-2.inc"
    EXPECT_EQ(cut, std::vector{foe});
}

TEST(Manual, LendsAJobSystem) {
    struct {
        int jobs = 0;
        void parallel_for(int count, const graze::Job& job) {
            for (int i = 0; i < count; ++i, ++jobs) job(i);
        }
    } scheduler;
#include "world-3.inc"
    const std::vector<graze::Ray3> rays(4096, {eye, aim});
    std::vector<graze::Result<graze::OnBody<graze::RayHit3>>> hits(rays.size());
    EXPECT_TRUE(world.raycast_batch(rays, hits));
    EXPECT_EQ(scheduler.jobs, 8);
}

TEST(Manual, LendsAnAllocator) {
    struct {
        std::size_t held = 0;
        void* allocate(std::size_t bytes, std::size_t alignment) {
            return held += bytes, ::operator new (bytes, std::align_val_t{alignment});
        }
        void free(void* block, std::size_t bytes, std::size_t alignment) {
            held -= bytes, ::operator delete (block, std::align_val_t{alignment});
        }
    } heap;
#include "engine-1.inc"
    {
        const graze::World3 world;
        EXPECT_GT(heap.held, 1000U);
    }
    EXPECT_TRUE(graze::set_allocator({}));
    EXPECT_EQ(heap.held, 0U);
}

TEST_F(Game, DrawsBetweenSteps) {
    add_walker({0, 0.9f, 0});
    world.add({.shape = graze::sphere(1), .position = {0, 5, 0}, .motion = graze::Motion::kinematic, .velocity = aim});
    const float leftover = dt / 2;
    graze::Pose3 drawn;
    const auto place = [&](std::uint64_t user, const graze::Pose3& pose) { drawn = user == 0 ? pose : drawn; };
#include "engine-2.inc"
    EXPECT_FLOAT_EQ(drawn.position.x, dt / 2);
}

TEST_F(Game, ListsNoMoveThatTheGameMade) {
    const graze::Body hero = add_walker({0, 0.9f, 0});
    const graze::Body crate =
        world.add({.shape = graze::box(1, 1, 1), .position = {5, 5, 0}, .motion = graze::Motion::kinematic});
    world.step(dt);
    EXPECT_TRUE(world.move(hero, aim, dt));
    world.set_position(crate, {6, 5, 0});
    world.step(dt);
    EXPECT_TRUE(world.moved().empty());
}

TEST_F(Game, Streams) {
    const std::vector<graze::BodyDef3> defs(20, {.shape = graze::sphere(1)});
#include "engine-3.inc"
    EXPECT_EQ(district.size(), 20U);
    EXPECT_EQ(world.body_count(), 1U);
}

TEST_F(Game, Profiles) {
    struct {
        int pushed = 0, popped = 0;
        void push(const char*) { ++pushed; }
        void pop() { ++popped; }
    } zones;
    float plotted = 0;
    const auto plot = [&](const char*, float seconds) { plotted = seconds; };
#include "engine-4.inc"
    EXPECT_GT(zones.pushed, 0);
    EXPECT_EQ(zones.pushed, zones.popped);
    EXPECT_GT(plotted, 0);
}

TEST_F(Game, OutlivesAFilterThatThrows) {
    const auto fail = [](graze::Body) -> bool { throw std::runtime_error("no"); };
    EXPECT_THROW(static_cast<void>(world.raycast({eye, {0, -1, 0}}, {.accept = fail})), std::runtime_error);
    EXPECT_TRUE(world.remove(ground));
}

TEST_F(Game, Walks) {
    const bool jump = false;
#include "characters-1.inc"
    EXPECT_FLOAT_EQ(world.position(hero).x, 4 * dt);
}

TEST_F(Game, ReplaysInputs) {
    const graze::Body hero = add_walker({0, 0.9f, 0});
    graze::Checkpoint3 acknowledged;
    world.save(acknowledged);
    const graze::CharacterState3 server{.position = {0.1f, 0.9f, 0}};
    const std::vector<graze::Vec3> inputs_since(6, aim);
    graze::CharacterState3 predicted;
#include "characters-2.inc"
    EXPECT_FLOAT_EQ(predicted.position.x, 0.2f);
}

TEST_F(Game, RollsBack) {
    const graze::Body hero = add_walker({0, 0.9f, 0});
    const int tick = 19, late = 3;  // which share a checkpoint
    const auto apply_inputs = [&](int) { world.set_walk(hero, aim); };
#include "multiplayer-1.inc"
    EXPECT_EQ(world.step_count(), 16U);
}

TEST_F(Game, SendsSnapshots) {
    const graze::Shape3 level_mesh = graze::mesh({{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, {{0, 1, 2}});
    world.add({.shape = level_mesh});
    graze::World3 other, joiner;
    std::vector<std::byte> received;
    const auto send = [&](const std::vector<std::byte>& message) { received = message; };
#include "multiplayer-2.inc"
#include "multiplayer-3.inc"
    EXPECT_EQ(other.hash(), world.hash());
    EXPECT_EQ(joiner.hash(), world.hash());
}

TEST_F(Game, RewindsAShot) {
    const graze::Layer hit_boxes = world.layer("hit boxes");
    const graze::Body shooter = add_walker(eye, hit_boxes);
    add_walker({0, 1, 0}, hit_boxes);
    const int tick = 5, view_tick = 5;
    std::uint64_t victim = 0;
    const auto damage = [&](std::uint64_t user, std::uint32_t) { victim = user; };
#include "multiplayer-4.inc"
    EXPECT_EQ(victim, 7U);
}

TEST(Manual, ReadsALevel) {
    double health = 0;
    const auto spawn = [&](graze::Vec2, double given) { health = given; };
#include "levels-1.inc"
    EXPECT_EQ(world.body_count(), 3U);
    EXPECT_EQ(health, 3);
}

TEST_F(Game, LoadsABakedLevel) {
    std::vector<std::byte> bytes;
    ASSERT_TRUE(graze::bake(graze::Level3{.bodies = {{.name = "rock", .def = {graze::sphere(1)}}}}, bytes));
    const auto load = [&] {
#include "baking-1.inc"
        return 0;
    };
    EXPECT_EQ(load(), 0);
    EXPECT_TRUE(world.find("rock"));
}

int raylib_lines = 0;
std::uint32_t GetColor(std::uint32_t color) {
    return color;
}
void DrawLine3D(graze::Vec3, graze::Vec3, std::uint32_t) {
    ++raylib_lines;
}

TEST_F(Game, Draws) {
    int lines = 0;
    const auto add_line = [&](const graze::Line3&) { ++lines; };
    const graze::Layer enemies = world.layer("enemies"), bullets = world.layer("bullets");
    const graze::Aabb3 around_the_camera{{-9, -9, -9}, {9, 9, 9}};
    const graze::Vec3 spawn;
    const graze::Placed3 a{graze::sphere(1)}, b{graze::sphere(1), eye};
#include "pictures-1.inc"
    EXPECT_EQ(raylib_lines, 12);
    EXPECT_GT(lines, 0);
}

TEST_F(Game, TakesAPicture) {
    const graze::Body hero = add_walker(eye);
    std::filesystem::remove("stuck.png");
#include "pictures-2.inc"
    EXPECT_GT(std::filesystem::file_size("stuck.png"), 1000U);
}

}  // namespace
