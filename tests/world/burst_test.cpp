// Many bodies that are put in one spot.
#include "world/stage.hpp"

namespace graze::test {
namespace {

template <int D>
void add_burst(Stage<D>& stage, int count, float speed) {
    Random random(3);
    for (int i = 0; i < count; ++i) stage.add_dynamic(ball<D>(0.1f), {}, random.direction<D>() * speed);
}

TEST_2D_3D(Burst, HasContactsInProportionToItsBodies) {
    for (const int count : {101, 400}) {
        Stage<D> stage;
        add_burst(stage, count, 0);
        stage.run(1, 1e-4f);
        // The first 101 meet each other and all the rest.
        EXPECT_EQ(stage.count(Event::collision_enter), 101 * 50 + 101 * (count - 101));
    }
}

TEST_2D_3D(Burst, ComesApartAndSurvivesASnapshot) {
    Stage<D> stage;
    add_burst(stage, 180, 4);
    stage.run();
    World<D> loaded;
    ASSERT_TRUE(loaded.load(stage.snapshot()));
    for (int step = 0; step < 60; ++step) {
        stage.run(), loaded.step(tick);
        ASSERT_EQ(loaded.hash(), stage.hash()) << step;
    }
    const std::vector<Body> bodies = stage.bodies();
    for (const Body a : bodies)
        for (const Body b : stage.overlap(stage.placed(a))) ASSERT_TRUE(a == b || stage.distance(a, b) > -0.02);
}

TEST(Burst, IsNotWhatRestsOnALargeBody) {
    Stage<2> stage;
    for (int i = 0; i < 150; ++i) stage.add_dynamic(cube<2>(0.2f), {static_cast<float>(i) * 0.25f - 19, 0});
    const Body lower = stage.add_dynamic(box(40, 1), {0, -0.45f}), upper = stage.add_dynamic(box(40, 1), {0, 0.45f});
    stage.run(1, 1e-4f);
    EXPECT_TRUE(stage.open.contains({false, lower, upper}));
}

}  // namespace
}  // namespace graze::test
