// One-sided surfaces, holes in terrain, and shapes that taper.
#include "figures.hpp"
#include "trials.hpp"

namespace graze::test {
namespace {

// At y = 0, with its front up.
template <int D>
Shape<D> deck() {
    if constexpr (D == 2)
        return sheet<D>({{9, 0}, {0.1f, 0}, {-9, 0}});
    else
        return sheet<D>({{-9, 0}, {0.1f, 0}, {9, 0}}, 9);
}

TEST_2D_3D(OneSided, IsHiddenFromBehindInQueries) {
    for (const bool by_filter : {false, true})
        for (const Vec<D> scale : {vec<D>(1, 1, 1), vec<D>(-1, 1, 1), vec<D>(2, -1, 1)}) {
            Stage<D> stage;
            stage.add({.shape = (by_filter ? deck<D>() : deck<D>().one_sided()).scaled(scale)});
            const Filter filter{.skip_back_faces = by_filter};
            for (const float side : {-1.0f, 1.0f}) {
                const bool is_seen = side == scale.y;
                const Vec<D> from = vec<D>(0.3f, side), way = vec<D>(0, -2 * side);
                EXPECT_EQ(static_cast<bool>(stage.raycast({from, way}, filter)), is_seen);
                EXPECT_EQ(static_cast<bool>(stage.sweep({cube<D>(0.5f), from}, way, filter)), is_seen);
                EXPECT_EQ(stage.overlap({ball<D>(1.5f), from}, filter).size(), is_seen ? 1u : 0u);
                EXPECT_EQ(static_cast<bool>(stage.raycast({from, way})), is_seen || by_filter);
            }
        }
}

TEST_TURNING_AND_LOCKED(OneSided, LetsABodyUpAndThenHoldsIt) {
    for_trials(2 * shape_kinds, [](Conditions& given) {
        Stage<D> stage(10);
        stage.add({.shape = deck<D>().one_sided()});
        const Body body = stage.add({.shape = some_shape<D>(given.trial, 0.3f),
                                     .position = vec<D>(0, -1),
                                     .rotation = given.random.rotation<D>(),
                                     .motion = Motion::dynamic,
                                     .velocity = vec<D>(0, 9),
                                     .friction = given.friction,
                                     .rolling_resistance = 0.1f});
        stage.run(given.steps(0.8f), given.dt);
        EXPECT_EQ(stage.count(Event::impact), 0);
        EXPECT_NEAR(stage.position(body).y, 3, 0.3);
        stage.run(given.steps(2), given.dt);
        EXPECT_GT(stage.count(Event::impact), 0);
        EXPECT_GT(stage.position(body).y, 0);
    });
}

TEST_2D_3D(OneSided, LetsACharacterJumpUpOntoIt) {
    for (const Shape<D>& figure : figures<D>()) {
        Stage<D> stage(gravity);
        stage.add({.shape = deck<D>().one_sided()});
        const Body hero = add_character(stage, figure, vec<D>(0, -3));
        stage.set_velocity(hero, vec<D>(0, 9));
        stage.run(150);
        EXPECT_TRUE(stage.character(hero).grounded);
        EXPECT_NEAR(stage.position(hero).y, standing, 2 * skin);
    }
}

TEST(Holes, SwallowWhatSleptOnThemAndHoldWhatIsWider) {
    Stage<3> stage(gravity);
    const Body ground = stage.add({.shape = heightfield(13, std::vector<float>(13 * 13), {1, 1})});
    const Body pebble = add_prop(stage, sphere(0.3f), {2.5f, 0.31f, 2.5f});
    const Body lid = add_prop(stage, box(1.5f, 0.2f, 1.5f), {8.5f, 0.11f, 8.5f});
    const Body hero = add_character(stage, figures<3>()[0], {5.5f, skin, 5.5f});
    stage.run(90);
    ASSERT_TRUE(stage.is_asleep(pebble));
    for (const int cell : {2, 5, 8}) ASSERT_TRUE(stage.set_hole(ground, cell, cell, true));
    stage.run(90);
    EXPECT_LT(stage.position(pebble).y, -5);
    EXPECT_LT(stage.position(hero).y, -5);
    EXPECT_LT(size_of(stage.position(lid) - Vec3{8.5f, 0.1f, 8.5f}), skin);
}

TEST(Tapered, AConeOnItsSideRollsRoundItsTip) {
    Stage<3> stage(10);
    stage.add_floor();
    const float lean = std::atan(0.25f);
    const Quat lying = axis_angle({0, 0, 1}, std::acos(0.0f) + lean);
    const Vec3 tip{0, 1, 0}, start{0, ride_height, 0}, rate{4, 0, 0};
    const Body body = stage.add({.shape = cone(0.5f, 2),
                                 .position = start - rotate(lying, tip),
                                 .rotation = lying,
                                 .motion = Motion::dynamic,
                                 .angular_velocity = rate,
                                 .friction = 1});
    stage.set_velocity(body, cross(rate, mass_center_of(stage, body) - start));
    const double energy = stage.kinetic_energy(body);
    const Vec3 first_center = mass_center_of(stage, body);
    for (int step = 0; step < 200; ++step) {
        stage.run();
        ASSERT_LT(size_of(stage.position(body) + rotate(stage.rotation(body), tip) - start), 0.05) << step;
        ASSERT_LT(stage.kinetic_energy(body), 1.02 * energy) << step;
    }
    EXPECT_LT(mass_center_of(stage, body).x * first_center.x, 0) << "it has come round to the far side";
}

TEST(Tapered, BucketsStackAndSleep) {
    Stage<3> stage(10);
    stage.add_floor();
    std::vector<Body> stack(5);
    for (std::size_t i = 0; i < stack.size(); ++i)
        stack[i] = add_prop(stage, i == 4 ? cone(0.4f, 1) : tapered_cylinder(0.5f, 0.35f, 1),
                            {0.02f * static_cast<float>(i), 0.51f + 1.01f * static_cast<float>(i), 0});
    stage.run(180);
    EXPECT_TRUE(stage.is_asleep(stack.back()));
    EXPECT_LT(size_of(stage.position(stack.back()) - Vec3{0.08f, 4.5f, 0}), 0.03);
}

TEST_2D_3D(Tapered, ACapsuleComesToLieOnBothEnds) {
    Stage<D> stage(10);
    stage.add_floor();
    const Body body = stage.add({.shape = tapered_capsule(0.5f, 0.2f, 2.2f),
                                 .position = vec<D>(0, 2),
                                 .rotation = tilt<D>(1),
                                 .motion = Motion::dynamic});
    stage.run(400);
    EXPECT_TRUE(stage.is_asleep(body));
    EXPECT_NEAR((stage.position(body) + rotate(stage.rotation(body), vec<D>(0, -0.6f))).y, 0.5f, skin);
    EXPECT_NEAR((stage.position(body) + rotate(stage.rotation(body), vec<D>(0, 0.9f))).y, 0.2f, skin);
}

}  // namespace
}  // namespace graze::test
