// Plays long, busy scenes as a game would, and prints digests of all that it learns. Every build must print the same.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

#include "multiplayer/chaos.hpp"

namespace {

using namespace graze;
using namespace graze::test;

int threads = 1;

void report(const char* scene, int dimension, int tick, const Digest& digest) {
    std::printf("%s %dD, tick %d: %016" PRIx64 "\n", scene, dimension, tick, digest.value);
}

void require(Result<> done) {
    if (done) return;
    std::fprintf(stderr, "%s\n", done.error());
    std::exit(1);
}

// With rollbacks, rewound queries, and a trip through a snapshot whose bytes are part of the digest.
template <int D>
void play_chaos(const char* name, int bodies, int ticks) {
    Chaos<D> chaos(D, bodies, threads);
    World<D>& world = chaos.world;
    require(world.keep_history(~Layers(Layer{}), 8));
    Checkpoint<D> checkpoint;
    Digest digest;
    for (int tick = 1; tick <= ticks; ++tick) {
        if (tick % 16 == 0) {
            require(world.save(checkpoint));
            digest(chaos.play(tick % 48));
            require(world.restore(checkpoint));
        }
        digest(chaos.play(tick));
        require(world.record(tick));
        if (world.recorded_ticks()->oldest < tick - 3) digest(chaos.ask(world.at(tick - 2.375), tick));
        if (tick % (ticks / 4) != 0) continue;
        const std::vector<std::byte> bytes = world.snapshot();
        for (const std::byte byte : bytes) digest(static_cast<std::uint64_t>(byte));
        require(world.load(bytes));
        report(name, D, tick, digest);
    }
}

// Teleported bodies that are only detected, in numbers that fill the wide paths.
template <int D>
void play_swarm() {
    Dice<D> dice(7);
    World<D> world({.threads = threads});
    std::vector<Body> bodies;
    std::vector<Vec<D>> places, paces;
    while (bodies.size() < 9000) {
        places.push_back(dice.point(0, D == 2 ? 160 : 36));
        paces.push_back(dice.point(-1, 1) * 0.125f);
        bodies.push_back(world.add({.shape = dice.below(2) == 0 ? dice.ball(0.5f) : dice.convex_shape(),
                                    .position = places.back(),
                                    .rotation = dice.rotation(),
                                    .motion = Motion::kinematic}));
    }
    Digest digest;
    std::vector<BodyContact<D>> contacts;
    for (int tick = 1; tick <= 12; ++tick) {
        for (const WorldEvent<D>& event : world.step(0x1p-6f)) digest(event);
        world.contacts(contacts);
        for (const BodyContact<D>& contact : contacts) digest(contact);
        digest(world.hash());
        for (std::size_t i = 0; i < places.size(); ++i) places[i] += paces[i];
        require(world.set_positions(bodies, places));
    }
    report("swarm", D, 12, digest);
}

Shape3 rough_ground(Dice<3>& dice, std::uint32_t side) {
    std::vector<Vec3> vertices;
    std::vector<Triangle> triangles;
    for (std::uint32_t z = 0; z < side; ++z)
        for (std::uint32_t x = 0; x < side; ++x) {
            vertices.emplace_back(static_cast<float>(x), dice.real(0, 1) * 0.75f, static_cast<float>(z));
            const std::uint32_t corner = z * side + x;
            if (x == 0 || z == 0) continue;
            triangles.push_back({corner, corner - side, corner - 1});
            triangles.push_back({corner - side, corner - side - 1, corner - 1});
        }
    return mesh(vertices, triangles);
}

// A crowd, bullets, batched rays and sweeps on a mesh.
void play_level() {
    Dice<3> dice(8);
    World3 world({.gravity = {0, -10, 0}, .threads = threads});
    world.add({.shape = rough_ground(dice, 64)});
    const auto above = [&] { return Vec3{dice.real(8, 56), dice.real(2, 3), dice.real(8, 56)}; };
    for (int i = 0; i < 100; ++i) {
        world.add({.shape = capsule(0.375f, 1.75f),
                   .position = above(),
                   .motion = Motion::character,
                   .walk = dice.point(-4, 4)});
        world.add({.shape = dice.convex_shape(),
                   .position = above(),
                   .motion = Motion::dynamic,
                   .velocity = i % 8 == 0 ? dice.point(-400, 400) : Vec3{}});
    }
    Digest digest;
    std::vector<Ray3> rays(200);
    std::vector<Result<OnBody<RayHit<3>>>> hits(rays.size());
    for (int tick = 1; tick <= 120; ++tick) {
        for (const WorldEvent<3>& event : world.step(0x1p-6f)) digest(event);
        for (Ray3& ray : rays) ray = {above(), dice.point(-1, 1) + Vec3{0x1p-10f, 0, 0}};
        require(world.raycast_batch(rays, hits));
        for (const auto& hit : hits) digest(hit->body, hit->distance, hit->normal, Piece(*hit));
        for (int i = 0; i < 10; ++i) {
            const Placed3 probe{dice.convex_shape(), above(), dice.rotation()};
            const auto hit = world.sweep(probe, dice.point(-6, 6));
            digest(hit->body, hit->fraction, hit->point, hit->normal);
        }
        digest(world.hash());
        if (tick % 40 == 0) report("level", 3, tick, digest);
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc > 1) threads = static_cast<int>(std::strtol(argv[1], nullptr, 10));
    std::printf("%s\n", instruction_set());
    play_chaos<2>("long", 50, 800);
    play_chaos<3>("long", 50, 800);
    play_chaos<2>("crowded", 320, 32);
    play_chaos<3>("crowded", 600, 32);
    play_swarm<2>();
    play_swarm<3>();
    play_level();
}
