// Times batches of 100,000 rays and poses, and leaves its scenes and rays in the current folder for other languages.
// Each prints a line for each workload: its name, the best nanoseconds for one item, and a sum of the answers.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <graze/graze.hpp>
#include <random>

using namespace graze;

namespace {

constexpr int count = 100'000, repeats = 15;

template <class T>
void write(const char* name, const std::vector<T>& items) {
    const auto bytes = std::as_bytes(std::span(items));
    std::ofstream(name, std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

template <class Work>
double best_nanoseconds(Work work) {
    double best = 1e300;
    for (int i = 0; i < repeats; ++i) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best =
            std::min(best, std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
    }
    return best / count;
}

void time_rays(const char* name, const World3& world, const std::vector<Ray3>& rays) {
    std::vector<Result<OnBody<RayHit3>>> hits(rays.size());
    const double time = best_nanoseconds([&] { world.raycast_batch(rays, hits); });
    double sum = 0;
    for (const auto& hit : hits) sum += hit ? hit->distance : 0;
    std::printf("%s %g %.0f\n", name, time, sum);
}

}  // namespace

int main() {
    std::mt19937 dice(1);  // NOLINT(bugprone-random-generator-seed): every run is the same
    const auto real = [&](float from, float to) { return std::uniform_real_distribution(from, to)(dice); };
    constexpr std::uint32_t side = 256;
    std::vector<Vec3> vertices;
    std::vector<Triangle> triangles;
    for (std::uint32_t z = 0, at = 0; z < side; ++z)
        for (std::uint32_t x = 0; x < side; ++x, ++at) {
            vertices.emplace_back(static_cast<float>(x), real(0, 1), static_cast<float>(z));
            if (x > 0 && z > 0)
                triangles.insert(triangles.end(), {{at, at - side, at - 1}, {at - side, at - side - 1, at - 1}});
        }
    World3 terrain({.threads = 1}), swarm({.threads = 1});
    terrain.add({.shape = mesh(vertices, triangles)});
    std::vector<Ray3> rays;
    for (int i = 0; i < count; ++i) {
        swarm.add({.shape = i % 2 == 0 ? sphere(0.5f) : box(1, 1, 1),
                   .position = {real(0, side), real(0, 30), real(0, side)},
                   .motion = Motion::kinematic});
        rays.push_back({{real(0, side), real(2, 30), real(0, side)}, {real(-1, 1), real(-1, 0.2f), real(-1, 1)}, 100});
    }
    write("mesh_rays", terrain.snapshot());
    write("world_rays", swarm.snapshot());
    write("rays", rays);
    // The others open snapshots, which build their trees anew.
    terrain.load(terrain.snapshot());
    swarm.load(swarm.snapshot());

    time_rays("mesh_rays", terrain, rays);
    time_rays("world_rays", swarm, rays);
    const std::vector<Body> bodies = swarm.bodies();
    std::vector<Pose3> poses(bodies.size());
    const double time = best_nanoseconds([&] {
        for (std::size_t i = 0; i < bodies.size(); ++i) poses[i] = swarm.pose(bodies[i]);
    });
    double sum = 0;
    for (const Pose3& pose : poses) sum += pose.position.x;
    std::printf("poses %g %.0f\n", time, sum);
}
