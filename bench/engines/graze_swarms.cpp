// graze in the swarms, whose bodies are only detected.
#include "engines/graze_common.hpp"

namespace bench {
namespace {

// Kinematic bodies are only detected, never pushed apart.
template <int D>
Tally step_and_count(graze::World<D>& world, std::vector<graze::BodyContact<D>>& contacts) {
    world.step(step_seconds);
    world.contacts(contacts);
    const GameTime counting;
    Tally tally;
    for (const auto& contact : contacts) tally.add_depth(-contact.distance);
    return tally;
}

std::vector<graze::Body> add_circles(graze::World2& world, const workloads::Scene2d& scene) {
    std::vector<graze::Body> movers;
    movers.reserve(scene.circles.size());
    for (const workloads::Circle& circle : scene.circles)
        movers.push_back(world.add(
            {.shape = graze::circle(circle.radius), .position = circle.position, .motion = graze::Motion::kinematic}));
    return movers;
}

Run circles(const workloads::Scene2d& scene, Threads threads) {
    auto& world = new_world<2>(threads);
    return [&, movers = add_circles(world, scene), positions = std::vector<graze::Vec2>(scene.circles.size()),
            contacts = std::vector<graze::BodyContact<2>>()]() mutable {
        {
            const GameTime listing;
            for (std::size_t i = 0; i < movers.size(); ++i) positions[i] = scene.circles[i].position;
        }
        world.set_positions(movers, positions);
        return step_and_count(world, contacts);
    };
}

Run replacing_bodies(const workloads::Scene3d& scene, const std::vector<std::uint32_t>& replaced, Threads threads) {
    auto& world = new_world<3>(threads);
    return [&, movers = add_bodies(world, scene, scene.moving), poses = std::vector<graze::Pose3>(scene.moving),
            contacts = std::vector<graze::BodyContact<3>>()]() mutable {
        for (const std::uint32_t i : replaced) {
            world.remove(movers[i]);
            movers[i] = add_body(world, scene.bodies[i], graze::Motion::kinematic);
        }
        {
            const GameTime listing;
            for (std::size_t i = 0; i < movers.size(); ++i)
                poses[i] = {scene.bodies[i].pose.position, scene.bodies[i].pose.rotation};
        }
        world.set_poses(movers, poses);
        return step_and_count(world, contacts);
    };
}

Run bodies(const workloads::Scene3d& scene, Threads threads) {
    static const std::vector<std::uint32_t> none;
    return replacing_bodies(scene, none, threads);
}

Run churn(const workloads::Churn& scene, Threads threads) {
    return replacing_bodies(scene, scene.replaced, threads);
}

// The game looks at every item, and gives a new velocity to those that have bounced.
template <int D, class Item>
Run swept(graze::World<D>& world, std::vector<graze::Body> movers, const std::vector<Item>& items) {
    return [&, movers = std::move(movers), moves = std::vector<graze::Vec<D>>(items.size()),
            contacts = std::vector<graze::BodyContact<D>>()]() mutable {
        {
            const GameTime steering;
            for (std::size_t i = 0; i < movers.size(); ++i)
                if (const graze::Vec<D> move = items[i].move; std::exchange(moves[i], move) != move)
                    world.set_velocity(movers[i], move / step_seconds);
        }
        return step_and_count(world, contacts);
    };
}

Run swept_circles(const workloads::Scene2d& scene, Threads threads) {
    auto& world = new_world<2>(threads);
    return swept(world, add_circles(world, scene), scene.circles);
}

Run swept_bodies(const workloads::Scene3d& scene, Threads threads) {
    auto& world = new_world<3>(threads);
    const std::vector<graze::Body> movers = add_bodies(world, scene, scene.moving);
    for (std::size_t i = 0; i < movers.size(); ++i)
        world.set_angular_velocity(movers[i], graze::Vec3(scene.bodies[i].turn) / step_seconds);
    return swept(world, movers, scene.bodies);
}

}  // namespace

void drive_swarms(Engine& engine, bool plainly) {
    engine.swept_circles = plainly ? circles : swept_circles;
    engine.swept_bodies = plainly ? bodies : swept_bodies;
    if (!plainly) engine.circles = circles, engine.bodies = bodies, engine.churn = churn;
}

}  // namespace bench
