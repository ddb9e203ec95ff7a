// No ghost contacts, however a floor is cut up.
#include "props.hpp"

namespace graze::test {
namespace {

// Floors whose top is at y = 0 from x = 0 to 20, cut up in different ways.
template <int D>
void add_seamed_floor(Stage<D>& stage, int kind) {
    std::vector<Placed<D>> blocks(40);
    std::vector<Vec2> points(41);
    for (int i = 0; i <= 40; ++i) points[i] = {0.5f * i, 0};
    for (int i = 0; i < 40; ++i) blocks[i] = {block<D>(0.5f, 1, 8), vec<D>(0.25f + 0.5f * i, -0.5f)};
    if (kind == 0) stage.add({.shape = sheet<D>(points)});
    if (kind == 1) stage.add({.shape = compound(blocks)});
    if (kind == 2)
        for (const Placed<D>& part : blocks) stage.add({.shape = part.shape, .position = part.position});
    if (kind == 3) {  // loose crates, on a floor of their own
        stage.add({.shape = plane(vec<D>(0, 1)), .position = vec<D>(0, -1)});
        for (const Placed<D>& part : blocks)
            stage.add({.shape = part.shape, .position = part.position, .motion = Motion::dynamic, .mass = 50});
    }
    if constexpr (D == 2) {
        if (kind == 4)
            stage.add(
                {.shape = tiles({std::string(40, '#'), std::string(40, '#')}, {0.5f, 0.25f}), .position = {0, -0.5f}});
        if (kind == 5)
            for (int i = 0; i < 40; ++i) stage.add({.shape = chain({points[i], points[i + 1]})});
    } else {
        if (kind == 4)
            stage.add({.shape = heightfield(41, std::vector<float>(41 * 17, 0), {0.5f, 0.5f}), .position = {0, 0, -4}});
        if (kind == 5) {  // unwelded, with a T-junction at every corner
            std::vector<Vec3> vertices;
            std::vector<Triangle> triangles;
            for (int i = 0; i < 40; ++i)
                for (int j = 0; j < 6; ++j) {
                    const float x = 0.5f * i, z = -4.5f + 1.5f * j + 0.37f * (i % 3);
                    const auto first = static_cast<std::uint32_t>(vertices.size());
                    vertices.insert(vertices.end(),
                                    {{x, 0, z}, {x + 0.5f, 0, z}, {x, 0, z + 1.5f}, {x + 0.5f, 0, z + 1.5f}});
                    triangles.insert(triangles.end(),
                                     {{first, first + 1, first + 2}, {first + 1, first + 3, first + 2}});
                }
            stage.add({.shape = mesh(vertices, triangles)});
        }
    }
}

TEST_TURNING_AND_LOCKED(Seams, NothingSnagsOnAFlatFloor) {
    Random random(2);
    for (int trial = 0; trial < case_count(6 * shape_kinds * 3); ++trial) {
        Stage<D> stage(10);
        add_seamed_floor(stage, trial % 6);
        const int round = trial / (6 * shape_kinds);
        const Shape<D> shape = some_shape<D>(trial / 6, round == 0 ? 1 : random.real(0.05, 1));
        const float drift = round == 0 ? 0 : random.real(-0.5, 0.5);
        const Vec<D> velocity = vec<D>(round == 0 ? 5 : std::pow(10.0f, random.real(-0.5, 1.5)), 0, drift);
        const int kind = trial / 6 % shape_kinds;
        const bool topples = !locked && ((kind >= 2 && kind <= 4) || kind == first_tapered_kind);
        const bool is_one_body = stage.body_count() == 1;
        const float height = -shape.bounds().min.y;  // the first round starts exactly on seams
        const Body body = stage.add_dynamic(shape, vec<D>(2 + (round == 0 ? 0 : random.real(0, 1)), height), velocity);
        if (is_skipped(trial)) continue;
        for (int step = 0; step < 100 && stage.position(body).x < 17; ++step) {
            stage.run();
            ASSERT_LT(size_of(stage.velocity(body) - velocity - vec<D>(0, stage.velocity(body).y)),
                      (topples && !is_one_body ? 5e-3 : 1e-3) * velocity.x)
                << "trial " << trial << ", step " << step;
            if (topples) continue;
            ASSERT_NEAR(stage.position(body).y, height + skin / 2, skin * 0.6)
                << "trial " << trial << ", step " << step;
        }
        ASSERT_TRUE(topples || stage.count(Event::impact) == 0) << "trial " << trial;
    }
}

TEST_TURNING_AND_LOCKED(Seams, WhatIsPutDownJustShortOfOneSlidesOn) {
    for (int kind = 0; kind < 6; ++kind)
        for (const float short_by : {0.0006f, 0.01f, 0.033f}) {
            Stage<D> stage(10);
            add_seamed_floor(stage, kind);
            const Body body = stage.add_dynamic(ball<D>(0.22f), vec<D>(2.5f - short_by, 0.22f, 0.3f), vec<D>(0.85f));
            stage.run(10);
            EXPECT_NEAR(stage.velocity(body).x, 0.85, 1e-3) << "kind " << kind << ", short by " << short_by;
        }
}

TEST_TURNING_AND_LOCKED(Seams, ABoxSlidesFromAFloorOntoARamp) {
    Random random(3);
    for (int trial = 0; trial < case_count(200); ++trial) {
        Stage<D> stage(10);
        stage.add({.shape = sheet<D>({{-10, 0}, {0, 0}, {20, 5}})});
        // Many of these end a step within the skin of the ramp's foot.
        const Body body = stage.add_dynamic(cube<D>(1), vec<D>(-1.5f - random.real(-0.006, 0.006), 0.5f), vec<D>(6));
        stage.run(14);
        ASSERT_GT(stage.velocity(body).x, 5.3) << "trial " << trial;
    }
}

TEST_TURNING_AND_LOCKED(Seams, ABoxPassesADoorwayInAWallThatItSlidesAlong) {
    Random random(4);
    for (int trial = 0; trial < case_count(200); ++trial) {
        Stage<D> stage;
        for (const float x : {-3.0f, 3.0f}) stage.add({.shape = block<D>(4, 1), .position = vec<D>(x, -0.5f)});
        const Body body =
            stage.add_dynamic(cube<D>(0.5f), vec<D>(-2.25f - random.real(-0.006, 0.006), 0.26f), vec<D>(6, -1));
        stage.run(50);
        ASSERT_NEAR(stage.velocity(body).x, 6, 1e-4) << "trial " << trial;
    }
}

TEST_2D_3D(Seams, ABallRollsOverThemAtItsSpeed) {
    Random random(4);
    for (int trial = 0; trial < case_count(50); ++trial) {
        Stage<D> stage(10);
        add_seamed_floor(stage, std::array{0, 1, 2, 4, 5}[trial % 5]);
        const float radius = random.real(0.03, 1), speed = std::pow(10.0f, random.real(-0.5, 1.5));
        const Body body = stage.add(rolling_ball<D>(radius, speed, 2, trial < 5 ? 0 : random.real(-1, 1)));
        stage.set_bounce(body, trial % 2 ? 0.8f : 0);
        if (radius > 0.064f) stage.set_position(body, stage.position(body) - vec<D>(0, ride_height));  // it rests flush
        SCOPED_TRACE(testing::Message() << "trial " << trial << ", radius " << radius << ", speed " << speed);
        for (int step = 0; step < 100 && stage.position(body).x < 17; ++step) {
            stage.run();
            ASSERT_LT(size_of(stage.velocity(body) - vec<D>(speed)), 0.01 * speed) << "step " << step;
            ASSERT_NEAR(stage.position(body).y, radius + (radius > 0.064f ? 0 : ride_height), 0.002) << "step " << step;
        }
        ASSERT_EQ(stage.count(Event::impact), 0);
    }
}

}  // namespace
}  // namespace graze::test
