// graze's batches of queries, and the loops that they stand for. Both keep every answer.
#include "engines/graze_common.hpp"

namespace bench {
namespace {

const graze::World3& still_world(const workloads::Scene3d& scene, Threads threads) {
    auto& world = new_world<3>(threads);
    add_bodies(world, scene, 0);
    world.step(0);
    return world;
}

std::vector<graze::Placed3> people_at(const Rays& rays) {
    std::vector<graze::Placed3> people;
    people.reserve(rays.size());
    for (const workloads::Ray& ray : rays) people.push_back({shape_of<3>(workloads::person), ray.origin});
    return people;
}

template <class Hit>
using Hits = std::vector<graze::Result<graze::OnBody<Hit>>>;

template <class Hit>
Tally tally_of(const Hits<Hit>& hits, float Hit::*measure) {
    const GameTime counting;
    Tally tally;
    for (const auto& hit : hits)
        if (hit) tally.add_hit((*hit).*measure);
    return tally;
}

template <bool Loops>
Run ray_batch(const workloads::Scene3d& scene, const Rays& inputs, Threads threads) {
    std::vector<graze::Ray3> rays;
    rays.reserve(inputs.size());
    for (const workloads::Ray& ray : inputs) rays.push_back({ray.origin, ray.direction, ray.length});
    return [&world = still_world(scene, threads), rays, hits = Hits<graze::RayHit<3>>(rays.size())]() mutable {
        if constexpr (Loops)
            for (std::size_t i = 0; i < rays.size(); ++i) hits[i] = world.raycast(rays[i]);
        else
            world.raycast_batch(rays, hits);
        return tally_of(hits, &graze::RayHit<3>::distance);
    };
}

template <bool Loops>
Run sweep_batch(const workloads::Scene3d& scene, const Rays& rays, Threads threads) {
    std::vector<graze::Vec3> moves;
    moves.reserve(rays.size());
    for (const workloads::Ray& ray : rays) moves.push_back(graze::Vec3(ray.direction) * (ray.length / 10));
    return [&world = still_world(scene, threads), people = people_at(rays), moves,
            hits = Hits<graze::SweepHit<3>>(rays.size())]() mutable {
        if constexpr (Loops)
            for (std::size_t i = 0; i < people.size(); ++i) hits[i] = world.sweep(people[i], moves[i]);
        else
            world.sweep_batch(people, moves, hits);
        return tally_of(hits, &graze::SweepHit<3>::fraction);
    };
}

template <bool Loops>
Run overlap_batch(const workloads::Scene3d& scene, const Rays& rays, Threads threads) {
    return [&world = still_world(scene, threads), people = people_at(rays),
            found = std::vector<std::vector<graze::Body>>(rays.size())]() mutable {
        if constexpr (Loops)
            for (std::size_t i = 0; i < people.size(); ++i) world.overlap(people[i], found[i]);
        else
            world.overlap_batch(people, found);
        const GameTime counting;
        Tally tally;
        for (const std::vector<graze::Body>& bodies : found)
            for (const graze::Body body : bodies) tally.add_hit(body.index);
        return tally;
    };
}

}  // namespace

void drive_batches(Engine& engine, bool plainly) {
    engine.ray_batch = plainly ? ray_batch<true> : ray_batch<false>;
    engine.sweep_batch = plainly ? sweep_batch<true> : sweep_batch<false>;
    engine.overlap_batch = plainly ? overlap_batch<true> : overlap_batch<false>;
}

}  // namespace bench
