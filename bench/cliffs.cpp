// Situations that could cost far more than a twin of theirs, and must not: the table of cliffs in docs/performance.md.
#include <fmt/core.h>

#include <chrono>
#include <functional>
#include <memory>

#include "graze/graze.hpp"
#include "support/random.hpp"

namespace {

using namespace graze;
using Work = std::function<void()>;

constexpr float dt = 1 / 60.0f;

// Each makes its situation, or else the twin, and returns the work to time.

Work walls(bool diagonal) {
    const auto world = std::make_shared<World2>(WorldDef<2>{.threads = 1});
    const float turn = diagonal ? 0.785398f : 0;
    for (int row = 0; row < 100; ++row) {
        const auto y = static_cast<float>(row);
        world->add({.shape = box(200, 0.1f), .position = rotate(turn, {0, y}), .rotation = turn});
        for (int x = -60; x < 60; x += 12)
            world->add({.shape = circle(0.2f),
                        .position = rotate(turn, {static_cast<float>(x), y + 0.5f}),
                        .motion = Motion::dynamic,
                        .velocity = rotate(turn, {1, 0})});
    }
    world->step(dt);
    return [world] {
        for (int i = 0; i < 60; ++i) world->step(dt);
    };
}

// A square of balls that drift or lie on a floor.
std::shared_ptr<World3> field_of_balls(float speed) {
    auto world = std::make_shared<World3>(WorldDef<3>{.threads = 1});
    for (int x = -20; x < 20; ++x)
        for (int z = -20; z < 20; ++z)
            world->add({.shape = sphere(0.2f),
                        .position = {static_cast<float>(x), 0, static_cast<float>(z)},
                        .motion = Motion::dynamic,
                        .velocity = {speed, 0, 0}});
    return world;
}

Work trigger(bool round) {
    const auto world = field_of_balls(1);
    world->add({.shape = round ? cylinder(50, 10) : box(100, 10, 100), .trigger = true});
    world->step(dt);
    return [world] {
        for (int i = 0; i < 30; ++i) world->step(dt);
    };
}

Work zone_over_sleepers(bool teleported) {
    const auto world = field_of_balls(0);
    const Body zone = world->add(
        {.shape = box(100, 10, 100), .motion = teleported ? Motion::fixed : Motion::kinematic, .trigger = true});
    for (int i = 0; i < 60; ++i) world->step(dt);
    return [=] {
        for (int i = 1; i <= 30; ++i) {
            const Vec3 place{static_cast<float>(i) / 100, 0, 0};
            teleported ? world->set_position(zone, place) : world->move_to(zone, place);
            world->step(dt);
        }
    };
}

Work removals(bool ignoring) {
    const auto world = std::make_shared<World3>(WorldDef<3>{.threads = 1});
    std::vector<Body> bodies(20'000);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        bodies[i] =
            world->add({.shape = sphere(0.2f), .position = {static_cast<float>(i), 0, 0}, .motion = Motion::kinematic});
        if (ignoring && i > 0) world->ignore(bodies[i - 1], bodies[i]);
    }
    world->step(dt);
    return [=] {
        for (const Body body : bodies) world->remove(body);
        world->step(dt);
    };
}

Work falling(bool for_long) {
    const auto world = std::make_shared<World3>(WorldDef<3>{.gravity = {0, -9.81f, 0}, .threads = 1});
    for (int i = 0; i < 200; ++i)
        world->add(
            {.shape = capsule(0.4f, 1.8f), .position = {static_cast<float>(2 * i), 0, 0}, .motion = Motion::character});
    for (int i = 0; i < (for_long ? 3600 : 10); ++i) world->step(dt);
    return [world] {
        for (int i = 0; i < 60; ++i) world->step(dt);
    };
}

Work ignore_list(bool is_long) {
    const auto world = field_of_balls(0);
    std::vector<Body> ignored = world->bodies();
    ignored.resize(is_long ? 500 : 1);
    return [=, found = std::vector<Body>()]() mutable {
        for (int i = 0; i < 30; ++i) world->overlap({sphere(30)}, found, {.ignore = ignored});
    };
}

Shape3 terrain(bool as_mesh) {
    constexpr std::uint32_t side = 65;
    test::Random random(2);
    std::vector<float> heights;
    std::vector<Vec3> vertices;
    std::vector<Triangle> triangles;
    for (std::uint32_t z = 0; z < side; ++z)
        for (std::uint32_t x = 0; x < side; ++x) {
            heights.push_back(random.real(-0.1, 0.1));
            vertices.push_back({static_cast<float>(x), heights.back(), static_cast<float>(z)});
            if (const std::uint32_t i = z * side + x; x + 1 < side && z + 1 < side)
                triangles.insert(triangles.end(), {{i, i + side, i + side + 1}, {i, i + side + 1, i + 1}});
        }
    return as_mesh ? mesh(vertices, triangles) : heightfield(side, heights, {1, 1});
}

// `ask` gets the shape in many poses, each at this height over the terrain.
template <class Ask>
Work over_terrain(const Shape3& shape, const Placed3& ground, float height, Ask ask) {
    test::Random random(1);
    std::vector<Placed3> things(2000, {shape});
    for (Placed3& thing : things) {
        thing.position = {random.real(5, 59), 3, random.real(5, 59)};
        thing.rotation = random.rotation<3>();
        thing.position.y += height - 5 * sweep(thing, {0, -5, 0}, ground)->fraction;
    }
    return [=] {
        for (const Placed3& thing : things) ask(thing, ground);
    };
}

Work resting_on_terrain(bool round) {
    return over_terrain(
        round ? cylinder(0.8f, 1.6f) : box(1.4f, 1.4f, 1.4f), {terrain(false)}, -0.005f,
        [](const Placed3& thing, const Placed3& ground) { static_cast<void>(contact(thing, ground, 0.01f)); });
}

Work swept_into_terrain(bool as_field) {
    return over_terrain(box(1.4f, 1.4f, 1.4f), {terrain(!as_field)}, 1,
                        [](const Placed3& thing, const Placed3& ground) {
                            static_cast<void>(sweep(thing, {1, -2, 0}, ground));
                        });
}

Work ray_at_mesh(bool in_compound) {
    const Shape3 ground = terrain(true);
    return over_terrain(
        sphere(0.1f),
        {in_compound ? compound({{ground}, {box(1, 1, 1), {-9, 0, 0}}}) : ground, {}, axis_angle({0, 1, 0}, 0.01f)}, 2,
        [](const Placed3& thing, const Placed3& level) {
            static_cast<void>(raycast({thing.position, {thing.rotation.x * 8, -1, thing.rotation.z * 8}}, level));
        });
}

void print_row(const char* name, const char* twin, Work (*make)(bool)) {
    double best[2] = {1e9, 1e9};
    for (int round = 0; round < 10; ++round) {
        const Work work = make(round % 2 != 0);
        const auto start = std::chrono::steady_clock::now();
        work();
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
        best[round % 2] = std::min(best[round % 2], spent.count());
    }
    fmt::print("| {} | {} | {:.1f} |\n", name, twin, best[1] / best[0]);
}

}  // namespace

int main() {
    fmt::print("| situation | its twin | times the twin's cost |\n|---|---|--:|\n");
    print_row("balls between long diagonal walls", "level walls", walls);
    print_row("balls in a large cylinder trigger", "a box trigger", trigger);
    print_row("a static trigger teleported over sleepers", "a kinematic one, moved", zone_over_sleepers);
    print_row("removing 20,000 bodies that ignore their neighbours", "bodies that ignore none", removals);
    print_row("characters that have fallen for a minute", "for ten steps", falling);
    print_row("an overlap that ignores 500 bodies", "one body", ignore_list);
    print_row("the contact of a cylinder that rests on terrain", "a box", resting_on_terrain);
    print_row("a box swept into a heightfield", "the same mesh", swept_into_terrain);
    print_row("a ray at a mesh in a compound", "the mesh alone", ray_at_mesh);
}
