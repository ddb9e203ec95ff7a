// graze, through its public API alone.
#include "engines/graze_common.hpp"
#include "engines/simulation.hpp"

namespace bench {
namespace {

graze::Shape3 mesh_of(const workloads::Level& level) {
    return graze::mesh(std::vector<graze::Vec3>(level.vertices.begin(), level.vertices.end()), level.triangles);
}

Tally step_and_locate(graze::World3& world, const std::vector<graze::Body>& bodies, Points& centres) {
    world.step(step_seconds);
    const GameTime reading;
    for (std::size_t i = 0; i < bodies.size(); ++i) centres[i] = world.position(bodies[i]);
    return {};
}

Run mesh_rays(const workloads::Level& level, const Rays& rays) {
    return for_each(rays, [mesh = graze::Placed3{mesh_of(level)}](const workloads::Ray& ray, Tally& tally) {
        if (const auto hit = graze::raycast({ray.origin, ray.direction, ray.length}, mesh))
            tally.add_hit(hit->distance);
    });
}

Run world_rays(const workloads::Scene3d& scene, const Rays& rays) {
    auto& world = new_world<3>({});
    add_bodies(world, scene, 0);
    world.step(0);  // builds the tree, which the first ray would otherwise pay for
    return for_each(rays, [&world](const workloads::Ray& ray, Tally& tally) {
        if (const auto hit = world.raycast({ray.origin, ray.direction, ray.length})) tally.add_hit(hit->distance);
    });
}

template <bool WithManifold>
Run pairs(const workloads::PairSet& set) {
    auto& placed = *new std::vector<graze::Placed3>;
    for (const workloads::Shape& shape : set.shapes) placed.push_back({shape_of<3>(shape)});
    for (const workloads::Hull& hull : set.hulls)
        placed.push_back({graze::convex(std::vector<graze::Vec3>(hull.begin(), hull.end()))});
    return for_each(set.pairs, [&placed](const workloads::Pair& pair, Tally& tally) {
        graze::Placed3 &a = placed[pair.a], &b = placed[pair.b];
        a.position = pair.pose_a.position, a.rotation = pair.pose_a.rotation;
        b.position = pair.pose_b.position, b.rotation = pair.pose_b.rotation;
        if constexpr (!WithManifold)
            tally.add_depth(-graze::contact(a, b, 0)->distance);
        else if (const auto found = graze::manifold(a, b, 0))
            tally.add_depth(-found->points[0].distance);
    });
}

Run sweeps(const workloads::Level& level, const Rays& moves) {
    return for_each(moves, [mesh = graze::Placed3{mesh_of(level)}, person = shape_of<3>(workloads::person)](
                               const workloads::Ray& move, Tally& tally) {
        if (const auto hit = graze::sweep({person, move.origin}, graze::Vec3(move.direction) * move.length, mesh))
            tally.add_hit(hit->fraction * move.length);
    });
}

Run crowd(const workloads::Level& level, const workloads::Crowd& people, Points& centres, Threads threads) {
    auto& world = new_world<3>(threads, {0, -gravity, 0});
    world.add({.shape = mesh_of(level)});
    const graze::Layer layer = world.layer("people");
    world.ignore(layer, layer);
    std::vector<graze::Body> walkers;
    walkers.reserve(people.walkers.size());
    for (const workloads::Walker& walker : people.walkers)
        walkers.push_back(
            world.add({.shape = shape_of<3>(workloads::person),
                       .position = walker.start,
                       .motion = graze::Motion::character,
                       .walk = walker.velocity,
                       .layer = layer,
                       .character = {.step_height = step_height, .max_slope_degrees = max_slope_degrees}}));
    return [&, walkers] { return step_and_locate(world, walkers, centres); };
}

Run chase(Points& centres, bool meet, Threads threads) {
    auto& world = new_world<3>(threads, {0, -gravity, 0});
    const int abreast = static_cast<int>(std::ceil(std::sqrt(centres.size()))), columns = abreast + 9;
    const auto height = [](float x, float z) { return 0.3f * std::sin(x / 3) * std::cos(z / 4); };
    std::vector<float> heights;
    for (int z = 0; z < columns; ++z)
        for (int x = 0; x < columns; ++x) heights.push_back(height(static_cast<float>(x), static_cast<float>(z)));
    world.add({.shape = graze::heightfield(columns, heights, {1, 1})});
    const graze::Layer layer = world.layer("people");
    if (!meet) world.ignore(layer, layer);
    workloads::detail::Random random(1);
    std::vector<graze::Body> walkers(centres.size());
    for (std::size_t i = 0; i < walkers.size(); ++i) {
        const auto [row, column] = std::div(static_cast<int>(i), abreast);
        const auto x = static_cast<float>(column + random.real(4, 4.2)),
                   z = static_cast<float>(row + random.real(4, 4.2));
        walkers[i] = world.add({.shape = graze::capsule(0.4f, 1.8f),
                                .position = {x, height(x, z) + 0.92f, z},
                                .motion = graze::Motion::character,
                                .layer = layer});
    }
    return [&, walkers, middle = static_cast<float>(columns) / 2] {
        for (const GameTime steering; const graze::Body walker : walkers) {
            const graze::Vec3 at = world.position(walker), way{middle - at.x, 0, middle - at.z};
            world.set_walk(walker, way * (3 / std::max(graze::length(way), 0.05f)));
        }
        return step_and_locate(world, walkers, centres);
    };
}

Run pile(const workloads::Pile& scene, Points& centres, Threads threads) {
    auto& world = new_world<3>(threads, {0, -gravity, 0});
    for (const workloads::Body& wall : scene.bin) add_body(world, wall, graze::Motion::fixed);
    std::vector<graze::Body> bodies;
    bodies.reserve(scene.bodies.size());
    for (const workloads::Body& body : scene.bodies) {
        graze::BodyDef<3> def = def_of(body, graze::Motion::dynamic);
        def.lock_rotation = true;
        bodies.push_back(world.add(def));
    }
    return [&, bodies] { return step_and_locate(world, bodies, centres); };
}

Run bullets(const workloads::Level& level, const workloads::Bullets& scene, Points& centres, Threads threads) {
    using workloads::Bullets;
    auto& world = new_world<3>(threads);
    world.add({.shape = mesh_of(level)});
    const graze::Layer layer = world.layer("bullets");
    world.ignore(layer, layer);
    std::vector<graze::Body> bodies;
    bodies.reserve(scene.shots.size());
    for (const workloads::Ray& shot : scene.shots)
        bodies.push_back(world.add({.shape = graze::sphere(Bullets::radius),
                                    .position = shot.origin,
                                    .motion = graze::Motion::dynamic,
                                    .layer = layer,
                                    .bounce = Bullets::bounce}));
    return [&, bodies] {
        for (std::size_t i = scene.turn; i < bodies.size(); i += Bullets::lifetime) {
            world.set_position(bodies[i], scene.shots[i].origin);
            world.set_velocity(bodies[i], graze::Vec3(scene.shots[i].direction) * Bullets::speed);
        }
        return step_and_locate(world, bodies, centres);
    };
}

}  // namespace

std::vector<Engine> graze_engines() {
    Engine engine{.name = "graze",
                  .driven = "public API",
                  .mesh_rays = mesh_rays,
                  .world_rays = world_rays,
                  .pairs = pairs<false>,
                  .sweeps = sweeps,
                  .crowd = crowd,
                  .pile = pile,
                  .bullets = bullets,
                  .simulation2d = simulate_graze2d,
                  .simulation3d = simulate_graze3d,
                  .simulates_on_threads = true,
                  .chase = chase,
                  .manifolds = pairs<true>};
    drive_swarms(engine, false);
    drive_batches(engine, false);
    return {engine};
}

// Its shots meet the players at one tick and not at all of them, so a few more or fewer hit.
Engine baseline_engine() {
    Engine engine{"graze-plain", "graze's plain way", 0.1};
    drive_swarms(engine, true);
    drive_batches(engine, true);
    return engine;
}

}  // namespace bench
