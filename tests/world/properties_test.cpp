// What a world keeps of masses, locks, loads and materials, and what it refuses. No test here depends on a contact.
#include "world/api/state.hpp"
#include "world/stage.hpp"

namespace graze::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

template <int D>
Turn<D> moments(float moment) {
    if constexpr (D == 2)
        return moment;
    else
        return {moment, moment, moment};
}

float about_z(float turn) {
    return turn;
}
float about_z(Vec3 turn) {
    return turn.z;
}

template <int D>
Shape<D> cube_at(float x) {
    return compound(std::vector<Placed<D>>{{cube<D>(1), vec<D>(x)}});
}

template <int D>
Body add_sleeper(Stage<D>& world) {
    const Body body = world.add_dynamic(cube<D>(1), {});
    world.run(120);
    EXPECT_TRUE(world.is_asleep(body));
    return body;
}

// A store with one dynamic cube, for what no getter shows.
template <int D>
struct LoneCube {
    LoneCube() { bodies.add(detail::newcomer_of<D>({.shape = cube<D>(1), .motion = Motion::dynamic})); }
    void push() { bodies.apply_force(0, detail::widen(vec<D>(1, 2)), detail::widen(spin<D>(3))); }

    detail::Bodies<D> bodies;
};

TEST_2D_3D(Properties, ComeBackAsTheyWereGiven) {
    Stage<D> world;
    const Body defined = world.add({.shape = cube<D>(1),
                                    .motion = Motion::dynamic,
                                    .mass = 4,
                                    .lock_rotation = true,
                                    .lock_axes = {.y = D == 3},
                                    .center_of_mass = vec<D>(1, 2),
                                    .inertia = moments<D>(3),
                                    .linear_damping = 5,
                                    .angular_damping = 6,
                                    .rolling_resistance = 7,
                                    .surface_velocity = vec<D>(8)});
    const Body set = world.add({.shape = cube<D>(1), .mass = 4});
    world.set_lock_rotation(set, true);
    world.set_lock_axes(set, {.y = D == 3});
    world.set_center_of_mass(set, vec<D>(1, 2));
    world.set_inertia(set, moments<D>(3));
    world.set_linear_damping(set, 5);
    world.set_angular_damping(set, 6);
    world.set_rolling_resistance(set, 7);
    world.set_surface_velocity(set, vec<D>(8));
    validate<D>(world);

    World<D> loaded;
    ASSERT_TRUE(loaded.load(world.snapshot()));
    EXPECT_EQ(loaded.hash(), world.hash());
    for (const World<D>* each : std::initializer_list<const World<D>*>{&world, &loaded})
        for (const Body body : {defined, set}) {
            EXPECT_TRUE(each->is_rotation_locked(body));
            EXPECT_EQ(each->locked_axes(body), (Axes{.y = D == 3}));
            EXPECT_EQ(each->center_of_mass(body), vec<D>(1, 2));
            EXPECT_EQ(each->inertia(body), moments<D>(3));
            EXPECT_EQ(each->linear_damping(body), 5);
            EXPECT_EQ(each->angular_damping(body), 6);
            EXPECT_EQ(each->rolling_resistance(body), 7);
            EXPECT_EQ(each->surface_velocity(body), vec<D>(8));
        }
}

TEST_2D_3D(Properties, TheMassFollowsTheShape) {
    for (const Motion motion : {Motion::fixed, Motion::kinematic, Motion::dynamic}) {
        Stage<D> world;
        const Body body = world.add({.shape = cube_at<D>(2), .motion = motion, .mass = 6});
        const auto expect_spread = [&](float x, float inertia) {
            validate<D>(world);
            EXPECT_FLOAT_EQ(world.center_of_mass(body).x, x);
            EXPECT_FLOAT_EQ(about_z(world.inertia(body)), inertia);
        };
        expect_spread(2, 1);
        world.set_part_poses(body, std::vector<Pose<D>>{{vec<D>(3)}});
        expect_spread(3, 1);
        world.set_center_of_mass(body, vec<D>(7));
        world.set_inertia(body, moments<D>(9));
        world.set_shape(body, cube<D>(2));
        expect_spread(7, 9);
        world.set_mass(body, 12);
        expect_spread(7, 18);
        world.set_center_of_mass(body, std::nullopt);
        expect_spread(0, 18);
        world.set_inertia(body, std::nullopt);
        expect_spread(0, 8);
        world.set_motion(body, motion == Motion::dynamic ? Motion::fixed : Motion::dynamic);
        expect_spread(0, 8);
        world.set_shape(body, cube_at<D>(5));
        expect_spread(5, 2);
    }
}

