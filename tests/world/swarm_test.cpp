// Many bodies that are teleported and only detected.
#include <limits>

#include "world/stage.hpp"

namespace graze::test {
namespace {

template <int D>
struct Swarm {
    std::vector<Placed<D>> placed;
    std::vector<Vec<D>> strides;

    Swarm(Random& random, int count, float side, float middle) {
        for (int i = 0; i < count; ++i) {
            const int kind = i % 9 == 0 ? random.below(shape_kinds) : random.below(3);
            const float size = random.real(0.2, 1.2);
            placed.push_back({some_shape<D>(kind, size), random.point<D>(middle - side / 2, middle + side / 2)});
            strides.push_back(random.point<D>(-0.05, 0.05));
        }
    }

    std::vector<Body> add_to(World<D>& world) const {
        std::vector<Body> bodies;
        bodies.reserve(placed.size());
        for (const Placed<D>& one : placed)
            bodies.push_back(world.add({.shape = one.shape, .position = one.position, .motion = Motion::kinematic}));
        return bodies;
    }

    // A quaternion may have any length.
    std::vector<Pose<D>> advance(Random& random) {
        std::vector<Pose<D>> poses;
        for (std::size_t i = 0; i < placed.size(); ++i) {
            placed[i].position += strides[i];
            if (random.chance(0.1)) {
                Rotation<D>& turn = placed[i].rotation = random.rotation<D>();
                if constexpr (D == 3) {
                    const float length = std::array{1.0f, 1.0f, 0.01f, 30.0f, 1e-20f, 1e20f}[random.below(6)];
                    turn = {turn.x * length, turn.y * length, turn.z * length, turn.w * length};
                }
            }
            poses.push_back({placed[i].position, placed[i].rotation});
        }
        return poses;
    }
};

TEST_2D_3D(Swarm, ItsContactsAreThoseOfTheQueryOfEachPair) {
    Random random(D);
    for (int trial = 0; trial < case_count(2); ++trial) {
        Swarm<D> swarm(random, 100, D == 2 ? 20 : 8, trial % 2 == 0 ? 0 : 5000);
        Stage<D> stage;
        const std::vector<Body> bodies = swarm.add_to(stage);
        std::vector<BodyContact<D>> contacts;
        for (int step = 0; step < 30; ++step) {
            const auto was_open = stage.open;
            stage.set_poses(bodies, swarm.advance(random));
            stage.run();
            stage.contacts(contacts);
            ASSERT_EQ(contacts.size(), stage.open.size());
            auto listed = contacts.begin();
            for (std::size_t a = 0; a < bodies.size(); ++a)
                for (std::size_t b = a + 1; b < bodies.size(); ++b) {
                    const float within = was_open.contains({false, bodies[a], bodies[b]}) ? 0.004f : 0;
                    const auto expected = contact(swarm.placed[a], swarm.placed[b], within);
                    const bool is_listed = listed != contacts.end() && listed->a == bodies[a] && listed->b == bodies[b];
                    ASSERT_EQ(is_listed, static_cast<bool>(expected)) << a << " and " << b << " in step " << step;
                    if (!is_listed) continue;
                    ASSERT_NEAR(listed->distance, expected->distance, 1e-6);
                    ASSERT_LT(size_of(listed->normal - expected->normal), 1e-5);
                    ++listed;
                }
        }
        EXPECT_GT(stage.count(Event::collision_exit), 20);
    }
}

TEST_2D_3D(Swarm, ThreadsAndTheWayOfTeleportingChangeNothing) {
    Random random(3);
    Swarm<D> swarm(random, 5000, D == 2 ? 130 : 30, 0);
    World<D> singly({.threads = 1}), together({.threads = 3});
    const std::vector<Body> bodies = swarm.add_to(singly);
    swarm.add_to(together);
    for (World<D>* world : {&singly, &together}) {
        world->set_motion(bodies[10], Motion::fixed);
        world->set_motion(bodies[2500], Motion::dynamic);
        world->set_velocity(bodies[4000], vec<D>(1));
    }
    std::vector<BodyContact<D>> first, second;
    for (int step = 0; step < 8; ++step) {
        std::vector<Body> listed = bodies;
        const std::vector<Pose<D>> poses = swarm.advance(random);
        if (step == 5) listed.back() = listed.front();  // the later pose counts
        for (std::size_t i = 0; i < listed.size(); ++i) singly.set_pose(listed[i], poses[i]);
        together.set_poses(listed, poses);
        const auto same_pair = [](const auto& p, const auto& q) {
            return p.a == q.a && p.b == q.b && p.normal == q.normal;
        };
        const auto events = singly.step(tick);
        ASSERT_TRUE(std::ranges::equal(events, together.step(tick), same_pair));
        validate(singly), validate(together);
        ASSERT_EQ(singly.hash(), together.hash());
        singly.contacts(first);
        together.contacts(second);
        ASSERT_TRUE(std::ranges::equal(first, second, same_pair));
    }
    EXPECT_GT(first.size(), 2048u);
}

TEST_2D_3D(Swarm, OneBadItemAnywhereRefusesTheWholeBatch) {
    Random random(4);
    Swarm<D> swarm(random, 19, 10, 0);
    World<D> world({.on_error = {}});
    const std::vector<Body> bodies = swarm.add_to(world);
    const std::vector<Pose<D>> poses = swarm.advance(random);
    const Body removed = world.add({.shape = ball<D>(1)});
    world.remove(removed);
    const std::uint64_t before = world.hash();
    for (std::size_t item = 0; item < bodies.size(); ++item)
        for (int fault = 0; fault < 7; ++fault) {
            std::vector<Body> listed = bodies;
            std::vector<Pose<D>> given = poses;
            if (fault == 0) given[item].position.x = std::numeric_limits<float>::quiet_NaN();
            if (fault == 1) given[item].position[D - 1] = -std::numeric_limits<float>::infinity();
            if (fault == 2) {
                if constexpr (D == 2)
                    given[item].rotation = std::numeric_limits<float>::infinity();
                else
                    given[item].rotation = {0, -0.0f, 0, 0};
            }
            if (fault >= 3)
                listed[item] = std::array{removed, Body{}, Body{1000, 1}, Body{removed.index, 2}}[fault - 3];
            const Result<> result = world.set_poses(listed, given);
            ASSERT_FALSE(result);
            EXPECT_TRUE(std::string(result.error()).find("item " + std::to_string(item) + ":") != std::string::npos);
            ASSERT_EQ(world.hash(), before);
        }
}

}  // namespace
}  // namespace graze::test
