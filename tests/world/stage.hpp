// A world for tests, written once for 2D and 3D. Every step checks what must hold of any event stream,
// and validates the world.
#pragma once

#include <gtest/gtest.h>

#include <set>
#include <tuple>

#include "graze/graze.hpp"
#include "support/random.hpp"
#include "support/validate.hpp"

// Runs the body as a test in each dimension, with D in scope.
#define TEST_2D_3D(suite, name) \
    template <int D>            \
    void suite##_##name();      \
    TEST(suite, name##In2D) {   \
        suite##_##name<2>();    \
    }                           \
    TEST(suite, name##In3D) {   \
        suite##_##name<3>();    \
    }                           \
    template <int D>            \
    void suite##_##name()

// The same four times: also with the rotation of every body locked, which `locked` then tells.
#define TEST_TURNING_AND_LOCKED(suite, name)   \
    template <int D>                           \
    void suite##_##name##_either(bool locked); \
    TEST_2D_3D(suite, name) {                  \
        suite##_##name##_either<D>(false);     \
    }                                          \
    TEST_2D_3D(suite, name##Locked) {          \
        const Locking locking;                 \
        suite##_##name##_either<D>(true);      \
    }                                          \
    template <int D>                           \
    void suite##_##name##_either([[maybe_unused]] bool locked)

namespace graze::test {

inline bool all_are_locked = false;

// While it lives, the bodies of new stages cannot turn.
struct Locking {
    Locking() { all_are_locked = true; }
    ~Locking() { all_are_locked = false; }
    Locking(const Locking&) = delete;
    Locking& operator=(const Locking&) = delete;
};

inline constexpr float tick = 1.0f / 60, skin = 0.01f;

template <int D>
Vec<D> vec(float x, float y = 0, float z = 0) {
    if constexpr (D == 2)
        return {x, y};
    else
        return {x, y, z};
}

template <int D>
double size_of(Vec<D> v) {
    return length(detail::widen(v));
}

template <int D>
Shape<D> ball(float radius) {
    if constexpr (D == 2)
        return circle(radius);
    else
        return sphere(radius);
}

template <int D>
Shape<D> block(float x, float y, float z = 4) {
    return box(vec<D>(x, y, z));
}

template <int D>
Shape<D> cube(float side) {
    return block<D>(side, side, side);
}

// In the xy plane.
template <int D>
Turn<D> spin(float rate) {
    if constexpr (D == 2)
        return rate;
    else
        return {0, 0, rate};
}

template <int D>
Rotation<D> tilt(float radians) {
    if constexpr (D == 2)
        return radians;
    else
        return axis_angle({0, 0, 1}, radians);
}

// A surface of no thickness through these points of the xy plane; in 3D it reaches `depth` to either side.
template <int D>
Shape<D> sheet(const std::vector<Vec2>& points, float depth = 4) {
    if constexpr (D == 2) {
        return chain(points);
    } else {
        std::vector<Vec3> vertices;
        std::vector<Triangle> triangles;
        for (const Vec2 point : points)
            vertices.insert(vertices.end(), {{point.x, point.y, -depth}, {point.x, point.y, depth}});
        for (std::uint32_t i = 0; i + 2 < vertices.size(); i += 2)
            triangles.insert(triangles.end(), {{i, i + 1, i + 2}, {i + 1, i + 3, i + 2}});
        return mesh(vertices, triangles);
    }
}

// A closed, centred cube with walls of no thickness.
template <int D>
Shape<D> room(float half, bool solid = false) {
    if constexpr (D == 2) {
        const std::vector<Vec2> corners{{-half, -half}, {half, -half}, {half, half}, {-half, half}};
        return solid ? polygon(corners) : chain(corners, {.loop = true});
    } else {
        std::vector<Vec3> corners(8);
        for (int i = 0; i < 8; ++i) corners[i] = {i & 4 ? half : -half, i & 2 ? half : -half, i & 1 ? half : -half};
        return mesh(corners,
                    {{0, 1, 3},
                     {0, 3, 2},
                     {4, 7, 5},
                     {4, 6, 7},
                     {0, 5, 1},
                     {0, 4, 5},
                     {2, 3, 7},
                     {2, 7, 6},
                     {0, 2, 6},
                     {0, 6, 4},
                     {1, 7, 3},
                     {1, 5, 7}},
                    {.solid = solid});
    }
}

inline constexpr int shape_kinds = 9, first_tapered_kind = 7;

// One of each sort, within `size` of its origin and around it.
template <int D>
Shape<D> some_shape(int kind, float size) {
    switch (kind % shape_kinds) {
        case 0: return ball<D>(size);
        case 1: return block<D>(size, size / 2, size);
        case 2: return capsule(size / 2, 2 * size);
        case 3:
            return convex(std::vector{vec<D>(size, 0), vec<D>(-size / 2, size / 2),
                                      vec<D>(-size / 2, -size / 2, size / 2), vec<D>(-size / 2, -size / 3, -size / 2)});
        case 4: return compound(std::vector<Placed<D>>{{cube<D>(size / 2)}, {ball<D>(size / 3), vec<D>(size / 2)}});
        case 5: return room<D>(size / 2);
        case 7: return tapered_capsule(size / 2, size / 4, 2 * size);
        case 8:
            if constexpr (D == 2)
                return tapered_capsule(size / 2, 0, size);
            else
                return cone(size * 0.7f, size);
        default:
            if constexpr (D == 2)
                return polygon({{-size / 2, -size / 2},
                                {size / 2, -size / 2},
                                {size / 2, size / 2},
                                {0, size / 4},
                                {-size / 2, size / 2}});
            else
                return cylinder(size / 2, size);
    }
}

template <int D>
struct Stage : World<D> {
    explicit Stage(float gravity = 0, WorldDef<D> def = {}) : World<D>(with(gravity, def)) {}