TEST_2D_3D(Properties, PlainStaticBodiesShareTheBlankPage) {
    detail::Bodies<D> bodies;
    for (int i = 0; i < 65; ++i) bodies.add(detail::newcomer_of<D>({.shape = cube_at<D>(2)}));
    bodies.set_shape(0, cube_at<D>(3));
    bodies.set_inertia(0, std::nullopt);
    EXPECT_EQ(&bodies.dynamics(0), &bodies.dynamics(64));
}

TEST_2D_3D(Properties, TheValidatorFindsAStaleInertiaAndAStrayForce) {
    LoneCube<D> stale, stray;
    stale.bodies.edit_dynamics(0).inertia[0] = 1;
    EXPECT_STREQ(stale.bodies.find_fault(), "a body's centre of mass or inertia is stale");
    stray.bodies.set_motion(0, Motion::kinematic);
    stray.bodies.edit_dynamics(0).force.x = 1;
    EXPECT_STREQ(stray.bodies.find_fault(), "a body has a force that no step would spend");
}

TEST_2D_3D(Properties, AnImpulseActsAboutTheCentreOfMass) {
    Stage<D> world;
    const Body body = world.add({.shape = ball<D>(3),
                                 .position = vec<D>(10),
                                 .rotation = tilt<D>(3.14159265f),
                                 .motion = Motion::dynamic,
                                 .mass = 2,
                                 .center_of_mass = vec<D>(1),
                                 .inertia = moments<D>(4)});
    world.apply_impulse(body, vec<D>(6));
    EXPECT_EQ(world.velocity(body), vec<D>(3));
    EXPECT_EQ(world.angular_velocity(body), Turn<D>{});
    world.apply_impulse(body, vec<D>(0, 4), vec<D>(11));
    EXPECT_EQ(world.velocity(body), vec<D>(3, 2));
    EXPECT_FLOAT_EQ(about_z(world.angular_velocity(body)), 2);
    world.apply_angular_impulse(body, spin<D>(4));
    EXPECT_FLOAT_EQ(about_z(world.angular_velocity(body)), 3);

    world.set_lock_rotation(body, true);
    world.apply_impulse(body, vec<D>(0, 4), vec<D>(11));
    EXPECT_EQ(world.velocity(body), vec<D>(3, 4));
    EXPECT_EQ(world.angular_velocity(body), Turn<D>{});
    validate<D>(world);
}

TEST(Properties, ALockedAxisStopsAndTakesNoImpulse) {
    Stage<3> world;
    const Body body =
        world.add({.shape = cube<3>(1), .motion = Motion::dynamic, .angular_velocity = {1, 2, 3}, .mass = 6});
    world.set_lock_axes(body, {.x = true, .z = true});
    EXPECT_EQ(world.angular_velocity(body), (Vec3{0, 2, 0}));
    world.apply_angular_impulse(body, {1, 1, 1});
    EXPECT_EQ(world.angular_velocity(body), (Vec3{0, 3, 0}));
}

TEST_2D_3D(Properties, ForcesAddUpUntilTheBodyCanTakeNone) {
    LoneCube<D> lone;
    const detail::Dynamics<D>& dynamics = lone.bodies.dynamics(0);
    lone.push();
    lone.push();
    EXPECT_EQ(dynamics.force, vec<D>(2, 4));
    EXPECT_EQ(dynamics.torque, spin<D>(6));
    lone.bodies.set_enabled(0, false);
    lone.push();
    EXPECT_FALSE(dynamics.has_force());
    lone.bodies.set_enabled(0, true);
    lone.push();
    lone.bodies.set_motion(0, Motion::kinematic);
    EXPECT_FALSE(dynamics.has_force());
}

