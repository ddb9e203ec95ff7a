// Whatever a game's callback does, the world stays whole.
#include <stdexcept>

#include "world/stage.hpp"

namespace graze::test {
namespace {

TEST_2D_3D(Callbacks, AChangeFromAcceptIsRefused) {
    World<D> world{{.on_error = {}}};
    for (int i = 0; i < 2000; ++i) world.add({.shape = cube<D>(0.5f), .position = vec<D>(static_cast<float>(i))});
    world.step(0);
    const std::uint64_t before = world.hash();
    const auto meddle = [&](Body body) {
        EXPECT_FALSE(world.add({.shape = ball<D>(0.1f)}));
        EXPECT_FALSE(world.remove(body));
        EXPECT_TRUE(world.step(tick).empty());
        EXPECT_TRUE(world.raycast({world.position(body), vec<D>(1)})) << "it may still ask";
        return true;
    };
    EXPECT_EQ(world.overlap_box({vec<D>(-5, -5, -5), vec<D>(5000, 5, 5)}, {.accept = meddle}).size(), 2000u);
    EXPECT_EQ(world.hash(), before);
    EXPECT_TRUE(world.add({.shape = ball<D>(0.1f)}));
}

TEST_2D_3D(Callbacks, AThrowFromAcceptLeavesTheWorldOpen) {
    Stage<D> stage;
    stage.add_floor();
    const auto fail = [](Body) -> bool { throw std::runtime_error("no"); };
    EXPECT_THROW(stage.overlap({ball<D>(1)}, {.accept = fail}), std::runtime_error);
    EXPECT_TRUE(stage.add({.shape = ball<D>(1)}));
    stage.run();
}

TEST_2D_3D(Callbacks, ARefusalInOnErrorIsNotReportedAgain) {
    World<D>* self = nullptr;
    Body stale;
    int reports = 0;
    World<D> world{{.on_error = [&](const char*) { ++reports, static_cast<void>(self->name(stale)); }}};
    self = &world, stale = world.add({.shape = ball<D>(1)});
    ASSERT_TRUE(world.remove(stale));
    const Result<> again = world.remove(stale);
    EXPECT_EQ(reports, 1);
    EXPECT_TRUE(std::string_view(again.error()).starts_with("remove")) << again.error();
    world.remove(stale);
    EXPECT_EQ(reports, 2);
}

TEST_2D_3D(Callbacks, AThrowFromAllowContactComesAfterAWholeStep) {
    for (const int threads : {1, 4}) {
        bool fails = true;
        const auto allow = [&](const BodyContact<D>&) { return fails ? throw std::runtime_error("no") : true; };
        Stage<D> stage(10, {.threads = threads, .allow_contact = allow});
        int open_zones = 0;
        stage.set_profiler(
            {.begin_zone = [&](const char*) { ++open_zones; }, .end_zone = [&](const char*) { --open_zones; }});
        stage.add({.shape = block<D>(900, 1), .vetoes = true});
        for (int i = 0; i < 400; ++i) stage.add_dynamic(ball<D>(0.3f), vec<D>(static_cast<float>(i), 1));
        const auto saved = stage.save();
        EXPECT_THROW(for (int i = 0; i < 60; ++i) stage.step(tick), std::runtime_error);
        validate<D>(stage);
        EXPECT_EQ(open_zones, 0);
        fails = false;
        const std::uint32_t steps = stage.step_count();
        stage.step(tick);
        EXPECT_EQ(stage.step_count(), steps + 1);
        ASSERT_TRUE(stage.restore(saved));
        stage.run(60);
        EXPECT_NEAR(stage.position(stage.bodies().back()).y, 0.8f, skin);
    }
}

}  // namespace
}  // namespace graze::test
