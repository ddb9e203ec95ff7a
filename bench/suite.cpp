#include "suite.hpp"

#include <memory>

namespace bench {
namespace {

using workloads::PairKind;

std::size_t scaled(double count, double scale) {
    return static_cast<std::size_t>(std::max(count * scale + 0.5, 1.0));
}

template <class T>
std::shared_ptr<T> share(T value) {
    return std::make_shared<T>(std::move(value));
}

template <auto Driver, class Scene>
Planner stepped(Scene made, int threads) {
    return [scene = share(std::move(made)), threads](const Engine& engine) {
        return Plan{.set_up = [=] { return (engine.*Driver)(*scene, threads); },
                    .warmup = scene->warmup,
                    .steps = scene->steps,
                    .advance = [=] { advance(*scene); }};
    };
}

template <auto Driver, class Target>
Planner cast_at(Target made, Rays (*aim)(const Target&, std::size_t), std::size_t count) {
    const auto target = share(std::move(made));
    return [target, rays = share(aim(*target, count))](const Engine& engine) {
        return Plan{.set_up = [=] { return (engine.*Driver)(*target, *rays); }, .queries = rays->size()};
    };
}

Planner swarm2d(double scale, int threads) {
    return stepped<&Engine::circles>(workloads::swarm2d(scaled(100'000, scale)), threads);
}

Planner swarm3d(double scale, int threads) {
    return stepped<&Engine::bodies>(workloads::swarm3d(scaled(50'000, scale)), threads);
}

Planner idle3d(double scale, int threads) {
    return stepped<&Engine::bodies>(workloads::idle3d(scaled(200'000, scale), scaled(1'000, scale)), threads);
}

workloads::Level level(double scale) {
    return workloads::level(scaled(500'000, scale));
}

Planner mesh_rays(double scale, int /*threads*/) {
    return cast_at<&Engine::mesh_rays>(level(scale), workloads::mesh_rays, scaled(1'000'000, scale));
}

Planner world_rays(double scale, int /*threads*/) {
    return cast_at<&Engine::world_rays>(workloads::swarm3d(scaled(50'000, scale)), workloads::world_rays,
                                        scaled(200'000, scale));
}

template <PairKind Kind>
Planner pairs(double scale, int /*threads*/) {
    return [set = share(workloads::pairs(Kind, scaled(100'000, scale)))](const Engine& engine) {
        return Plan{.set_up = [=] { return engine.pairs(*set); }, .queries = set->pairs.size()};
    };
}

Planner sweeps(double scale, int /*threads*/) {
    return cast_at<&Engine::sweeps>(level(scale), workloads::sweeps, scaled(100'000, scale));
}

// Counts the walkers that are under the ground, and sums how far they all got.
Tally inspect(const workloads::Level& ground, const workloads::Crowd& crowd, const Points& centres) {
    Tally tally;
    for (std::size_t i = 0; i < centres.size(); ++i) {
        const workloads::Vec3 at = centres[i], start = crowd.walkers[i].start;
        const auto is_within = [&](double coordinate) { return coordinate >= 0 && coordinate < ground.side; };
        tally.count += !(is_within(at.x) && is_within(at.z) && at.y >= ground.ground(at.x, at.z));
        tally.sum += std::hypot(at.x - start.x, at.z - start.z);
    }
    return tally;
}

Planner crowd(double scale, int /*threads*/) {
    const auto ground = share(level(scale));
    const auto people = share(workloads::crowd(*ground, scaled(1'000, scale)));
    return [=, centres = share(Points(people->walkers.size()))](const Engine& engine) {
        return Plan{.set_up = [=] { return engine.crowd(*ground, *people, *centres); },
                    .warmup = people->warmup,
                    .steps = people->steps,
                    .check = [=] { return inspect(*ground, *people, *centres); }};
    };
}

template <auto Driver>
bool has(const Engine& engine) {
    return engine.*Driver != nullptr;
}

}  // namespace

const std::vector<Workload>& all_workloads() {
    static const std::vector<Workload> all = {
        {"swarm2d", "ms/step", 1e3, has<&Engine::circles>, swarm2d},
        {"swarm3d", "ms/step", 1e3, has<&Engine::bodies>, swarm3d},
        {"idle3d", "ms/step", 1e3, has<&Engine::bodies>, idle3d},
        {"mesh_rays", "ns", 1e9, has<&Engine::mesh_rays>, mesh_rays},
        {"world_rays", "ns", 1e9, has<&Engine::world_rays>, world_rays},
        {"box_box", "ns", 1e9, has<&Engine::pairs>, pairs<PairKind::box_box>},
        {"capsule_box", "ns", 1e9, has<&Engine::pairs>, pairs<PairKind::capsule_box>},
        {"hull_hull", "ns", 1e9, has<&Engine::pairs>, pairs<PairKind::hull_hull>},
        {"sweeps", "ns", 1e9, has<&Engine::sweeps>, sweeps},
        {"crowd", "ms/step", 1e3, has<&Engine::crowd>, crowd},
    };
    return all;
}

const std::vector<Engine>& all_engines() {
    static const std::vector<Engine> all = [] {
        std::vector<Engine> engines;
        for (const std::vector<Engine>& driven : {GRAZE_BENCH_ENGINES})
            engines.insert(engines.end(), driven.begin(), driven.end());
        return engines;
    }();
    return all;
}

}  // namespace bench
