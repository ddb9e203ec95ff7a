// Snapshots that released versions wrote, which must open whole for ever. Never change a file in stored/: for a new
// format version, run the disabled test to add its files.
#include <algorithm>
#include <fstream>

#include "shape/pieces.hpp"
#include "world/persist/snapshot.hpp"
#include "world/stage.hpp"

namespace graze::test {

template <int D>
std::string stored_file(std::uint32_t version) {
    return GRAZE_STORED "/version-" + std::to_string(version) + (D == 2 ? "-2d" : "-3d") + ".snapshot";
}

// Each has its top at y = 1 above x = z = 0.25.
template <int D>
std::vector<Shape<D>> exhibits() {
    const Shape<D> wedge = convex(std::vector{vec<D>(-1, 1, -1), vec<D>(2, 1, -1), vec<D>(0, 1, 2), vec<D>(0, -1)});
    std::vector<Shape<D>> all{cube<D>(2).with_material(1), wedge, wedge.scaled(vec<D>(2, 1, 2)),
                              compound(std::vector<Placed<D>>{{ball<D>(0.25f), vec<D>(0.25f, 0.75f, 0.25f)},
                                                              {wedge, vec<D>(0, -3), tilt<D>(1)}})};
    if constexpr (D == 2)
        all.insert(all.end(), {room<2>(1), room<2>(1, true), tiles({"#/-"}, {1, 1})});
    else
        all.insert(all.end(), {room<3>(1), room<3>(1, true), cylinder(1, 2),
                               heightfield(2, {1, 1, 1, 1}, {1, 1}, {.materials = {8}})});
    return all;
}

// From version 2 on. It hangs clear of everything.
template <int D>
BodyDef<D> spinning_top() {
    BodyDef<D> def{.shape = cube<D>(1), .position = vec<D>(-50, 20), .motion = Motion::dynamic, .name = "top"};
    def.mass = 2, def.gravity_scale = 0, def.lock_axes.x = D == 3, def.center_of_mass = vec<D>(0, -0.25f);
    def.linear_damping = 0.5f, def.angular_damping = 3, def.rolling_resistance = 0.25f;
    def.surface_velocity = vec<D>(4);
    if constexpr (D == 2)
        def.inertia = 5.0f;
    else
        def.inertia = Vec3{5, 6, 7};
    return def;
}

// From version 2 on: a kinematic body with one part of each new sort.
template <int D>
Shape<D> puppet() {
    std::vector<Placed<D>> parts{{tapered_capsule(0.5f, 0.25f, 2)},
                                 {room<D>(1).one_sided().scaled(vec<D>(-1, 1, 1)), vec<D>(3)}};
    if constexpr (D == 3)
        parts.insert(parts.end(), {{cone(1, 2), {6, 0, 0}},
                                   {heightfield(3, {0, 0, 0, 0, 0, 0}, {1, 1}, {.holes = {1}}), {9, 0, 0}}});
    Shape<D> made = compound(parts);
    EXPECT_TRUE(set_part_role(made, 0, {Layer{1}, true}));
    return made;
}

template <int D>
void expect_what_version_2_added(const World<D>& world) {
    const BodyDef<D> def = spinning_top<D>();
    const Body top = world.find(def.name);
    EXPECT_EQ(world.locked_axes(top), def.lock_axes);
    EXPECT_EQ(world.center_of_mass(top), def.center_of_mass);
    EXPECT_EQ(world.inertia(top), def.inertia);
    EXPECT_EQ(world.linear_damping(top), def.linear_damping);
    EXPECT_EQ(world.angular_damping(top), def.angular_damping);
    EXPECT_EQ(world.rolling_resistance(top), def.rolling_resistance);
    EXPECT_EQ(world.surface_velocity(top), def.surface_velocity);
    EXPECT_EQ(detail::hash_of(world.shape(world.find("puppet"))), detail::hash_of(puppet<D>()));
    EXPECT_TRUE(world.material(8).friction == 0.125f && !world.material(8).bounce);
    EXPECT_TRUE(world.material(1).bounce == 0.75f && !world.material(1).friction);
}

TEST_2D_3D(Stored, DISABLED_WriteThisVersion) {
    Stage<D> stage(10, {.impact_speed = 3, .friction_rule = Combine::least, .bounce_rule = Combine::mean});
    const Layer ghosts = stage.add_ghost_layer();
    stage.add({.shape = plane(vec<D>(0, 1)), .name = "floor"});
    float x = 0;
    for (const Shape<D>& shape : exhibits<D>()) stage.add({.shape = shape, .position = vec<D>(x += 10, 5)});
    stage.add({.shape = cube<D>(1),
               .position = vec<D>(-5, 0.6f),
               .motion = Motion::dynamic,
               .layer = ghosts,
               .mass = 7,
               .user = 1ull << 60,
               .name = "sleeper"});
    const Body zone = stage.add({.shape = cube<D>(6), .position = vec<D>(-20), .trigger = true, .name = "zone"});
    const Body hero = stage.add(
        {.shape = capsule(0.4f, 1.8f), .position = vec<D>(-20, 1), .motion = Motion::character, .name = "héro"});
    const Body gone =
        stage.add({.shape = ball<D>(0.5f), .position = vec<D>(-22, 2), .motion = Motion::kinematic, .user = 4});
    const Body lift =
        stage.add({.shape = cube<D>(1), .position = vec<D>(-30, 9), .motion = Motion::kinematic, .name = "lift"});
    stage.add({.shape = cube<D>(1), .one_way = true, .enabled = false, .name = "spare"});
    const Body top = stage.add(spinning_top<D>());
    const Body limbed =
        stage.add({.shape = puppet<D>(), .position = vec<D>(-80, 20), .motion = Motion::kinematic, .name = "puppet"});
    stage.set_material(8, {.friction = 0.125f});
    stage.set_material(1, {.bounce = 0.75f});
    stage.ignore(zone, lift);
    stage.run(100);
    static_cast<void>(stage.move(hero, vec<D>(1), 0.5f));
    stage.remove(gone);
    stage.move_to(lift, vec<D>(-20, 2.5f));
    stage.move_parts_to(limbed, std::vector(D == 2 ? 2 : 4, Pose<D>{vec<D>(0, 1)}));
    stage.apply_force(top, vec<D>(120));

    const std::vector<std::byte> bytes = stage.snapshot();
    std::ofstream out(stored_file<D>(detail::snapshot_format.version), std::ios::binary);
    ASSERT_TRUE(out.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size())));
}

