// What the solver promises at any bounce, mass and time step. Each trial has its own seed.
#include "trials.hpp"

namespace graze::test {
namespace {

// Of any kind, within 0.3 of its place.
template <int D>
Body add_any_prop(Stage<D>& stage, Conditions& given, Vec<D> place, float speed = 0) {
    const int kind =
        given.trial % 8 == 3 ? shape_kinds - 1 - given.random.below(3) : given.random.below(first_tapered_kind);
    const Body body = stage.add({.shape = some_shape<D>(kind, given.random.real(0.15, 0.3)),
                                 .position = place,
                                 .rotation = given.random.rotation<D>(),
                                 .motion = Motion::dynamic,
                                 .velocity = given.random.direction<D>() * speed,
                                 .mass = given.mass(),
                                 .bounce = given.bounce,
                                 .friction = given.friction});
    stage.set_inertia(body, stage.inertia(body));  // along its own axes, so that its energy can be told
    return body;
}

// 9 or 8 of them, within 1 of `middle` along each axis.
template <int D>
std::vector<Body> add_cluster(Stage<D>& stage, Conditions& given, Vec<D> middle, float speed) {
    const int side = D == 2 ? 3 : 2;
    std::vector<Body> props(D == 2 ? 9 : 8);
    for (int i = 0; i < static_cast<int>(props.size()); ++i) {
        const int row = i / side % side, layer = i / side / side;
        const Vec<D> cell = vec<D>(i % side, row, layer) - vec<D>(0.5f, 0.5f, 0.5f) * (side - 1);
        props[i] = add_any_prop(stage, given, middle + cell * 0.65f, speed);
    }
    return props;
}

// A centred cube, 3 wide inside: of thick walls, thin walls, a surface, or separate blocks. Returns a body in its
// frame.
template <int D>
Body add_container(Stage<D>& stage, int kind, Motion motion) {
    const Vec<D> size = vec<D>(3, 3, 3);
    if (kind % 4 < 2) return stage.add({.shape = compound(walls_round(size, kind % 4 ? 0.02f : 1)), .motion = motion});
    if (kind % 4 == 2) return stage.add({.shape = room<D>(1.5f), .motion = motion});
    Body last;
    for (const Placed<D>& wall : walls_round(size, 0.3f))
        last = stage.add({.shape = compound(std::vector{wall}), .motion = motion});
    return last;
}

template <int D>
void check_inside(const Stage<D>& stage, Body container, const std::vector<Body>& props, int step) {
    for (const Body body : props) {
        const Vec<D> place = in_frame_of(stage, container, stage.position(body));
        for (int axis = 0; axis < D; ++axis)
            ASSERT_LT(std::abs(place[axis]), 1.5) << "step " << step << ", body " << body.index;
    }
}

// 1. Energy

template <int D>
void check_energy_never_rises(Stage<D>& stage, const Conditions& given, const std::vector<Body>& props) {
    double weight = 0;
    for (const Body body : props) weight -= stage.mass(body) * stage.gravity().y;
    const auto energy = [&] {
        std::pair<double, double> sum;
        for (const Body body : props) {
            sum.first += stage.kinetic_energy(body);
            sum.second -= static_cast<double>(stage.mass(body)) * stage.gravity().y * mass_center_of(stage, body).y;
        }
        return sum;
    };
    for (int step = 0; step < std::min(150, given.steps(2)); ++step) {
        // At worst, each overlap is under all the bodies. One that turns may also dip and be lifted within the step.
        double lift = stage.locks_rotation ? 2e-5 : 2e-4;
        for (const BodyContact<D>& touch : stage.contacts()) lift += std::max(0.0f, ride_height - touch.distance);
        const auto [kinetic, potential] = energy();
        stage.run(1, given.dt);
        const auto [new_kinetic, new_potential] = energy();
        ASSERT_LE(new_kinetic + new_potential - kinetic - potential, 1e-3 * kinetic + weight * lift + 1e-6)
            << "step " << step << ": kinetic " << kinetic << " to " << new_kinetic << ", weight " << weight << ", lift "
            << lift;
    }
}

TEST_TURNING_AND_LOCKED(Energy, NeverRisesInAWeightlessBox) {
    for_trials(12,
               [](Conditions& given) {
                   Stage<D> stage;
                   add_container(stage, given.trial, Motion::fixed);
                   check_energy_never_rises(stage, given, add_cluster<D>(stage, given, {}, given.random.real(1, 20)));
               },
               {158, 326, 989});
}

TEST_TURNING_AND_LOCKED(Energy, NeverRisesInAWedge) {
    for_trials(12, [](Conditions& given) {
        Stage<D> stage(10);
        const float depth = given.random.real(1, 8);
        stage.add({.shape = sheet<D>({{-1.5f, 9}, {-1.5f, 0}, {0, -depth}, {1.5f, 0}, {1.5f, 9}}, 50)});
        check_energy_never_rises(stage, given, add_cluster(stage, given, vec<D>(0, 1), 3));
    });
}

TEST_TURNING_AND_LOCKED(Energy, NeverRisesWhenARamDrivesAChainIntoAWall) {
    for_trials(12,
               [](Conditions& given) {
                   Stage<D> stage(given.trial % 2 ? 10 : 0);
                   add_hall(stage, vec<D>(8, 0.8f, 0.8f));
                   std::vector<Body> props(6);
                   for (int i = 0; i < 6; ++i) props[i] = add_any_prop(stage, given, vec<D>(3.6f - 0.62f * i, 0.4f));
                   props.push_back(stage.add_dynamic(block<D>(1, 0.78f, 0.78f), vec<D>(-1, 0.4f),
                                                     vec<D>(given.random.real(3, 20)), given.mass_ratio));
                   check_energy_never_rises(stage, given, props);
               },
               {16, 116, 168, 222});
}

TEST_TURNING_AND_LOCKED(Energy, NeverRisesWhenAHeavyBallChasesALightOneIntoAWedge) {
    for_trials(20, [](Conditions& given) {
        Stage<D> stage(10);
        given.dt = 0.05f;
        SCOPED_TRACE("but with dt 1/20");
        stage.add({.shape = sheet<D>({{-1.5f, 9}, {-1.5f, 0}, {0, -given.random.real(4, 8)}, {1.5f, 0}, {1.5f, 9}})});
        const Body light = stage.add_dynamic(ball<D>(0.25f), vec<D>(given.random.real(-1, 1), 1));
        const Body heavy = stage.add_dynamic(ball<D>(0.25f), vec<D>(given.random.real(-1, 1), 1.6f), {}, 1000);
        check_energy_never_rises(stage, given, {light, heavy});
    });
}

// A plank on a log, and a roly-poly.
TEST_2D_3D(Energy, NeverBuildsUpInWhatRocks) {
    for_trials(8, [](Conditions& given) {
        Stage<D> stage(10);
        const float radius = given.random.real(0.3, 2), length = given.random.real(0.5, 3);
        const bool is_plank = given.trial % 2 == 0;
        Shape<D> log = ball<D>(radius);
        if constexpr (D == 3)
            if (given.trial % 4 == 0) log = capsule(Vec3{0, 0, -2}, Vec3{0, 0, 2}, radius);
        stage.add({.shape = is_plank ? log : block<D>(20, 2 * radius), .position = vec<D>(0, -radius), .friction = 1});
        BodyDef<D> def = grounded_prop(is_plank ? block<D>(length, 0.1f, 0.5f) : ball<D>(radius));
        def.angular_velocity = spin<D>(0.2f);
        def.friction = 1;
        if (!is_plank) def.center_of_mass = vec<D>(0, -radius / 3);
        const Body body = stage.add(def);
        const auto fastest_in = [&](float seconds) {
            float fastest = 0;
            for (int step = 0; step < given.steps(seconds); ++step) {
                stage.run(1, given.dt);
                fastest = std::max(fastest, std::abs(spin_of(stage, body)));
            }
            return fastest;
        };
        const float first = fastest_in(6);
        fastest_in(10);
        EXPECT_LE(fastest_in(6), first) << "radius " << radius << ", length " << length;
    });
}

// A piston, a closing wedge, a drum or a walker. All drive at 3 m/s or less, and the first two leave no room.
template <int D>
void add_squeezer(Stage<D>& stage, int kind) {
    const Body container =
        add_container(stage, kind % 4 == 2 ? 2 : 0, kind % 4 == 2 ? Motion::kinematic : Motion::fixed);
    if (kind % 4 == 0)
        stage.add(
            {.shape = block<D>(4, 4), .position = vec<D>(-3.2f), .motion = Motion::kinematic, .velocity = vec<D>(2)});
    if (kind % 4 == 1)
        stage.add({.shape = block<D>(6, 2),
                   .position = vec<D>(0, 2.5f),
                   .rotation = tilt<D>(0.25f),
                   .motion = Motion::kinematic,
                   .velocity = vec<D>(0, -2)});
    if (kind % 4 == 2) stage.set_angular_velocity(container, spin<D>(1.4f));
    if (kind % 4 == 3)
        stage.add({.shape = capsule(0.2f, 1.8f),
                   .position = vec<D>(-1.25f, -0.598f),
                   .motion = Motion::character,
                   .walk = vec<D>(3)});
}

TEST_TURNING_AND_LOCKED(Energy, SqueezedBodiesGainNoSpeedWithoutBound) {
    for_trials(4, [](Conditions& given) {
        Stage<D> stage(10);
        add_squeezer(stage, given.trial);
        const auto props = add_cluster<D>(stage, given, {}, 1);
        for (int step = 0; step < given.steps(2); ++step) {
            stage.run(1, given.dt);
            ASSERT_LT(top_speed_of(stage, props), 200) << "step " << step;
        }
    });
}

// 2. Work

TEST_TURNING_AND_LOCKED(Work, IsBoundedByBodiesAndContactsInASqueeze) {
    for_trials(8, [](Conditions& given) {
        std::size_t questions = 0;
        Stage<D> stage(10, {.allow_contact = [&](const BodyContact<D>&) { return ++questions != 0; }});
        add_squeezer(stage, given.trial);
        const auto props = add_cluster<D>(stage, given, {}, 1);
        for (const Body body : props) stage.set_vetoes(body, true);
        for (int step = 0; step < given.steps(2); ++step) {
            questions = 0;
            stage.events.clear();
            stage.run(1, given.dt);
            const std::size_t size = stage.body_count() + stage.contacts().size();
            ASSERT_LT(stage.events.size(), 100 * size) << "step " << step;
            ASSERT_LT(questions, 1000 * size) << "step " << step;
        }
    });
}

// 3. Containers

template <int D>
void check_containment(Conditions& given, float speed, float rate) {
    Stage<D> stage(10);
    const Body container = add_container(stage, given.trial, speed + rate > 0 ? Motion::kinematic : Motion::fixed);
    const std::vector<Body> walls = stage.bodies();
    const auto props = add_cluster<D>(stage, given, {}, given.trial % 3 ? 3 : 60);
    for (int step = 0; step < std::min(120, given.steps(2)) && !given.has_failed(); ++step) {
        if (step % 20 == 0 && speed + rate > 0) {
            const Vec<D> velocity = given.random.direction<D>() * speed, axis = given.random.direction<D>();
            for (const Body wall : walls) {
                stage.set_velocity(wall, velocity);
                if constexpr (D == 2)
                    stage.set_angular_velocity(wall, axis.x * rate);
                else
                    stage.set_angular_velocity(wall, axis * rate);
            }
        }
        stage.events.clear();
        stage.run(1, given.dt);
        SCOPED_TRACE(testing::Message() << "speed " << speed << ", rate " << rate);
        check_inside(stage, container, props, step);
        ASSERT_EQ(stage.count(Event::crushed), 0) << "step " << step;
    }
}

TEST_TURNING_AND_LOCKED(Containers, ThatStandKeepEverything) {
    for_trials(8, [](Conditions& given) { check_containment<D>(given, 0, 0); });
}

TEST_TURNING_AND_LOCKED(Containers, ThatAreShakenKeepEverything) {
    for_trials(8, [](Conditions& given) { check_containment<D>(given, given.random.real(1, 20), 0); }, {38, 634});
}

TEST_TURNING_AND_LOCKED(Containers, ThatTurnKeepEverything) {
    for_trials(8,
               [](Conditions& given) {
                   const float rate = given.random.real(1, 10);
                   check_containment<D>(given, given.trial % 8 < 4 ? 0 : 3, rate);
               },
               {216, 274, 306, 487});
}

TEST_TURNING_AND_LOCKED(Containers, AFastDrumKeepsOneBallOutOfItsWalls) {
    for (const float rate : {6.0f, 9.0f, 12.0f, 17.0f, 30.0f}) {
        Stage<D> stage(10);
        const Body drum =
            stage.add({.shape = room<D>(1.5f), .motion = Motion::kinematic, .angular_velocity = spin<D>(rate)});
        const Body body = stage.add({.shape = ball<D>(0.2f), .position = vec<D>(0, -1), .motion = Motion::dynamic});
        for (int step = 0; step < 120; ++step) {
            stage.run();
            const Vec<D> place = in_frame_of(stage, drum, stage.position(body));
            ASSERT_LT(std::max(std::abs(place.x), std::abs(place.y)), 1.31) << "rate " << rate << ", step " << step;
        }
    }
}

TEST_TURNING_AND_LOCKED(Containers, KeepWhatIsCrushedInThem) {
    for_trials(4, [](Conditions& given) {
        Stage<D> stage(10);
        const Body container = add_container(stage, given.trial, Motion::fixed);
        stage.add(
            {.shape = block<D>(4, 4), .position = vec<D>(-3.2f), .motion = Motion::kinematic, .velocity = vec<D>(2)});
        const auto props = add_cluster<D>(stage, given, {}, 1);
        for (int step = 0; step < given.steps(1.5f) && !given.has_failed(); ++step) {
            stage.run(1, given.dt);
            check_inside(stage, container, props, step);
        }
    });
}

// The piston stops where the props would still fit end to end.
TEST_TURNING_AND_LOCKED(Containers, APistonThatLeavesRoomCrushesNothing) {
    for_trials(12, [](Conditions& given) {
        Stage<D> stage(10);
        add_hall(stage, vec<D>(12, 1, 1));
        const float speed = given.random.real(2, 15);
        const Body piston = stage.add({.shape = cube<D>(2), .position = vec<D>(-4, 0.5f), .motion = Motion::kinematic});
        std::vector<Body> props(5);
        for (int i = 0; i < 5; ++i) props[i] = add_any_prop(stage, given, vec<D>(-2.5f + 0.7f * i, 0.35f));
        for (int step = 0; step < given.steps(5.8f / speed + 0.2f); ++step) {
            stage.move_to(piston, vec<D>(std::min(1.8f, stage.position(piston).x + speed * given.dt), 0.5f));
            stage.run(1, given.dt);
            ASSERT_EQ(stage.count(Event::crushed), 0) << "step " << step << ", speed " << speed;
        }
        for (const Body body : props) ASSERT_GT(stage.position(body).x, 2.8) << "speed " << speed;
    });
}

// 4. Bounces

TEST_TURNING_AND_LOCKED(Bounces, AsManyBallsLeaveACradleAsHitIt) {
    for_trials(60, [](Conditions& given) {
        Stage<D> stage;
        const int count = 4 + given.random.below(12), swung = 1 + given.random.below(3);
        const float speed = std::pow(10.0f, given.random.real(-0.2, 1.7)), gap = 0.001f * given.random.below(4),
                    radius = given.random.real(0.03, 0.5);
        const float mass = given.mass();
        std::vector<Body> balls(count);
        for (int i = 0; i < count; ++i)
            balls[i] = stage.add({.shape = ball<D>(radius),
                                  .position = vec<D>((2 * radius + gap) * i - (i < swung ? 0.1f : 0)),
                                  .motion = Motion::dynamic,
                                  .velocity = vec<D>(i < swung ? speed : 0),
                                  .mass = mass,
                                  .bounce = 1,
                                  .friction = given.friction});
        stage.run(given.steps(0.2f / speed) + 20, given.dt);
        for (int i = 0; i < count; ++i)
            ASSERT_NEAR(stage.velocity(balls[i]).x, i < count - swung ? 0 : speed, 0.03 * speed)
                << "ball " << i << " of " << count << ", swung " << swung << ", gap " << gap << ", speed " << speed
                << ", radius " << radius;
    });
}

TEST_TURNING_AND_LOCKED(Bounces, ABreakScattersARackAndKeepsItsEnergy) {
    for_trials(30, [](Conditions& given) {
        Stage<D> stage;
        const float speed = given.random.real(3, 12), radius = given.trial % 2 ? 0.0286f : 0.25f,
                    pitch = 2 * radius + 0.001f * given.random.below(4);
        std::vector<Body> balls{
            stage.add_dynamic(ball<D>(radius), vec<D>(-0.8f, given.random.real(-0.2, 0.2) * radius), vec<D>(speed))};
        for (int row = 0; row < 5; ++row)
            for (int i = 0; i <= row; ++i)
                balls.push_back(stage.add_dynamic(ball<D>(radius), vec<D>(0.8660254f * row, i - 0.5f * row) * pitch));
        for (const Body body : balls) stage.set_bounce(body, 1);
        stage.run(given.steps(0.5f), given.dt);
        double energy = 0;
        int moving = 0;
        Vec<D> momentum;
        for (const Body body : balls) {
            energy += stage.kinetic_energy(body);
            momentum += stage.velocity(body);
            moving += size_of(stage.velocity(body)) > 0.02 * speed;
        }
        SCOPED_TRACE(testing::Message() << "speed " << speed << ", pitch " << pitch);
        EXPECT_LT(size_of(momentum - vec<D>(speed)), 1e-3 * speed);
        EXPECT_NEAR(2 * energy / speed / speed, 0.98, 0.021);
        EXPECT_GE(moving, 6);
        EXPECT_GT(stage.velocity(balls[0]).x, -0.35 * speed);  // off two touching balls, a third comes back
    });
}

// 5. Piles and curves

TEST_TURNING_AND_LOCKED(Piles, FortyDeepSettleAndSleep) {
    for_trials(2, [](Conditions& given) {
        Stage<D> stage(10);
        add_hall(stage, vec<D>(D == 2 ? 1.3f : 0.7f, 100, 0.7f));
        std::vector<Body> pile;
        for (int row = 0; row < 40; ++row)
            for (int column = 0; column < (D == 2 ? 2 : 1); ++column) {
                const int kind = given.trial % 2 ? given.random.below(4) : 0;  // convex
                pile.push_back(stage.add({.shape = some_shape<D>(kind, given.random.real(0.25, 0.3)),
                                          .position = vec<D>(D == 2 ? 0.64f * column - 0.32f : 0, 0.32f + 0.61f * row) +
                                                      given.random.point<D>(-0.004, 0.004),
                                          .motion = Motion::dynamic,
                                          .mass = given.mass(),
                                          .bounce = given.bounce / 2,
                                          .friction = 0.2f + given.friction}));
            }
        for (int step = 0; step < given.steps(20) && stage.stats().asleep < pile.size(); ++step) stage.step(given.dt);
        validate<D>(stage);
        EXPECT_LT(worst_overlap_in(stage), 0.03);
        EXPECT_EQ(stage.stats().asleep, pile.size()) << "top speed " << top_speed_of(stage, pile);
    });
}

TEST_TURNING_AND_LOCKED(Curves, AFrictionlessBodyKeepsItsSpeedRoundOne) {
    for_trials(12, [](Conditions& given) {
        Stage<D> stage;
        const float radius = given.random.real(0.3, 3), speed = radius * std::pow(10.0f, given.random.real(0, 2)),
                    size = radius * given.random.real(0.03, 0.2);
        std::vector<Vec2> points{{-radius, -radius}};
        for (int i = 0; i <= 256; ++i) points.push_back(rotate(3.14159265f * i / 256, Vec2{0, -radius}));
        stage.add({.shape = sheet<D>(points)});
        const Body body = stage.add_dynamic(ball<D>(size), vec<D>(-radius / 2, size + ride_height - radius, 0.3f),
                                            vec<D>(speed), given.mass());
        stage.set_bounce(body, given.bounce);
        stage.run(given.steps(4.2f * radius / speed) + 2, given.dt);
        SCOPED_TRACE(testing::Message() << "radius " << radius << ", speed " << speed << ", size " << size);
        EXPECT_NEAR(size_of(stage.velocity(body)) / speed, 0.975, 0.026);  // its corners leave 0.98
        EXPECT_LT(stage.velocity(body).x, -0.9 * speed);
    });
}

// 6. Burial

// Lets a prop come to lie on y = 0, has `raise` put the ground higher, and finds the prop on that.
template <int D>
void check_comes_out_on_top(Stage<D>& stage, Conditions& given, float height, const auto& raise) {
    given.bounce /= 2;
    const Vec<D> place = vec<D>(given.random.real(-0.5, 0.5), 0.31f, 0.2f);
    const Body body = add_any_prop(stage, given, place);
    stage.set_rolling_resistance(body, 0.2f);
    stage.set_linear_damping(body, 2);
    stage.run(given.steps(1.5f), given.dt);
    const Vec<D> before = stage.position(body);
    raise();
    SCOPED_TRACE(testing::Message() << "height " << height << ", shape " << static_cast<int>(stage.shape(body).kind()));
    for (int step = 0; step < given.steps(1); ++step) {
        stage.run(1, given.dt);
        ASSERT_LT(stage.velocity(body).y, 1) << "thrown at step " << step;
    }
    EXPECT_NEAR(stage.position(body).y, height + 0.16, 0.16);
    EXPECT_NEAR(stage.position(body).x, before.x, 0.6);
    EXPECT_LT(worst_overlap_in(stage), 0.005);
}

TEST(Burial, RaisedTerrainLiftsAnyBody) {
    for_trials(30, [](Conditions& given) {
        Stage<3> stage(10);
        const Body land =
            stage.add({.shape = heightfield(9, std::vector<float>(81, 0), {1, 1}), .position = {-4, 0, -4}});
        const float height = std::pow(10.0f, given.random.real(-1.5, 0.5));
        check_comes_out_on_top(stage, given, height, [&] {
            for (int i = 0; i < 81; ++i) stage.set_height(land, i % 9, i / 9, height);
        });
    });
}

TEST(Burial, FlushTilesDoNotHoldABody) {
    for_trials(40, [](Conditions& given) {
        Stage<2> stage(10);
        const float cell = given.random.real(0.3, 1);
        const int rows = 1 + given.random.below(2);
        const Body map = stage.add({.shape = tiles(30, std::vector<std::uint16_t>(240, 0), {cell, cell}),
                                    .position = {-15 * cell, -4 * cell}});
        const auto fill = [&](int from, int to) {
            for (int i = 30 * from; i < 30 * to; ++i) stage.set_tile(map, i % 30, i / 30, 1);
        };
        fill(0, 4);
        check_comes_out_on_top(stage, given, cell * rows, [&] { fill(4, 4 + rows); });
    });
}

TEST_TURNING_AND_LOCKED(Burial, FlushBlocksDoNotHoldABody) {
    for_trials(20,
               [](Conditions& given) {
                   Stage<D> stage(10);
                   stage.add({.shape = block<D>(40, 10, 40), .position = vec<D>(0, -5)});
                   const float height = given.random.real(0.1, 1.5), width = given.random.real(0.5, 1.5);
                   check_comes_out_on_top(stage, given, height, [&] {
                       for (int i = -6; i <= 6; ++i)
                           stage.add({.shape = block<D>(width, height, 10), .position = vec<D>(width * i, height / 2)});
                   });
               },
               {36, 105, 141});
}

}  // namespace
}  // namespace graze::test
