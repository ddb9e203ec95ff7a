#include "suite.hpp"

#include <memory>

#include "map.hpp"
#include "multiplayer.hpp"

namespace bench {
namespace {

using workloads::PairKind;
using Uses = Workload::Uses;

std::size_t scaled(double count, const Sources& from) {
    return static_cast<std::size_t>(std::max(count * from.scale + 0.5, 1.0));
}

template <class T>
std::shared_ptr<T> share(T value) {
    return std::make_shared<T>(std::move(value));
}

template <auto Driver, class Scene>
Planner stepped(Scene made) {
    return [scene = share(std::move(made))](const Engine& engine, Threads threads) {
        return Plan{.set_up = [=] { return (engine.*Driver)(*scene, threads); },
                    .warmup = scene->warmup,
                    .steps = scene->steps,
                    .advance = [=] { advance(*scene); }};
    };
}

template <auto Driver, class Target>
Planner cast_at(Target made, Rays (*aim)(const Target&, std::size_t), std::size_t count) {
    const auto target = share(std::move(made));
    return [target, rays = share(aim(*target, count))](const Engine& engine, Threads) {
        return Plan{.set_up = [=] { return (engine.*Driver)(*target, *rays); }, .queries = rays->size()};
    };
}

template <auto Driver>
Planner swarm2d(const Sources& from) {
    return stepped<Driver>(workloads::swarm2d(scaled(100'000, from)));
}

template <workloads::Scene3d (*Make)(std::size_t), auto Driver = &Engine::bodies>
Planner swarm(const Sources& from) {
    return stepped<Driver>(Make(scaled(50'000, from)));
}

Planner idle3d(const Sources& from) {
    return stepped<&Engine::bodies>(workloads::idle3d(scaled(200'000, from), scaled(1'000, from)));
}

Planner small_world(const Sources& from) {
    return stepped<&Engine::bodies>(workloads::small_world(static_cast<int>(scaled(10'000, from))));
}

Planner churn(const Sources& from) {
    return stepped<&Engine::churn>(workloads::Churn{workloads::swarm3d(scaled(50'000, from))});
}

workloads::Level level(const Sources& from) {
    return workloads::level(scaled(500'000, from));
}

Planner mesh_rays(const Sources& from) {
    return cast_at<&Engine::mesh_rays>(level(from), workloads::mesh_rays, scaled(1'000'000, from));
}

Planner rays_in_map(const Sources& from) {
    return cast_at<&Engine::mesh_rays>(*from.map, map_rays, scaled(500'000, from));
}

Planner world_rays(const Sources& from) {
    return cast_at<&Engine::world_rays>(workloads::swarm3d(scaled(50'000, from)), workloads::world_rays,
                                        scaled(200'000, from));
}

template <auto Driver>
Planner batch(const Sources& from) {
    const auto scene = share(workloads::swarm3d(scaled(50'000, from)));
    return
        [=, rays = share(workloads::world_rays(*scene, scaled(200'000, from)))](const Engine& engine, Threads threads) {
            return Plan{.set_up = [=] { return (engine.*Driver)(*scene, *rays, threads); }, .queries = rays->size()};
        };
}

template <PairKind Kind, auto Driver = &Engine::pairs>
Planner pairs(const Sources& from) {
    return [set = share(workloads::pairs(Kind, scaled(100'000, from)))](const Engine& engine, Threads) {
        return Plan{.set_up = [=] { return (engine.*Driver)(*set); }, .queries = set->pairs.size()};
    };
}

Planner sweeps(const Sources& from) {
    return cast_at<&Engine::sweeps>(level(from), workloads::sweeps, scaled(100'000, from));
}

Planner sweeps_in_map(const Sources& from) {
    return cast_at<&Engine::sweeps>(*from.map, map_sweeps, scaled(50'000, from));
}

bool is_within(workloads::Vec3 at, double side) {
    return at.x >= 0 && at.x < side && at.z >= 0 && at.z < side;
}

// Counts the walkers that are under the ground, and sums how far they all got.
Tally inspect(const workloads::Level& ground, const workloads::Crowd& crowd, const Points& centres) {
    Tally tally;
    for (std::size_t i = 0; i < centres.size(); ++i) {
        const workloads::Vec3 at = centres[i], start = crowd.walkers[i].start;
        tally.count += !(is_within(at, ground.side) && at.y >= ground.ground(at.x, at.z));
        tally.sum += std::hypot(at.x - start.x, at.z - start.z);
    }
    return tally;
}

// Counts the bodies that are out of the bin, and sums all heights.
Tally inspect(const workloads::Pile& pile, const Points& centres) {
    Tally tally;
    for (const workloads::Vec3 at : centres) {
        tally.count += !(is_within(at, pile.side) && at.y >= 0);
        tally.sum += at.y;
    }
    return tally;
}

// Counts the bullets that are under the ground, and sums the heights of those above it.
Tally inspect(const workloads::Level& ground, const Points& centres) {
    Tally tally;
    for (const workloads::Vec3 at : centres) {
        if (!is_within(at, ground.side)) continue;
        const double height = at.y - ground.ground(at.x, at.z);
        tally.count += height < 0;
        tally.sum += std::max(height, 0.0);
    }
    return tally;
}

Planner crowd(const Sources& from) {
    const auto ground = share(level(from));
    const auto people = share(workloads::crowd(*ground, scaled(1'000, from)));
    return [=, centres = share(Points(people->walkers.size()))](const Engine& engine, Threads threads) {
        return Plan{.set_up = [=] { return engine.crowd(*ground, *people, *centres, threads); },
                    .warmup = people->warmup,
                    .steps = people->steps,
                    .check = [=] { return inspect(*ground, *people, *centres); }};
    };
}

// Counts the walkers that are under the hills.
template <std::size_t Count, bool Meet>
Planner chase(const Sources& from) {
    return [centres = share(Points(scaled(Count, from)))](const Engine& engine, Threads threads) {
        const auto is_sunk = [](workloads::Vec3 at) { return !(at.y > 0.5f); };
        return Plan{.set_up = [=] { return engine.chase(*centres, Meet, threads); },
                    .warmup = 60,
                    .steps = 180,
                    .check =
                        [=] {
                            Tally tally;
                            for (const workloads::Vec3 at : *centres) tally.count += is_sunk(at), tally.sum += at.y;
                            return tally;
                        }};
    };
}

Planner pile(const Sources& from) {
    const auto scene = share(workloads::pile(scaled(20'000, from)));
    return [=, centres = share(Points(scene->bodies.size()))](const Engine& engine, Threads threads) {
        return Plan{.set_up = [=] { return engine.pile(*scene, *centres, threads); },
                    .warmup = scene->warmup,
                    .steps = scene->steps,
                    .check = [=] { return inspect(*scene, *centres); }};
    };
}

Planner bullets(const Sources& from) {
    const auto ground = share(level(from));
    const auto scene = share(workloads::bullets(*ground, scaled(10'000, from)));
    return [=, centres = share(Points(scene->shots.size()))](const Engine& engine, Threads threads) {
        return Plan{.set_up = [=] { return engine.bullets(*ground, *scene, *centres, threads); },
                    .warmup = scene->warmup,
                    .steps = scene->steps,
                    .advance = [=] { advance(*scene); },
                    .check = [=] { return inspect(*ground, *centres); }};
    };
}

template <auto Driver>
bool has(const Engine& engine) {
    return engine.*Driver != nullptr;
}

constexpr bool turning = false, locked = true;

template <int D, workloads::Simulation (*Make)(std::size_t), int Count, bool Locked>
Workload simulation(std::string_view name) {
    static constexpr auto driver = D == 2 ? &Engine::simulation2d : &Engine::simulation3d;
    const auto prepare = [](const Sources& from) -> Planner {
        const auto scene = share(Make(scaled(Count, from)));
        return [=, centres = share(starting_centres(*scene))](const Engine& engine, Threads threads) {
            return Plan{.set_up =
                            [=] {
                                return (engine.*driver)({*scene, Locked, *centres, threads});
                            },
                        .warmup = scene->warmup,
                        .steps = scene->steps,
                        .outcome = [=] { return outcome_of(*scene, *centres); }};
        };
    };
    return {name, "ms/step", 1e3, has<driver>, prepare, Uses::solver};
}

}  // namespace

const std::vector<Workload>& all_workloads() {
    static const std::vector<Workload> all = {
        {"swarm2d", "ms/step", 1e3, has<&Engine::circles>, swarm2d<&Engine::circles>, Uses::threads},
        {"swarm3d", "ms/step", 1e3, has<&Engine::bodies>, swarm<workloads::swarm3d>, Uses::threads},
        {"idle3d", "ms/step", 1e3, has<&Engine::bodies>, idle3d, Uses::threads},
        {"mesh_rays", "ns", 1e9, has<&Engine::mesh_rays>, mesh_rays},
        {"world_rays", "ns", 1e9, has<&Engine::world_rays>, world_rays},
        {"box_box", "ns", 1e9, has<&Engine::pairs>, pairs<PairKind::box_box>},
        {"capsule_box", "ns", 1e9, has<&Engine::pairs>, pairs<PairKind::capsule_box>},
        {"hull_hull", "ns", 1e9, has<&Engine::pairs>, pairs<PairKind::hull_hull>},
        {"sweeps", "ns", 1e9, has<&Engine::sweeps>, sweeps},
        {"crowd", "ms/step", 1e3, has<&Engine::crowd>, crowd, Uses::threads},
        {"chase", "ms/step", 1e3, has<&Engine::chase>, chase<5'000, true>, Uses::threads},
        {"chase_alone", "ms/step", 1e3, has<&Engine::chase>, chase<5'000, false>, Uses::threads},
        {"chase_tenfold", "ms/step", 1e3, has<&Engine::chase>, chase<50'000, true>, Uses::threads},
        {"pile", "ms/step", 1e3, has<&Engine::pile>, pile, Uses::threads},
        {"bullets", "ms/step", 1e3, has<&Engine::bullets>, bullets, Uses::threads},
        {"mixed_sizes", "ms/step", 1e3, has<&Engine::bodies>, swarm<workloads::mixed_sizes>, Uses::threads},
        {"clusters", "ms/step", 1e3, has<&Engine::bodies>, swarm<workloads::clusters>, Uses::threads},
        {"churn", "ms/step", 1e3, has<&Engine::churn>, churn, Uses::threads},
        {"small_world", "us/step", 1e6, has<&Engine::bodies>, small_world},
        {"ray_batch", "ns", 1e9, has<&Engine::ray_batch>, batch<&Engine::ray_batch>, Uses::threads},
        {"sweep_batch", "ns", 1e9, has<&Engine::sweep_batch>, batch<&Engine::sweep_batch>, Uses::threads},
        {"overlap_batch", "ns", 1e9, has<&Engine::overlap_batch>, batch<&Engine::overlap_batch>, Uses::threads},
        {"swept2d", "ms/step", 1e3, has<&Engine::swept_circles>, swarm2d<&Engine::swept_circles>, Uses::threads},
        {"swept3d", "ms/step", 1e3, has<&Engine::swept_bodies>, swarm<workloads::swarm3d, &Engine::swept_bodies>,
         Uses::threads},
        {"box_manifold", "ns", 1e9, has<&Engine::manifolds>, pairs<PairKind::box_box, &Engine::manifolds>},
        {"rollback", "us/step", 1e6, runs_multiplayer, rollback},
        {"rewound_rays", "ns", 1e9, runs_multiplayer, rewound_rays},
        {"rewound_bodies", "ns", 1e9, runs_multiplayer, rewound_bodies},
        {"map_rays", "ns", 1e9, has<&Engine::mesh_rays>, rays_in_map, Uses::map},
        {"map_sweeps", "ns", 1e9, has<&Engine::sweeps>, sweeps_in_map, Uses::map},
        simulation<2, workloads::heap2d, 10'000, turning>("heap2d"),
        simulation<2, workloads::heap2d, 10'000, locked>("heap2d_locked"),
        simulation<2, workloads::horde, 5'000, turning>("horde"),
        simulation<2, workloads::horde, 5'000, locked>("horde_locked"),
        simulation<2, workloads::gas, 10'000, turning>("gas"),
        simulation<2, workloads::gas, 10'000, locked>("gas_locked"),
        simulation<2, workloads::drum, 2'000, turning>("drum"),
        simulation<2, workloads::drum, 2'000, locked>("drum_locked"),
        simulation<3, workloads::heap3d, 8'000, turning>("heap3d"),
        simulation<3, workloads::heap3d, 8'000, locked>("heap3d_locked"),
    };
    return all;
}

const std::vector<Engine>& all_engines() {
    static const std::vector<Engine> all = [] {
        std::vector<Engine> engines;
        for (const std::vector<Engine>& driven : {GRAZE_BENCH_ENGINES})
            engines.insert(engines.end(), driven.begin(), driven.end());
        engines.push_back(baseline_engine());
        return engines;
    }();
    return all;
}

}  // namespace bench