TEST_2D_3D(Properties, AForceAtAPointIsAForceAndATorque) {
    Stage<D> whole, parts;
    const Body body = whole.add_dynamic(cube_at<D>(1), vec<D>(10));
    parts.add_dynamic(cube_at<D>(1), vec<D>(10));
    whole.apply_force(body, vec<D>(0, 3), vec<D>(13));
    parts.apply_force(body, vec<D>(0, 3));
    EXPECT_NE(whole.hash(), parts.hash());
    parts.apply_torque(body, spin<D>(6));
    EXPECT_EQ(whole.hash(), parts.hash());
}

TEST_2D_3D(Properties, LoadsSaturate) {
    Stage<D> world;
    const Body body = world.add_dynamic(cube<D>(1), {}, {}, 1e-30f);
    for (int i = 0; i < 2; ++i) {
        world.apply_impulse(body, vec<D>(unlimited), vec<D>(0, -unlimited));
        world.apply_force(body, vec<D>(unlimited), vec<D>(0, -unlimited));
    }
    EXPECT_EQ(world.velocity(body), vec<D>(unlimited));
    EXPECT_EQ(world.angular_velocity(body), spin<D>(unlimited));
    EXPECT_TRUE(World<D>().load(world.snapshot()));
}

TEST_2D_3D(Properties, OnlyARealChangeWakes) {
    using Edit = Result<> (*)(World<D>&, Body, float);
    const Edit edits[] = {
        [](World<D>& w, Body b, float x) { return w.apply_impulse(b, vec<D>(x), vec<D>(0, 1)); },
        [](World<D>& w, Body b, float x) { return w.apply_angular_impulse(b, spin<D>(x)); },
        [](World<D>& w, Body b, float x) { return w.apply_force(b, vec<D>(x)); },
        [](World<D>& w, Body b, float x) { return w.apply_torque(b, spin<D>(x)); },
        [](World<D>& w, Body b, float x) { return w.set_lock_rotation(b, x != 0); },
        [](World<D>& w, Body b, float x) { return w.set_linear_damping(b, x); },
        [](World<D>& w, Body b, float x) { return w.set_surface_velocity(b, vec<D>(x)); },
        [](World<D>& w, Body b, float x) {
            return w.set_center_of_mass(b, x != 0 ? std::optional(vec<D>(x)) : std::nullopt);
        },
        [](World<D>& w, Body, float x) { return w.set_material(1, x != 0 ? MaterialDef{x} : MaterialDef{}); },
    };
    for (const Edit edit : edits) {
        Stage<D> world;
        const Body body = add_sleeper(world);
        const std::uint64_t before = world.hash();
        EXPECT_TRUE(edit(world, body, 0));
        EXPECT_EQ(world.hash(), before);
        EXPECT_TRUE(edit(world, body, 1));
        EXPECT_FALSE(world.is_asleep(body));
        validate<D>(world);
    }
}

TEST_2D_3D(Properties, MaterialsAndRulesAreState) {
    const std::uint64_t plain = World<D>().hash();
    EXPECT_NE(World<D>({.friction_rule = Combine::least}).hash(), plain);
    EXPECT_NE(World<D>({.bounce_rule = Combine::least}).hash(), plain);

    World<D> world({.friction_rule = Combine::product, .bounce_rule = Combine::mean});
    std::set<std::uint64_t> hashes{world.hash()};
    for (const MaterialDef def :
         {MaterialDef{.friction = 0.0f}, MaterialDef{.bounce = 0.0f}, MaterialDef{2.0f, 0.5f}}) {
        world.set_material(9, def);
        EXPECT_TRUE(hashes.insert(world.hash()).second);
    }
    world.set_material(3, {.bounce = 1.0f});

    World<D> loaded, restored;
    ASSERT_TRUE(loaded.load(world.snapshot()));
    ASSERT_TRUE(restored.restore(world.save()));
    for (World<D>* copy : {&loaded, &restored}) {
        EXPECT_EQ(copy->hash(), world.hash());
        EXPECT_EQ(copy->material(9).friction, 2.0f);
        EXPECT_EQ(copy->material(3).friction, std::nullopt);
        EXPECT_EQ(copy->material(3).bounce, 1.0f);
        copy->set_material(9, {});
        EXPECT_EQ(copy->material(9).bounce, std::nullopt);
    }
}

