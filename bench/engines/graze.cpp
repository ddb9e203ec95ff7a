// graze, through its public API alone.
#include "graze/graze.hpp"

#include <cstdlib>

#include "engine.hpp"

namespace bench {
namespace {

using workloads::Kind;

void stop_at_refusal(const char* message) {
    graze::print_error(message);
    std::_Exit(1);
}

template <int D>
graze::World<D>& new_world(int threads, graze::Vec<D> pull = {}) {
    return *new graze::World<D>({.gravity = pull, .threads = threads, .on_error = stop_at_refusal});
}

graze::Shape3 shape_of(const workloads::Shape& shape) {
    if (shape.kind == Kind::sphere) return graze::sphere(shape.radius);
    if (shape.kind == Kind::box) return graze::box(graze::Vec3(shape.half) * 2);
    return graze::capsule(shape.radius, 2 * (shape.half.y + shape.radius));
}

graze::Shape3 shape_of(const workloads::Level& level) {
    return graze::mesh(std::vector<graze::Vec3>(level.vertices.begin(), level.vertices.end()), level.triangles);
}

std::vector<graze::Body> add_bodies(graze::World3& world, const workloads::Scene3d& scene, std::size_t moving) {
    std::vector<graze::Body> movers;
    for (const workloads::Body& body : scene.bodies) {
        const bool moves = movers.size() < moving;
        const graze::Body added = world.add({.shape = shape_of(body.shape),
                                             .position = body.pose.position,
                                             .rotation = body.pose.rotation,
                                             .motion = moves ? graze::Motion::kinematic : graze::Motion::fixed});
        if (moves) movers.push_back(added);
    }
    return movers;
}

// Kinematic bodies are only detected, never pushed apart.
template <int D>
Tally step_and_count(graze::World<D>& world, std::vector<graze::BodyContact<D>>& contacts) {
    world.step(step_seconds);
    world.contacts(contacts);
    Tally tally;
    for (const auto& contact : contacts) tally.add_depth(-contact.distance);
    return tally;
}

Run circles(const workloads::Scene2d& scene, int threads) {
    auto& world = new_world<2>(threads);
    std::vector<graze::Body> movers;
    movers.reserve(scene.circles.size());
    for (const workloads::Circle& circle : scene.circles)
        movers.push_back(world.add(
            {.shape = graze::circle(circle.radius), .position = circle.position, .motion = graze::Motion::kinematic}));
    return [&, movers, positions = std::vector<graze::Vec2>(movers.size()),
            contacts = std::vector<graze::BodyContact<2>>()]() mutable {
        for (std::size_t i = 0; i < movers.size(); ++i) positions[i] = scene.circles[i].position;
        world.set_positions(movers, positions);
        return step_and_count(world, contacts);
    };
}

Run bodies(const workloads::Scene3d& scene, int threads) {
    auto& world = new_world<3>(threads);
    return [&, movers = add_bodies(world, scene, scene.moving), poses = std::vector<graze::Pose3>(scene.moving),
            contacts = std::vector<graze::BodyContact<3>>()]() mutable {
        for (std::size_t i = 0; i < movers.size(); ++i)
            poses[i] = {scene.bodies[i].pose.position, scene.bodies[i].pose.rotation};
        world.set_poses(movers, poses);
        return step_and_count(world, contacts);
    };
}

Run mesh_rays(const workloads::Level& level, const Rays& rays) {
    return for_each(rays, [mesh = graze::Placed3{shape_of(level)}](const workloads::Ray& ray, Tally& tally) {
        if (const auto hit = graze::raycast({ray.origin, ray.direction, ray.length}, mesh))
            tally.add_hit(hit->distance);
    });
}

Run world_rays(const workloads::Scene3d& scene, const Rays& rays) {
    auto& world = new_world<3>(1);
    add_bodies(world, scene, 0);
    world.step(0);  // builds the tree, which the first ray would otherwise pay for
    return for_each(rays, [&world](const workloads::Ray& ray, Tally& tally) {
        if (const auto hit = world.raycast({ray.origin, ray.direction, ray.length})) tally.add_hit(hit->distance);
    });
}

Run pairs(const workloads::PairSet& set) {
    auto& placed = *new std::vector<graze::Placed3>;
    for (const workloads::Shape& shape : set.shapes) placed.push_back({shape_of(shape)});
    for (const workloads::Hull& hull : set.hulls)
        placed.push_back({graze::convex(std::vector<graze::Vec3>(hull.begin(), hull.end()))});
    return for_each(set.pairs, [&placed](const workloads::Pair& pair, Tally& tally) {
        graze::Placed3 &a = placed[pair.a], &b = placed[pair.b];
        a.position = pair.pose_a.position, a.rotation = pair.pose_a.rotation;
        b.position = pair.pose_b.position, b.rotation = pair.pose_b.rotation;
        tally.add_depth(-graze::contact(a, b, 0)->distance);
    });
}

Run sweeps(const workloads::Level& level, const Rays& moves) {
    return for_each(moves, [mesh = graze::Placed3{shape_of(level)}, person = shape_of(workloads::person)](
                               const workloads::Ray& move, Tally& tally) {
        if (const auto hit = graze::sweep({person, move.origin}, graze::Vec3(move.direction) * move.length, mesh))
            tally.add_hit(hit->fraction * move.length);
    });
}

Run crowd(const workloads::Level& level, const workloads::Crowd& people, Points& centres) {
    auto& world = new_world<3>(1, {0, -gravity, 0});
    world.add({.shape = shape_of(level)});
    const graze::Layer layer = world.layer("people");
    world.ignore(layer, layer);
    std::vector<graze::Body> walkers;
    walkers.reserve(people.walkers.size());
    for (const workloads::Walker& walker : people.walkers)
        walkers.push_back(
            world.add({.shape = shape_of(workloads::person),
                       .position = walker.start,
                       .motion = graze::Motion::character,
                       .walk = walker.velocity,
                       .layer = layer,
                       .character = {.step_height = step_height, .max_slope_degrees = max_slope_degrees}}));
    return [&, walkers] {
        world.step(step_seconds);
        for (std::size_t i = 0; i < walkers.size(); ++i) centres[i] = world.position(walkers[i]);
        return Tally{};
    };
}

}  // namespace

std::vector<Engine> graze_engines() {
    return {{"graze", "public API", 0, circles, bodies, mesh_rays, world_rays, pairs, sweeps, crowd}};
}

}  // namespace bench
