// Whether streaming causes a hitch: frames that swap a chunk of a large level, beside those that only step.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <deque>

#include "graze/graze.hpp"
#include "support/random.hpp"

namespace {

using namespace graze;

constexpr int resident_chunks = 100, chunk_bodies = 2000, movers = 6000, frames = 1200, frames_between_swaps = 10;
constexpr float chunk_side = 100;

// A square of ground with props on it. Successive chunks fill rows of ten.
BodyChunk3 make_chunk(int number) {
    test::Random random(static_cast<std::uint64_t>(number));
    const int column = number % 10, row = number / 10;
    const Vec3 middle = Vec3(static_cast<float>(column), 0, static_cast<float>(row)) * chunk_side;
    std::vector<BodyDef3> defs{{.shape = box(chunk_side, 1, chunk_side), .position = middle + Vec3{0, -0.5f, 0}}};
    while (defs.size() < chunk_bodies) {
        Vec3 place = middle + random.point<3>(-0.48 * chunk_side, 0.48 * chunk_side);
        place.y = 0.5f;
        defs.push_back({.shape = box(random.point<3>(0.3, 1.2)), .position = place, .rotation = random.rotation<3>()});
    }
    return BodyChunk3(defs);
}

void require(const Result<>& done) {
    if (done) return;
    fmt::print(stderr, "graze-streaming: {}\n", done.error());
    std::exit(2);
}

// In milliseconds, for each frame.
std::vector<double> play(int threads, bool streams) {
    World3 world{{.gravity = {0, -9.81f, 0}, .threads = threads}};
    require(world.reserve((resident_chunks + 1) * chunk_bodies + movers));
    std::deque<std::vector<Body>> resident;
    for (int number = 0; number < resident_chunks; ++number)
        require(world.add_chunk(make_chunk(number), resident.emplace_back()));
    // The action is on a chunk that stays, and never sleeps.
    test::Random random(1);
    for (int i = 0; i < movers; ++i)
        world.add({.shape = sphere(0.3f),
                   .position = Vec3{0, 42, 0} + random.point<3>(-40, 40),
                   .motion = Motion::dynamic,
                   .bounce = 1});
    resident.pop_front();
    for (int frame = 0; frame < 300; ++frame) world.step(1 / 60.0f);

    using Clock = std::chrono::steady_clock;
    std::vector<double> times;
    std::vector<Body> handles(chunk_bodies);
    for (int frame = 0; frame < frames; ++frame) {
        const bool swaps = streams && frame % frames_between_swaps == 0;
        // A loading thread's work, so not timed.
        const BodyChunk3 chunk = swaps ? make_chunk(resident_chunks + frame / frames_between_swaps) : BodyChunk3();
        const auto start = Clock::now();
        if (swaps) require(world.remove_bodies(resident.front())), require(world.add_chunk(chunk, handles));
        world.step(1 / 60.0f);
        times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        if (swaps) resident.pop_front(), resident.push_back(handles);
    }
    return times;
}

// Every round does the same work, so a frame's best time is free of the machine's own hitches.
std::vector<double> best_of_rounds(int threads, bool streams) {
    std::vector<double> best = play(threads, streams);
    for (int round = 1; round < 5; ++round)
        std::ranges::transform(best, play(threads, streams), best.begin(), std::ranges::min);
    return best;
}

double median_of(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

}  // namespace

int main() {
    fmt::print("threads  median ms  median with a swap  worst  worst with no streaming\n");
    for (const int threads : {1, 2}) {
        const std::vector<double> times = best_of_rounds(threads, true), calm = best_of_rounds(threads, false);
        std::vector<double> swaps;
        for (std::size_t frame = 0; frame < times.size(); frame += frames_between_swaps) swaps.push_back(times[frame]);
        fmt::print("{:7}  {:9.2f}  {:18.2f}  {:5.2f}  {:23.2f}\n", threads, median_of(times), median_of(swaps),
                   std::ranges::max(times), std::ranges::max(calm));
    }
}
