// Characters and movers for tests.
#pragma once

#include "world/stage.hpp"

namespace graze::test {

inline constexpr float gravity = 9.81f, standing = 0.9f;

// A capsule, a box, in 3D a cylinder, and a capsule with narrow shoulders.
template <int D>
std::vector<Shape<D>> figures(float height = 1.8f) {
    std::vector<Shape<D>> all{capsule(0.4f, height), block<D>(0.8f, height, 0.8f)};
    if constexpr (D == 3) all.push_back(cylinder(0.4f, height));
    all.push_back(tapered_capsule(0.4f, 0.3f, height));
    return all;
}

template <int D>
Body add_character(Stage<D>& stage, const Shape<D>& figure, Vec<D> feet = {}, Vec<D> walk = {}, float mass = 1) {
    return stage.add({.shape = figure,
                      .position = feet + vec<D>(0, standing),
                      .motion = Motion::character,
                      .walk = walk,
                      .mass = mass});
}

template <int D>
Body add_kinematic(Stage<D>& stage, const Shape<D>& shape, Vec<D> position, Vec<D> velocity) {
    return stage.add({.shape = shape, .position = position, .motion = Motion::kinematic, .velocity = velocity});
}

template <int D>
Body add_prop(Stage<D>& stage, const Shape<D>& shape, Vec<D> position, float mass = 1, Vec<D> velocity = {}) {
    return stage.add(
        {.shape = shape, .position = position, .motion = Motion::dynamic, .velocity = velocity, .mass = mass});
}

// Steps once, as a game that drives these characters by hand does.
template <int D>
void drive(Stage<D>& stage, std::initializer_list<Body> characters, Vec<D> walk = {}) {
    for (const Body character : characters) ASSERT_TRUE(stage.move(character, walk, tick));
    stage.run();
}

}  // namespace graze::test
