// What a driver gives the benchmark: a way to set an engine up for each workload that it can run.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "games.hpp"
#include "simulations.hpp"

namespace bench {

using Rays = std::vector<workloads::Ray>;
using Points = std::vector<workloads::Vec3>;

// How many pairs or hits were found, and the sum of their depths or distances.
struct Tally {
    std::int64_t count = 0;
    double sum = 0;

    void add_hit(double distance) { ++count, sum += distance; }
    void add_depth(double depth) { count += depth > 0, sum += depth > 0 ? depth : 0; }
};

// The timed work: one step, or one pass over all the queries. The inputs outlive it, and change between steps.
using Run = std::function<Tally()>;

// How an engine runs its parallel stages. Peers use one thread, except in simulations.
struct Threads {
    int count = 1;
    double* job_seconds =
        nullptr;  // if set, graze's jobs run one by one on the calling thread, and add their time here
};

// One run of a simulation.
struct Trial {
    const workloads::Simulation& scene;
    bool locked;
    Points& centres;  // of the dynamic bodies; each step leaves them here
    Threads threads;

    bool locks(const workloads::Item& item) const { return locked && item.moved == workloads::Moved::by_contacts; }
};

double seconds_now();

// While one lives, time is the game's own: it counts for a step, but not for the engine's serial share.
class GameTime {
public:
    GameTime() : start_(seconds_now()) {}
    ~GameTime() { seconds += seconds_now() - start_; }
    GameTime(const GameTime&) = delete;
    GameTime& operator=(const GameTime&) = delete;

    static inline double seconds = 0;

private:
    double start_;
};

// Each run has a process of its own that ends with it, so drivers free nothing.
struct Engine {
    std::string_view name;
    std::string_view driven;  // how, in a few words
    double count_slack = 0;   // the share by which its skins and margins may put a count off

    Run (*circles)(const workloads::Scene2d& scene, Threads threads) = nullptr;
    Run (*bodies)(const workloads::Scene3d& scene, Threads threads) = nullptr;
    Run (*mesh_rays)(const workloads::Level& level, const Rays& rays) = nullptr;
    Run (*world_rays)(const workloads::Scene3d& scene, const Rays& rays) = nullptr;
    Run (*pairs)(const workloads::PairSet& set) = nullptr;
    Run (*sweeps)(const workloads::Level& level, const Rays& moves) = nullptr;
    // Each step leaves the walkers' centres in `centres`.
    Run (*crowd)(const workloads::Level& level, const workloads::Crowd& crowd, Points& centres,
                 Threads threads) = nullptr;

    Run (*churn)(const workloads::Churn& scene, Threads threads) = nullptr;
    Run (*ray_batch)(const workloads::Scene3d& scene, const Rays& rays, Threads threads) = nullptr;
    // These two leave centres as the crowd does.
    Run (*pile)(const workloads::Pile& pile, Points& centres, Threads threads) = nullptr;
    Run (*bullets)(const workloads::Level& level, const workloads::Bullets& bullets, Points& centres,
                   Threads threads) = nullptr;

    Run (*simulation2d)(const Trial& trial) = nullptr;
    Run (*simulation3d)(const Trial& trial) = nullptr;
    bool simulates_on_threads = false;

    // Walkers on low hills who all head for the middle. Unless they `meet`, they pass through each other.
    Run (*chase)(Points& centres, bool meet, Threads threads) = nullptr;

    // The same pairs of boxes, with every point of their contact.
    Run (*manifolds)(const workloads::PairSet& set) = nullptr;
    // A person is swept along the first tenth of each ray, or placed at its origin.
    Run (*sweep_batch)(const workloads::Scene3d& scene, const Rays& rays, Threads threads) = nullptr;
    Run (*overlap_batch)(const workloads::Scene3d& scene, const Rays& rays, Threads threads) = nullptr;
    // The swarms, moved by their velocities.
    Run (*swept_circles)(const workloads::Scene2d& scene, Threads threads) = nullptr;
    Run (*swept_bodies)(const workloads::Scene3d& scene, Threads threads) = nullptr;
};

// A run that asks one question for each input. `ask` adds its answer to the tally.
template <class Input, class Ask>
Run for_each(const std::vector<Input>& inputs, const Ask& ask) {
    return [&inputs, ask] {
        Tally tally;
        for (const Input& input : inputs) ask(input, tally);
        return tally;
    };
}

// For a bare tree, to remove a box and add another is to move it.
template <auto Bodies>
Run churn_by_teleport(const workloads::Churn& scene, Threads threads) {
    return Bodies(scene, threads);
}

// The rules of the crowd and the pile.
inline constexpr float gravity = 9.81f, step_height = 0.4f, max_slope_degrees = 50;
inline constexpr auto step_seconds = static_cast<float>(workloads::step_seconds);

// No peer has some of the workloads, so graze runs them beside its own plain way: `graze-plain`.
Engine baseline_engine();

// Only those that were found when the build was configured are linked.
std::vector<Engine> graze_engines(), chipmunk_engines(), bullet_engines(), embree_engines(), box2d_engines(),
    box3d_engines(), jolt_engines();

}  // namespace bench
