// The impulses that hits and contacts report, and the momenta that they keep.
#include "props.hpp"

namespace graze::test {
namespace {

TEST_TURNING_AND_LOCKED(Impulses, AnImpactTellsTheChangeOfMomentum) {
    Random random(1);
    for (int trial = 0; trial < case_count(100); ++trial) {
        Stage<D> stage;
        const float speed = std::pow(10.0f, random.real(0.2, 2.5)), bounce = trial % 4 < 2 ? 0 : random.real(0.2, 1);
        const bool is_free = trial % 2 != 0;
        stage.add({.shape = cube<D>(2), .motion = is_free ? Motion::dynamic : Motion::fixed, .mass = 6});
        stage.add({.shape = trial % 3 ? ball<D>(0.5f) : cube<D>(1),
                   .position = vec<D>(-1.5f - random.real(0.002, 0.2)),
                   .motion = Motion::dynamic,
                   .velocity = vec<D>(speed),
                   .mass = 3,
                   .bounce = bounce});
        stage.run(12);
        ASSERT_EQ(stage.count(Event::impact), 1) << "trial " << trial;
        const double expected = (is_free ? 2.0 : 3.0) * (1 + bounce) * speed;
        for (const WorldEvent<D>& event : stage.events) {
            if (event.kind != Event::impact) continue;
            ASSERT_NEAR(event.impulse, expected, 0.02 * expected) << "trial " << trial << ", speed " << speed;
        }
    }
}

TEST_TURNING_AND_LOCKED(Impulses, ContactsAtRestBearTheWeightAboveThem) {
    for (const float dt : {1.0f / 240, tick, 0.05f}) {
        Stage<D> stage(10, {.sleep = false});
        const Body floor = stage.add_floor();
        const Body low =
            stage.add({.shape = cube<D>(1), .position = vec<D>(0, 0.502f), .motion = Motion::dynamic, .mass = 2});
        const Body high =
            stage.add({.shape = ball<D>(0.5f), .position = vec<D>(0, 1.504f), .motion = Motion::dynamic, .mass = 5});
        stage.run(60, dt);
        float below = 0, above = 0;
        for (const BodyContact<D>& touch : stage.contacts(low)) {
            if (touch.b == floor) below += touch.impulse;
            if (touch.b == high) above += touch.impulse;
        }
        EXPECT_NEAR(below / dt, 70, 0.7) << dt;
        EXPECT_NEAR(above / dt, 50, 0.5) << dt;
    }
}

// About the origin. In 2D it lies along z.
template <int D>
Vec3 angular_momentum_of(const Stage<D>& stage, Body body) {
    const auto orbit = cross(mass_center_of(stage, body), stage.velocity(body)) * stage.mass(body);
    if constexpr (D == 2) {
        return {0, 0, orbit + stage.inertia(body) * stage.angular_velocity(body)};
    } else {
        Vec3 own = in_frame_of(stage, body, stage.position(body) + stage.angular_velocity(body));
        for (int axis = 0; axis < 3; ++axis) own[axis] *= stage.inertia(body)[axis];
        return orbit + rotate(stage.rotation(body), own);
    }
}

TEST_2D_3D(Impulses, AFreeHitKeepsBothMomenta) {
    Random random(2);
    for (int trial = 0; trial < case_count(100); ++trial) {
        Stage<D> stage(0, {.sleep = false});
        const float speed = random.real(2, 30);
        const Body a = stage.add({.shape = some_shape<D>(trial, 0.5f),
                                  .rotation = random.rotation<D>(),
                                  .motion = Motion::dynamic,
                                  .mass = random.real(1, 5),
                                  .bounce = random.real(0, 1)});
        const Body b = stage.add({.shape = some_shape<D>(trial / shape_kinds, 0.5f),
                                  .position = vec<D>(-1.1f, random.real(-0.3, 0.3)),
                                  .rotation = random.rotation<D>(),
                                  .motion = Motion::dynamic,
                                  .velocity = vec<D>(speed)});
        // An even inertia makes free flight exact.
        for (const Body body : {a, b}) stage.set_inertia(body, even_inertia<D>(0.05f * stage.mass(body)));
        const Vec3 before = angular_momentum_of(stage, b);
        stage.run(40);
        ASSERT_LT(size_of(stage.velocity(a) * stage.mass(a) + stage.velocity(b) - vec<D>(speed)), 1e-4 * speed)
            << "trial " << trial;
        // To what an error of 1 cm in the point of the hit would give.
        ASSERT_LT(size_of(angular_momentum_of(stage, a) + angular_momentum_of(stage, b) - before), 0.01 * speed)
            << "trial " << trial << ", speed " << speed;
    }
}

TEST(Impulses, ATumblingBrickKeepsItsAngularMomentum) {
    Stage<3> stage;
    const Body body =
        stage.add({.shape = box(1, 0.5f, 0.2f), .motion = Motion::dynamic, .angular_velocity = {3, 4, 2}});
    const Vec3 before = angular_momentum_of(stage, body);
    stage.run(120);
    EXPECT_LT(size_of(angular_momentum_of(stage, body) - before), 0.05 * size_of(before));
}

}  // namespace
}  // namespace graze::test