TEST_2D_3D(Properties, RefusalsNameTheCauseAndChangeNothing) {
    const auto quiet = [](const char*) {};
    World<D> world({.on_error = quiet});
    const Shape<D> flat = plane(vec<D>(0, 1));
    const Body ground = world.add({.shape = flat});
    const Body body = world.add({.shape = cube<D>(1), .motion = Motion::dynamic, .inertia = moments<D>(1)});
    const std::uint64_t before = world.hash();
    const auto refused = [&](auto result, std::string_view cause) {
        ASSERT_FALSE(result) << cause;
        EXPECT_NE(std::string_view(world.error()).find(cause), std::string_view::npos) << world.error();
        EXPECT_EQ(world.hash(), before) << cause;
    };

    for (const float bad : {-1.0f, not_a_number, std::numeric_limits<float>::infinity()}) {
        refused(world.set_linear_damping(body, bad), "linear damping");
        refused(world.set_angular_damping(body, bad), "angular damping");
        refused(world.set_rolling_resistance(body, bad), "rolling resistance");
        refused(world.set_inertia(body, moments<D>(bad)), "inertia");
        refused(world.set_material(1, {.friction = bad}), "friction");
        refused(world.set_material(1, {.bounce = bad}), "bounce");
        refused(world.add({.shape = cube<D>(1), .linear_damping = bad}), "linear damping");
        refused(world.add({.shape = cube<D>(1), .angular_damping = bad}), "angular damping");
        refused(world.add({.shape = cube<D>(1), .rolling_resistance = bad}), "rolling resistance");
    }
    const Vec<D> nowhere = vec<D>(not_a_number);
    refused(world.add({.shape = cube<D>(1), .inertia = moments<D>(0)}), "above 0");
    refused(world.add({.shape = cube<D>(1), .center_of_mass = nowhere}), "centre of mass");
    refused(world.add({.shape = cube<D>(1), .surface_velocity = nowhere}), "surface velocity");
    refused(world.set_center_of_mass(body, nowhere), "centre of mass");
    refused(world.set_surface_velocity(body, nowhere), "surface velocity");
    refused(world.add({.shape = flat, .inertia = moments<D>(1)}), "a plane");
    refused(world.set_inertia(ground, moments<D>(1)), "a plane");
    refused(world.set_shape(body, flat), "a plane");
    refused(world.apply_impulse(body, nowhere), "the impulse is not finite");
    refused(world.apply_angular_impulse(body, spin<D>(not_a_number)), "the impulse is not finite");
    refused(world.apply_force(body, nowhere), "the force is not finite");
    refused(world.apply_force(body, {}, nowhere), "the point is not finite");
    refused(world.apply_torque(body, spin<D>(not_a_number)), "the torque is not finite");
    refused(world.apply_impulse(ground, vec<D>(1)), "only a dynamic body");
    refused(world.apply_force(ground, vec<D>(1)), "only a dynamic body");
    refused(world.apply_force({}, vec<D>(1)), "of no body");
    if constexpr (D == 2) {
        refused(world.set_lock_axes(body, {.z = true}), "use lock_rotation");
        refused(world.add({.shape = cube<D>(1), .lock_axes = {.x = true}}), "use lock_rotation");
    }

    const auto unknown = static_cast<Combine>(5);
    EXPECT_STREQ(World<D>({.friction_rule = unknown, .on_error = quiet}).error(),
                 "World: the friction rule is none of geometric_mean, mean, least, greatest and product");
    EXPECT_STREQ(World<D>({.bounce_rule = unknown, .on_error = quiet}).error(),
                 "World: the bounce rule is none of geometric_mean, mean, least, greatest and product");
}

}  // namespace
}  // namespace graze::test