TEST_2D_3D(Stored, EveryFormatVersionOpensWhole) {
    for (std::uint32_t version = 1; version <= detail::snapshot_format.version; ++version) {
        SCOPED_TRACE(version);
        std::ifstream in(stored_file<D>(version), std::ios::binary);
        const std::string text{std::istreambuf_iterator<char>(in), {}};
        const auto bytes = std::as_bytes(std::span(text));
        Stage<D> world;
        ASSERT_TRUE(world.load(bytes));
        EXPECT_TRUE(version < detail::snapshot_format.version || std::ranges::equal(world.snapshot(), bytes));

        EXPECT_EQ(world.step_count(), 100u);
        EXPECT_EQ(world.gravity().y, -10);
        EXPECT_EQ(world.body_count(), exhibits<D>().size() + (version == 1 ? 6 : 8));
        if (version >= 2) expect_what_version_2_added<D>(world);
        float x = 0.25f;
        for (const Shape<D>& shape : exhibits<D>()) {
            const auto hit = world.raycast({vec<D>(x += 10, 9, 0.25f), vec<D>(0, -1)});
            EXPECT_NEAR(hit->point.y, 6, 1e-6) << x;
            EXPECT_EQ(detail::hash_of(world.shape(hit->body)), detail::hash_of(shape)) << x;
        }
        const Body sleeper = world.find("sleeper"), hero = world.find("héro"), zone = world.find("zone");
        EXPECT_TRUE(world.is_asleep(sleeper) && world.mass(sleeper) == 7 && world.user(sleeper) == 1ull << 60);
        EXPECT_EQ(world.is_rotation_locked(sleeper), version == 1);
        EXPECT_FALSE(world.is_rotation_locked(world.find("lift")));
        validate<D>(world);
        EXPECT_EQ(world.contacts(sleeper).at(0).b, world.find("floor"));
        EXPECT_TRUE(world.name(world.layer(sleeper)) == "ghosts" && world.ignores(Layer{1}, {1}));
        EXPECT_TRUE(world.is_one_way(world.find("spare")) && !world.is_enabled(world.find("spare")));
        EXPECT_TRUE(world.character(hero).grounded);
        EXPECT_NEAR(world.position(hero).x, -19.5, 1e-5);
        EXPECT_EQ(world.inside(zone), std::vector{hero});

        const auto events = world.step(tick);
        ASSERT_EQ(events.size(), 1u);
        EXPECT_TRUE(events[0].kind == Event::trigger_exit && events[0].a == zone && events[0].user_b == 4);
        EXPECT_EQ(world.position(world.find("lift")).x, -20);
        EXPECT_TRUE(version == 1 || world.velocity(world.find("top")).x > 0.9f) << "its force was lost";
        std::vector<CompoundPart<D>> limbs;
        EXPECT_TRUE(version == 1 || (parts_of(world.shape(world.find("puppet")), limbs) && limbs[1].position.y == 1));
    }
}

}  // namespace graze::test
