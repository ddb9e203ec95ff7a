// Rooms, and measures of a whole stage, for the tests of rigid bodies.
#pragma once

#include <algorithm>

#include "stage.hpp"

namespace graze::test {

inline constexpr float ride_height = 0.002f;

// The walls round a centred space of these full extents.
template <int D>
std::vector<Placed<D>> walls_round(Vec<D> size, float thickness = 1) {
    std::vector<Placed<D>> walls;
    for (int axis = 0; axis < D; ++axis)
        for (const float side : {-0.5f, 0.5f}) {
            Vec<D> extents = size + vec<D>(2, 2, 2) * thickness, place;
            extents[axis] = thickness;
            place[axis] = side * (size[axis] + thickness);
            walls.push_back({box(extents), place});
        }
    return walls;
}

// A closed room with the middle of its floor at the origin.
template <int D>
void add_hall(Stage<D>& stage, Vec<D> size) {
    for (const Placed<D>& wall : walls_round(size))
        stage.add({.shape = wall.shape, .position = wall.position + vec<D>(0, size.y / 2)});
}

// A dynamic body that stands on y = 0.
template <int D>
BodyDef<D> grounded_prop(const Shape<D>& shape, float x = 0, float z = 0) {
    return {.shape = shape, .position = vec<D>(x, ride_height - shape.bounds().min.y, z), .motion = Motion::dynamic};
}

// The inertia of a ball over m r^2.
template <int D>
inline constexpr float ball_inertia = D == 2 ? 0.5f : 0.4f;

template <int D>
float inertia_in_plane(const Stage<D>& stage, Body body) {
    if constexpr (D == 2)
        return stage.inertia(body);
    else
        return stage.inertia(body).z;
}

template <int D>
Turn<D> even_inertia(float moment) {
    if constexpr (D == 2)
        return moment;
    else
        return {moment, moment, moment};
}

template <int D>
BodyDef<D> rolling_ball(float radius, float speed, float x = 0, float z = 0) {
    BodyDef<D> def = grounded_prop(ball<D>(radius), x, z);
    def.velocity = vec<D>(speed);
    def.angular_velocity = spin<D>(-speed / radius);
    return def;
}

// In the xy plane.
template <int D>
float spin_of(const Stage<D>& stage, Body body) {
    if constexpr (D == 2)
        return stage.angular_velocity(body);
    else
        return stage.angular_velocity(body).z;
}

template <int D>
Vec<D> in_frame_of(const Stage<D>& stage, Body body, Vec<D> point) {
    const Rotation<D> turn = stage.rotation(body);
    if constexpr (D == 2)
        return rotate(-turn, point - stage.position(body));
    else
        return rotate(Quat{-turn.x, -turn.y, -turn.z, turn.w}, point - stage.position(body));
}

template <int D>
Vec<D> mass_center_of(const Stage<D>& stage, Body body) {
    return stage.position(body) + rotate(stage.rotation(body), stage.center_of_mass(body));
}

template <int D>
double top_speed_of(const Stage<D>& stage, const std::vector<Body>& bodies) {
    double top = 0;
    for (const Body body : bodies) top = std::max(top, size_of(stage.velocity(body)));
    return top;
}

template <int D>
float worst_overlap_in(const Stage<D>& stage) {
    float depth = 0;
    for (const BodyContact<D>& touch : stage.contacts()) depth = std::max(depth, -touch.distance);
    return depth;
}

}  // namespace graze::test
