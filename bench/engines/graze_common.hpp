// What graze's drivers share.
#pragma once

#include <cstdlib>

#include "engine.hpp"
#include "graze/graze.hpp"

namespace bench {

inline void stop_at_refusal(const char* message) {
    graze::print_error(message);
    std::_Exit(1);
}

template <int D>
graze::World<D>& new_world(Threads threads, graze::Vec<D> pull = {}) {
    graze::WorldDef<D> def{.gravity = pull, .threads = threads.count, .on_error = stop_at_refusal};
    if (threads.job_seconds != nullptr)
        def.run_jobs = [seconds = threads.job_seconds](int count, const graze::Job& job) {
            const double start = seconds_now();
            for (int i = 0; i < count; ++i) job(i);
            *seconds += seconds_now() - start;
        };
    return *new graze::World<D>(def);
}

template <int D>
graze::Vec<D> in_dimension(workloads::Vec3 v) {
    if constexpr (D == 2)
        return {v.x, v.y};
    else
        return v;
}

template <int D>
graze::Shape<D> shape_of(const workloads::Shape& shape) {
    if (shape.kind == workloads::Kind::box) return graze::box(in_dimension<D>(shape.half) * 2);
    if (shape.kind == workloads::Kind::capsule) return graze::capsule(shape.radius, 2 * (shape.half.y + shape.radius));
    if constexpr (D == 2)
        return graze::circle(shape.radius);
    else
        return graze::sphere(shape.radius);
}

inline graze::BodyDef<3> def_of(const workloads::Body& body, graze::Motion motion) {
    return {.shape = shape_of<3>(body.shape),
            .position = body.pose.position,
            .rotation = body.pose.rotation,
            .motion = motion};
}

inline graze::Body add_body(graze::World3& world, const workloads::Body& body, graze::Motion motion) {
    return world.add(def_of(body, motion));
}

inline std::vector<graze::Body> add_bodies(graze::World3& world, const workloads::Scene3d& scene, std::size_t moving) {
    std::vector<graze::Body> movers(moving);
    for (std::size_t i = 0; i < moving; ++i) movers[i] = add_body(world, scene.bodies[i], graze::Motion::kinematic);
    for (std::size_t i = moving; i < scene.bodies.size(); ++i) add_body(world, scene.bodies[i], graze::Motion::fixed);
    return movers;
}

// The plain way is a teleport in place of a velocity, and a loop in place of a batch.
void drive_swarms(Engine& engine, bool plainly);
void drive_batches(Engine& engine, bool plainly);

}  // namespace bench
