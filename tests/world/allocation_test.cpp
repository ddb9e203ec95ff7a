#include "support/allocations.hpp"
#include "world/stage.hpp"

namespace graze::test {
namespace {

TEST_TURNING_AND_LOCKED(Allocation, ASteadyStepAndItsQueriesMakeNone) {
    for (const int threads : {1, 2}) {
        Random random(1);
        Stage<D> stage(0, {.threads = threads});
        const float half = D == 2 ? 40 : 12;
        stage.add({.shape = room<D>(half)});
        const Body zone = stage.add({.shape = ball<D>(half / 2), .trigger = true});
        for (int i = 0; i < 1000; ++i)
            stage.add({.shape = some_shape<D>(i % 5, 0.4f),
                       .position = random.point<D>(1 - half, half - 1),
                       .motion = i % 10 ? Motion::dynamic : Motion::fixed,
                       .velocity = i % 10 ? random.direction<D>() * 10 : Vec<D>{},
                       .bounce = 1});
        std::vector<Body> bodies;
        std::vector<BodyContact<D>> contacts;
        bodies.reserve(1000);
        contacts.reserve(1000);
        const Placed<D> probe{cube<D>(2)};
        const std::vector<Ray<D>> rays(200, {{}, vec<D>(1)});
        std::vector<Result<OnBody<RayHit<D>>>> found(rays.size());
        int hits = 0;
        const auto frame = [&] {
            stage.step(tick);
            stage.raycast_batch(rays, found);
            hits += static_cast<bool>(stage.raycast({{}, random.direction<D>()}));
            hits += static_cast<bool>(stage.sweep(probe, random.direction<D>() * 100));
            stage.overlap(probe, bodies);
            stage.inside(zone, bodies);
            stage.contacts(contacts);
        };
        for (int step = 0; step < 200; ++step) frame();
        // A buffer still grows when a count sets a record, which gets ever rarer.
        int allocating_frames = 0;
        for (int step = 0; step < 100; ++step) allocating_frames += bytes_allocated_by(frame) != 0;
        EXPECT_EQ(allocating_frames, 0) << threads << " threads";
        EXPECT_EQ(hits, 600);
    }
}

}  // namespace
}  // namespace graze::test
