// The loop that every engine runs a simulation in, and the drivers that use it.
#pragma once

#include "engine.hpp"

namespace bench {

// An engine's own name for how the item moves.
template <class Motion>
Motion by_motion(const workloads::Item& item, Motion fixed, Motion kinematic, Motion dynamic) {
    if (item.moved == workloads::Moved::never) return fixed;
    return item.moved == workloads::Moved::by_spin ? kinematic : dynamic;
}

// `World` is made from the trial, and has add(item), which returns a handle, step() and centre(handle). In 2D it also
// has steer(handle, velocity). Nothing in 3D is steered, or has a velocity, a spin or an offset to start with.
template <class World>
Run simulate(const Trial& trial) {
    auto* world = new World(trial);
    std::vector<decltype(world->add(trial.scene.items[0]))> bodies;
    bodies.reserve(trial.centres.size());
    for (const workloads::Item& item : trial.scene.items) {
        const auto body = world->add(item);
        if (item.moved == workloads::Moved::by_contacts) bodies.push_back(body);
    }
    if constexpr (requires { world->optimize(); }) world->optimize();
    return [world, bodies = std::move(bodies), trial, step = 0]() mutable {
        Points& centres = trial.centres;
        if constexpr (requires { &World::steer; }) {
            if (trial.scene.chase_speed > 0) {
                const GameTime steering;
                for (std::size_t i = 0; i < bodies.size(); ++i)
                    world->steer(bodies[i], chase(trial.scene, centres[i], step));
            }
        }
        ++step;
        world->step();
        const GameTime reading;
        for (std::size_t i = 0; i < bodies.size(); ++i) centres[i] = world->centre(bodies[i]);
        return Tally{};
    };
}

// What the manuals of Box2D and Box3D recommend.
inline constexpr int box_sub_steps = 4;

Run simulate_graze2d(const Trial& trial);
Run simulate_graze3d(const Trial& trial);
Run simulate_chipmunk(const Trial& trial);
Run simulate_bullet(const Trial& trial);
Run simulate_box2d(const Trial& trial);
Run simulate_box3d(const Trial& trial);
Run simulate_jolt(const Trial& trial);

}  // namespace bench
