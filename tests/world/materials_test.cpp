// The friction and the bounce of materials.
#include "props.hpp"

namespace graze::test {
namespace {

// One shape: ice where x is negative, and rubber beyond.
template <int D>
void add_ice_and_rubber(Stage<D>& stage) {
    stage.set_material(1, {.friction = 0.0f});
    stage.set_material(2, {.friction = 0.5f, .bounce = 0.8f});
    if constexpr (D == 2)
        stage.add({.shape = chain({{-20, 0}, {0, 0}, {20, 0}}, {.materials = {1, 2}}), .friction = 9});
    else
        stage.add({.shape = mesh({{-20, 0, -4}, {-20, 0, 4}, {0, 0, -4}, {0, 0, 4}, {20, 0, -4}, {20, 0, 4}},
                                 {{0, 1, 2}, {1, 3, 2}, {2, 3, 4}, {3, 5, 4}}, {.materials = {1, 1, 2, 2}}),
                   .friction = 9});
}

TEST_TURNING_AND_LOCKED(Materials, ACrateGlidesOverIceAndStopsOnRubber) {
    Stage<D> stage(10);
    add_ice_and_rubber(stage);
    const Body crate = stage.add(grounded_prop(block<D>(0.4f, 0.1f, 0.4f), -6));
    stage.set_velocity(crate, vec<D>(5));
    stage.run(60);
    EXPECT_NEAR(stage.velocity(crate).x, 5, 1e-3);
    stage.run(120);
    EXPECT_NEAR(stage.position(crate).x, 2.5, 0.3);
}

TEST_TURNING_AND_LOCKED(Materials, ABallBouncesOnRubberAndNotOnIce) {
    Stage<D> stage;
    add_ice_and_rubber(stage);
    const Body cold = stage.add_dynamic(ball<D>(0.2f), vec<D>(-0.3f, 1), vec<D>(0, -5));
    const Body lively = stage.add_dynamic(ball<D>(0.2f), vec<D>(0.3f, 1), vec<D>(0, -5));
    stage.run(30);
    EXPECT_NEAR(stage.velocity(cold).y, 0, 0.01);
    EXPECT_NEAR(stage.velocity(lively).y, 4, 0.01);
}

TEST_TURNING_AND_LOCKED(Materials, EachRuleCombinesFrictionAndBounce) {
    const std::pair<Combine, float> rules[] = {{Combine::geometric_mean, 0.4f},
                                               {Combine::mean, 0.5f},
                                               {Combine::least, 0.2f},
                                               {Combine::greatest, 0.8f},
                                               {Combine::product, 0.16f}};
    for (const auto& [rule, value] : rules) {
        Stage<D> rough(10, {.friction_rule = rule});
        rough.set_friction(rough.add_floor(), 0.8f);
        const Body crate = rough.add(grounded_prop(block<D>(1, 0.2f, 1)));
        rough.set_friction(crate, 0.2f);
        rough.set_velocity(crate, vec<D>(10));
        rough.run(60);
        EXPECT_NEAR(rough.velocity(crate).x, 10 - 10 * value, 0.05);

        Stage<D> springy(0, {.bounce_rule = rule});
        springy.set_bounce(springy.add_floor(), 0.8f);
        const Body body = springy.add({.shape = cube<D>(1),
                                       .position = vec<D>(0, 1),
                                       .motion = Motion::dynamic,
                                       .velocity = vec<D>(0, -10),
                                       .bounce = 0.2f});
        springy.run(10);
        EXPECT_NEAR(springy.velocity(body).y, 10 * value, 0.01);
        EXPECT_NEAR(spin_of(springy, body), 0, 0.01);
    }
}

}  // namespace
}  // namespace graze::test