    static WorldDef<D> with(float gravity, WorldDef<D> def) {
        def.gravity = vec<D>(0, -gravity);
        def.on_error = [](const char* message) { ADD_FAILURE() << message; };
        return def;
    }

    Body add(BodyDef<D> def) {
        def.lock_rotation = def.lock_rotation || locks_rotation;
        return World<D>::add(def);
    }
    // Kinetic, from the public numbers alone. In 3D it holds for shapes whose own axes are those of their inertia.
    double kinetic_energy(Body body) const {
        const double linear = this->mass(body) * std::pow(size_of(this->velocity(body)), 2) / 2;
        if constexpr (D == 2) {
            return linear + this->inertia(body) * std::pow(this->angular_velocity(body), 2) / 2;
        } else {
            const Quat q = this->rotation(body);
            const Vec3 own = rotate(Quat{-q.x, -q.y, -q.z, q.w}, this->angular_velocity(body));
            double sum = linear;
            for (int axis = 0; axis < 3; ++axis) sum += this->inertia(body)[axis] * std::pow(own[axis], 2) / 2;
            return sum;
        }
    }
    double distance(Body a, Body b) const { return contact(this->placed(a), this->placed(b))->distance; }
    Body add_floor() { return this->add({.shape = block<D>(400, 1, 400), .position = vec<D>(0, -0.5f)}); }
    Body add_dynamic(const Shape<D>& shape, Vec<D> position, Vec<D> velocity = {}, float mass = 1) {
        return this->add({.shape = shape,
                          .position = position,
                          .motion = Motion::dynamic,
                          .velocity = velocity,
                          .mass = mass,
                          .friction = 0});
    }
    Layer add_ghost_layer() {
        const Layer ghosts = this->layer("ghosts");
        this->ignore(ghosts, ghosts);
        return ghosts;
    }

    void run(int steps = 1, float dt = tick) {
        for (int i = 0; i < steps; ++i) {
            float time = 0;
            for (const WorldEvent<D>& event : this->step(dt)) {
                ASSERT_TRUE(event.fraction >= time && event.fraction <= 1) << "out of order: " << event.fraction;
                time = event.fraction;
                const bool trigger = event.kind == Event::trigger_enter || event.kind == Event::trigger_exit;
                if (event.kind == Event::trigger_enter || event.kind == Event::collision_enter) {
                    ASSERT_TRUE(open.emplace(trigger, event.a, event.b).second) << "a second enter";
                } else if (event.kind == Event::trigger_exit || event.kind == Event::collision_exit) {
                    ASSERT_EQ(open.erase({trigger, event.a, event.b}), 1u) << "an exit with no enter";
                }
                events.push_back(event);
            }
            validate<D>(*this);
        }
    }

    int count(Event kind, Body body = {}) const {
        int total = 0;
        for (const WorldEvent<D>& event : events) total += event.kind == kind && (!body || event.involves(body));
        return total;
    }

    bool locks_rotation = all_are_locked;  // of every body that is added
    std::vector<WorldEvent<D>> events;
    std::set<std::tuple<bool, Body, Body>> open;  // whether a trigger, a, b
};

}  // namespace graze::test
