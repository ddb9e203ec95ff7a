#include "world/stage.hpp"

namespace graze::test {
namespace {

// 10,000 balls at 1000 m/s, at every phase of a step, aimed at x = 50.
template <int D>
std::vector<Body> fire_volley(Stage<D>& stage) {
    Random random(1);
    const Layer bullets = stage.add_ghost_layer();
    std::vector<Body> balls(10'000);
    for (Body& body : balls) {
        Vec<D> start = random.point<D>(-9, 9);
        body = stage.add({.shape = ball<D>(0.05f),
                          .position = start,
                          .motion = Motion::dynamic,
                          .velocity = vec<D>(1000),
                          .layer = bullets});
    }
    return balls;
}

template <int D>
int count_behind_wall(float wall_speed) {
    Stage<D> stage;
    const Body wall = stage.add({.shape = block<D>(0.01f, 40, 40),
                                 .position = vec<D>(50),
                                 .motion = wall_speed == 0 ? Motion::fixed : Motion::kinematic,
                                 .velocity = vec<D>(-wall_speed)});
    const std::vector<Body> balls = fire_volley(stage);
    stage.run(6);
    EXPECT_EQ(stage.count(Event::collision_enter), 10'000);
    EXPECT_EQ(stage.count(Event::impact), 10'000);
    int behind = 0;
    for (const Body body : balls) behind += stage.position(body).x > stage.position(wall).x;
    return behind;
}

TEST(WherePeersFail, NoBallEndsBehindAThinWall) {
    EXPECT_EQ(count_behind_wall<3>(0), 0);
    EXPECT_EQ(count_behind_wall<2>(0), 0);
}

TEST(WherePeersFail, NoBallEndsBehindAnOncomingWall) {
    EXPECT_EQ(count_behind_wall<3>(10), 0);
    EXPECT_EQ(count_behind_wall<2>(10), 0);
}

TEST_2D_3D(WherePeersFail, NoCrossingOfAThinTriggerGoesUnreported) {
    Stage<D> stage;
    stage.add({.shape = block<D>(0.01f, 40, 40), .position = vec<D>(50), .trigger = true});
    fire_volley(stage);
    stage.run(6);
    EXPECT_EQ(10'000 - stage.count(Event::trigger_enter), 0);
    EXPECT_EQ(10'000 - stage.count(Event::trigger_exit), 0);
}

TEST(WherePeersFail, NoRayLeaksFromAClosedMesh) {
    constexpr std::uint32_t rings = 40, around = 60;
    Random random(2);
    std::vector<Vec3> vertices{{0, 10, 0}, {0, -10, 0}};
    std::vector<Triangle> triangles;
    const auto at = [](std::uint32_t ring, std::uint32_t i) {
        return ring == 0 ? 0 : ring > rings ? 1 : 2 + (ring - 1) * around + i % around;
    };
    for (std::uint32_t ring = 0; ring <= rings; ++ring)
        for (std::uint32_t i = 0; i < around; ++i) {
            const Vec2 profile =
                rotate(3.14159265f * static_cast<float>(ring) / (rings + 1), Vec2{random.real(9.9, 10.1), 0});
            const Vec2 flat = rotate(6.2831853f * static_cast<float>(i) / around, Vec2{profile.y, 0});
            if (ring > 0) vertices.emplace_back(flat.x, profile.x, flat.y);
            if (ring > 0) triangles.push_back({at(ring, i), at(ring, i + 1), at(ring + 1, i)});
            if (ring < rings) triangles.push_back({at(ring, i + 1), at(ring + 1, i + 1), at(ring + 1, i)});
        }
    Stage<3> stage;
    stage.add({.shape = mesh(vertices, triangles)});
    int leaks = 0;
    for (int i = 0; i < 1'000'000; ++i) {
        const Triangle& triangle = triangles[random.below(static_cast<int>(triangles.size()))];
        const Vec3 from = vertices[triangle[i % 3]], to = vertices[triangle[(i + 1) % 3]];
        const Vec3 target = i % 2 ? from : from + (to - from) * random.real(0, 1), origin = random.point<3>(-3, 3);
        leaks += !stage.raycast({origin, target - origin});
    }
    EXPECT_EQ(leaks, 0);
}

TEST_TURNING_AND_LOCKED(Tunnelling, NoShapePassesAWallOfNoThicknessAtAnySpeed) {
    Random random(3);
    for (int trial = 0; trial < case_count(210); ++trial) {
        Stage<D> stage;
        const float speed = std::pow(10.0f, random.real(1, 6)), size = std::pow(10.0f, random.real(-2.3, 0));
        const auto wall_motion = static_cast<Motion>(trial / shape_kinds % 3);
        const Body wall = stage.add({.shape = sheet<D>({{0, -500}, {0, 0}, {0, 500}}, 500),
                                     .motion = wall_motion,
                                     .velocity = vec<D>(wall_motion == Motion::fixed ? 0 : -speed * random.real(0, 1)),
                                     .mass = 5});
        const Body body = stage.add({.shape = some_shape<D>(trial, size),
                                     .position = random.point<D>(-1, 1) + vec<D>(-3),
                                     .rotation = random.rotation<D>(),
                                     .motion = Motion::dynamic,
                                     .velocity = vec<D>(speed),
                                     .angular_velocity = spin<D>(trial % 4 == 0 ? random.real(-40, 40) : 0),
                                     .bounce = trial % 5 == 0 ? 0.5f : 0});
        if (is_skipped(trial)) continue;
        for (int step = 0; step < 30 && std::abs(stage.position(wall).x) < 5000; ++step) {
            stage.run();
            // A dynamic wall turns a little too.
            const Vec<D> front = rotate(stage.rotation(wall), vec<D>(1));
            const Vec<D> middle = stage.position(body) + rotate(stage.rotation(body), stage.center_of_mass(body));
            const Vec<D> apart = stage.position(body) - stage.position(wall);
            if (size_of(apart - front * dot(apart, front)) > 490) break;  // it may have gone round the edge
            ASSERT_LT(dot((locked ? stage.position(body) : middle) - stage.position(wall), front), 0)
                << "trial " << trial << ", step " << step;
        }
        ASSERT_GE(stage.count(Event::collision_enter), 1) << "trial " << trial;
    }
}

TEST_TURNING_AND_LOCKED(Tunnelling, NothingSlipsThroughASharpCorner) {
    Random random(4);
    for (int trial = 0; trial < case_count(140); ++trial) {
        Stage<D> stage;
        const float opening = random.real(0.5, 30);
        stage.add({.shape = sheet<D>({{-30, opening}, {0, 0}, {-30, -opening}}, 1e4f)});
        const float height = opening * random.real(-0.5, 0.5);
        const Rotation<D> rotation = random.rotation<D>();
        const float climb = random.real(-50, 50), speed = random.real(200, 3000);
        const Body body = stage.add({.shape = some_shape<D>(trial, 0.1f),
                                     .position = vec<D>(-25, height),
                                     .rotation = rotation,
                                     .motion = Motion::dynamic,
                                     .velocity = vec<D>(speed, climb),
                                     .friction = 0});
        if (is_skipped(trial)) continue;
        // One that tumbles may be flung out at the open end again.
        for (int step = 0; step < 20 && stage.position(body).x > -30; ++step) {
            const Vec<D> now = stage.position(body);
            ASSERT_LT(std::abs(now.y), -now.x * opening / 30) << "trial " << trial;
            stage.run();
        }
        ASSERT_TRUE(!locked || stage.position(body).x > -10) << "trial " << trial;
    }
}

TEST_TURNING_AND_LOCKED(Tunnelling, ElasticBulletsStayInARoomAndKeepTheirSpeed) {
    Random random(5);
    for (const float half : {0.25f, 5.0f}) {
        Stage<D> stage;
        stage.add({.shape = room<D>(half)});
        const Layer ghosts = stage.add_ghost_layer();
        std::vector<Body> bullets(40);
        for (std::size_t i = 0; i < bullets.size(); ++i) {
            const Vec<D> start = i < 4 ? Vec<D>{} : random.point<D>(-half / 2, half / 2);
            const Vec<D> corner = detail::narrow(detail::splat<D>(1 / std::sqrt(D)));
            bullets[i] = stage.add({.shape = i % 3 ? ball<D>(i % 2 ? 0.01f : 0) : cube<D>(0.02f),
                                    .position = start,
                                    .motion = Motion::dynamic,
                                    .velocity = (i < 4 ? corner : random.direction<D>()) * 1000,
                                    .layer = ghosts,
                                    .bounce = 1});
        }
        for (int step = 0; step < case_count(half < 1 ? 10 : 120); ++step) {
            stage.run();
            stage.events.clear();
            for (const Body bullet : bullets) {
                ASSERT_LT(largest_component(detail::widen(stage.position(bullet))), half)
                    << bullet.index << " at step " << step;
                // A cube trades some of its speed for spin.
                ASSERT_NEAR(std::sqrt(2 * stage.kinetic_energy(bullet)), 1000, 0.05)
                    << bullet.index << " at step " << step;
            }
        }
    }
}

TEST_TURNING_AND_LOCKED(Tunnelling, AnElasticGasKeepsItsEnergyAndNeverOverlaps) {
    Random random(6);
    Stage<D> stage;
    stage.add({.shape = room<D>(6)});
    std::vector<Body> balls;
    for (int y = -4; y <= 4; y += 2)
        for (int x = -4; x <= 4; x += 2)
            balls.push_back(stage.add({.shape = ball<D>(0.4f),
                                       .position = vec<D>(x, y),
                                       .motion = Motion::dynamic,
                                       .velocity = random.direction<D>() * 200,
                                       .bounce = 1}));
    for (int step = 0; step < case_count(120); ++step) {
        stage.run();
        double energy = 0;
        for (const Body a : balls) {
            energy += 2 * stage.kinetic_energy(a);
            ASSERT_LT(largest_component(detail::widen(stage.position(a))), 5.602);  // a hit takes a gap
            for (const Body b : balls)
                ASSERT_TRUE(a == b || size_of(stage.position(a) - stage.position(b)) > 0.79) << step;
        }
        ASSERT_NEAR(energy / (25 * 200 * 200), 1, 0.01) << "step " << step;
    }
}

TEST_TURNING_AND_LOCKED(Tunnelling, FollowersStopBehindALeaderThatStopped) {
    Stage<D> stage;
    stage.add({.shape = block<D>(0.01f, 4), .position = vec<D>(5)});
    std::vector<Body> train(12);
    for (std::size_t i = 0; i < train.size(); ++i)
        train[i] = stage.add_dynamic(cube<D>(0.2f), vec<D>(-0.5f * static_cast<float>(i)), vec<D>(1000),
                                     1 + static_cast<float>(i * i));
    for (int step = 0; step < 20; ++step) {
        stage.run();
        for (std::size_t i = 1; i < train.size(); ++i)
            ASSERT_LT(stage.position(train[i]).x, stage.position(train[i - 1]).x - 0.2f + skin)
                << i << " at step " << step;
    }
    EXPECT_NEAR(stage.position(train[0]).x, 4.895, skin);
    EXPECT_NEAR(stage.position(train[11]).x, 4.895 - 11 * 0.2, 11 * skin);
    EXPECT_NEAR(stage.velocity(train[11]).x, 0, 1e-3);
}

TEST_TURNING_AND_LOCKED(Tunnelling, AFastWallSweepsUpARowOfBodies) {
    Stage<D> stage;
    const Body wall = stage.add({.shape = block<D>(0.01f, 4), .motion = Motion::kinematic, .velocity = vec<D>(600)});
    std::vector<Body> row{wall};
    for (int i = 1; i <= 12; ++i)
        row.push_back(stage.add_dynamic(cube<D>(0.2f), vec<D>(1.5f * i), {}, i % 2 ? 1.0f : 100.0f));
    for (int step = 0; step < 6; ++step) {
        stage.run();
        for (std::size_t i = 1; i < row.size(); ++i)
            ASSERT_GT(stage.position(row[i]).x, stage.position(row[i - 1]).x + 0.09f) << i << " at step " << step;
    }
    EXPECT_NEAR(stage.velocity(row.back()).x, 600, 0.01);
    EXPECT_EQ(stage.count(Event::crushed), 0);
}

TEST_TURNING_AND_LOCKED(Tunnelling, ASpinningPaddleNeverPassesThroughABall) {
    Random random(7);
    for (int trial = 0; trial < case_count(60); ++trial) {
        Stage<D> stage;
        const float rate = random.real(3, 170), angle = random.real(0.3, 2.8), reach = random.real(0.6, 1.9);
        const Body paddle =
            stage.add({.shape = block<D>(4, 0.02f), .motion = Motion::kinematic, .angular_velocity = spin<D>(rate)});
        const Vec2 start = rotate(angle, Vec2{reach, 0});
        const Body body = stage.add_dynamic(some_shape<D>(trial % 5, 0.08f), vec<D>(start.x, start.y));
        stage.run(static_cast<int>(angle / rate / tick) + 1);
        ASSERT_GE(stage.count(Event::collision_enter), 1) << "trial " << trial;
        for (int step = 0; step < 60; ++step) {
            stage.run();
            ASSERT_GT(stage.distance(paddle, body), -skin) << "trial " << trial;
        }
        // It slides along the blade and leaves at the tip, so it is at least as fast as the tip, less its own size.
        ASSERT_GT(size_of(stage.velocity(body)), 0.9 * reach * rate) << "trial " << trial;
        ASSERT_LT(size_of(stage.velocity(body)), 1.6 * 2 * rate) << "trial " << trial;
    }
}

TEST_TURNING_AND_LOCKED(Tunnelling, PathsThatCrossAtDifferentTimesDoNotMeet) {
    Stage<D> stage;
    const Body early = stage.add_dynamic(ball<D>(0.05f), vec<D>(-2), vec<D>(600));
    const Body late = stage.add_dynamic(ball<D>(0.05f), vec<D>(0, -2.3f), vec<D>(0, 600));
    stage.run();
    EXPECT_TRUE(stage.events.empty());
    EXPECT_NEAR(stage.position(early).x, 8, 1e-4);
    EXPECT_NEAR(stage.position(late).y, 7.7, 1e-4);
}

TEST_TURNING_AND_LOCKED(Tunnelling, ABulletHitsASleepingBodyInTheSameStep) {
    Stage<D> stage(10);
    stage.add_floor();
    const Body crate = stage.add_dynamic(block<D>(0.05f, 1), vec<D>(0, 0.5f), {}, 9);
    stage.run(60);
    ASSERT_TRUE(stage.is_asleep(crate));
    const Body bullet = stage.add_dynamic(ball<D>(0.01f), vec<D>(-5, 0.5f), vec<D>(1000));
    stage.run();
    EXPECT_NEAR(stage.velocity(crate).x, 100, 0.01);
    EXPECT_NEAR(stage.position(crate).x, 100 * (tick - 4.965 / 1000), skin);
    EXPECT_LT(stage.position(bullet).x, stage.position(crate).x);
    EXPECT_EQ(stage.count(Event::collision_exit), 0);
}

}  // namespace
}  // namespace graze::test
