// Inputs for what real games do and the workloads of workloads.hpp do not. That file's rules hold here too.
#pragma once

#include "workloads.hpp"

namespace workloads {

// mixed_sizes: a swarm3d whose bodies range from 6 mm to 60 m. Each tenfold size is ten times as rare.
inline Scene3d mixed_sizes(std::size_t count = 50'000) {
    Scene3d scene = swarm3d(count);
    detail::Random random{10};
    for (Body& body : scene.bodies) {
        const auto factor = float(0.005 / random.real(1e-4, 1) * std::min(1.0, scene.side / 112.0));
        body.shape.half = {body.shape.half.x * factor, body.shape.half.y * factor, body.shape.half.z * factor};
        body.shape.radius *= factor;
    }
    return scene;
}

// clusters: swarms of 1,000 bodies, twice as dense as swarm3d, scattered over a cube of 5 km.
inline Scene3d clusters(std::size_t count = 50'000) {
    Scene3d scene = swarm3d(count);
    detail::Random random{11};
    scene.side = 5'000;
    Vec3 corner{};
    for (std::size_t i = 0; i < count; ++i) {
        if (i % 1'000 == 0) corner = random.point(50, scene.side - 50);
        const Vec3 offset = random.point(0, 24);
        scene.bodies[i].pose.position = {corner.x + offset.x, corner.y + offset.y, corner.z + offset.z};
    }
    return scene;
}

// small_world: a swarm3d of 100 bodies, which shows what a step costs before it does anything.
inline Scene3d small_world(int steps = 10'000) {
    Scene3d scene = swarm3d(100);
    scene.steps = steps;
    return scene;
}

// churn: a swarm3d in which every step removes 5% of the bodies, and adds as many elsewhere.
struct Churn : Scene3d {
    std::vector<std::uint32_t> replaced{};  // by the last advance
    detail::Random random{12};
};

inline void advance(Churn& scene) {
    advance(static_cast<Scene3d&>(scene));
    scene.replaced.clear();
    for (std::uint32_t i = 0; i < scene.bodies.size(); ++i) {
        if (scene.random.index(20) != 0) continue;
        scene.replaced.push_back(i);
        scene.bodies[i].pose.position = scene.random.point(0, scene.side);
    }
}

// pile: spheres, boxes and capsules of 1 kg fall ten deep into a bin, under gravity, with friction 0.5 and no bounce.
//    They never turn, and may sleep. Timed, per step: the whole simulation.
//    Check: no centre ends outside the bin, and (roughly, as solvers differ) the heights, summed.
struct Pile {
    std::vector<Body> bodies;
    std::array<Body, 5> bin;  // a floor at height 0, and four walls
    float side;
    int warmup = 0, steps = 180;
};

inline Pile pile(std::size_t count = 20'000) {
    constexpr double spacing = 1.25;
    detail::Random random{13};
    const auto row = std::size_t(std::ceil(std::sqrt(double(count) / 10)));
    Pile out{std::vector<Body>(count), {}, float((double(row) + 0.5) * spacing)};
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 shift = random.point(0.4, 0.6), half = random.point(0.35, 0.5);
        const Shape shapes[] = {
            {Kind::sphere, {}, half.x}, {Kind::box, half, 0}, {Kind::capsule, {0, half.y - 0.3f, 0}, 0.3f}};
        const std::size_t x = i % row, z = i / row % row, y = i / (row * row);
        const double stagger = y % 2 == 0 ? 0 : 0.5;
        const Vec3 position = detail::scaled(
            {double(x) + shift.x + stagger, double(y) + shift.y, double(z) + shift.z + stagger}, spacing);
        out.bodies[i] = {shapes[random.index(3)], {position, {0, 0, 0, 1}}, {}, {}};
    }
    const float middle = out.side / 2;
    const auto slab = [](Vec3 centre, Vec3 half) { return Body{{Kind::box, half, 0}, {centre, {0, 0, 0, 1}}, {}, {}}; };
    out.bin = {slab({middle, -1, middle}, {middle + 2, 1, middle + 2}), slab({-1, 10, middle}, {1, 10, middle + 2}),
               slab({out.side + 1, 10, middle}, {1, 10, middle + 2}), slab({middle, 10, -1}, {middle + 2, 10, 1}),
               slab({middle, 10, out.side + 1}, {middle + 2, 10, 1})};
    return out;
}

// bullets: balls of 1 cm radius fly through the level at 1000 m/s, blind to one another, and ricochet at half their
//    speed. Each is fired anew every ten steps. Timed, per step: the firing and the whole simulation.
//    Check: no bullet ends under the ground.
struct Bullets {
    static constexpr float radius = 0.01f, speed = 1'000, bounce = 0.5f;
    static constexpr std::size_t lifetime = 10;

    std::vector<Ray> shots;  // one for each bullet
    std::size_t turn = 0;    // the bullets whose number leaves this remainder by `lifetime` are fired now
    int warmup = 10, steps = 30;
};

inline Bullets bullets(const Level& level, std::size_t count = 10'000) {
    detail::Random random{14};
    Bullets out{std::vector<Ray>(count)};
    for (Ray& shot : out.shots) {
        const auto heading = random.direction<2>();
        const double rise = random.real(-0.15, 0.05), flat = std::sqrt(1 - rise * rise);
        shot = {level.outdoors(random, 1, 2), detail::vec(heading[0] * flat, rise, heading[1] * flat), 0};
    }
    return out;
}

inline void advance(Bullets& scene) {
    scene.turn = (scene.turn + 1) % Bullets::lifetime;
}

}  // namespace workloads
