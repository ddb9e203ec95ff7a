// Convex kinematic bodies have a short way through a step. A compound of one part takes the long way to the same
// events.
#include <map>

#include "world/stage.hpp"

namespace graze::test {
namespace {

enum class Company : std::uint8_t { none, as_compounds, with_a_dynamic_body };

template <int D>
struct Flock : Stage<D> {
    std::vector<Body> members;

    Flock(int seed, Company company, int threads) : Stage<D>(0, {.threads = threads}), random_(seed) {
        for (int i = 0; i < 150; ++i) {
            constexpr int kinds[] = {0, 0, 1, 2, 3, 7};
            const Shape<D> shape = some_shape<D>(kinds[i % 6], random_.real(0.3, 1));
            const Vec<D> place = somewhere();
            members.push_back(this->add(
                {.shape = company == Company::as_compounds ? compound(std::vector<Placed<D>>{{shape}}) : shape,
                 .position = place,
                 .rotation = random_.rotation<D>(),
                 .motion = i % 7 == 0 ? Motion::fixed : Motion::kinematic}));
            if (i % 7 != 0) steer(members.back());
        }
        if (company == Company::with_a_dynamic_body) this->add_dynamic(ball<D>(1), vec<D>(0, 900));
    }

    void play() {
        for (int edits = 0; edits < 6; ++edits) {
            const Body body = members[random_.below(150)];
            if (this->motion(body) == Motion::fixed) continue;
            if (edits == 0) this->set_position(body, somewhere());
            if (edits == 1) this->move_to(body, this->position(body) + random_.point<D>(-1, 1));
            if (edits > 1) steer(body);
        }
        this->events.clear();
        this->run();
    }

private:
    Vec<D> somewhere() { return random_.point<D>(-1, 1) * (D == 2 ? 12.0f : 5.0f); }
    void steer(Body body) {
        const float speed = random_.chance(0.05) ? 200 : 6, rate = random_.chance(0.4) ? 0 : random_.real(-5, 5);
        this->set_velocity(body, (somewhere() - this->position(body)) * (speed / 10));
        this->set_angular_velocity(body, spin<D>(rate));
    }

    Random random_;
};

template <int D>
auto by_pair(const std::vector<WorldEvent<D>>& events) {
    std::map<std::pair<Body, Body>, std::vector<WorldEvent<D>>> lists;
    for (const WorldEvent<D>& event : events)
        if (event.kind != Event::impact) lists[{event.a, event.b}].push_back(event);
    return lists;
}

// A touch that only grazes may be seen by one and not the other, and has no sharp time.
TEST_2D_3D(Glides, ReportWhatTheLongWayDoes) {
    int events = 0, alike = 0, same_normals = 0, enters = 0;
    for (int seed = 0; seed < sample_size(8); ++seed) {
        Flock<D> quick(seed, Company::none, 1), slow(seed, Company::as_compounds, 1);
        for (int step = 0; step < 30; ++step) {
            quick.play(), slow.play();
            auto found = by_pair(quick.events), wanted = by_pair(slow.events);
            for (const auto& [pair, list] : found) wanted[pair];
            for (const auto& [pair, list] : wanted) {
                const std::vector<WorldEvent<D>>& own = found[pair];
                events += static_cast<int>(std::max(list.size(), own.size()));
                for (std::size_t i = 0; i < list.size() && list.size() == own.size(); ++i) {
                    alike += own[i].kind == list[i].kind && std::abs(own[i].fraction - list[i].fraction) < 0.02f;
                    if (own[i].kind != Event::collision_enter) continue;
                    ++enters;
                    same_normals += dot(own[i].normal, list[i].normal) > 0.99f &&
                                    std::abs(own[i].speed - list[i].speed) < 0.1f + list[i].speed / 20;
                }
            }
            for (const Body body : quick.members) ASSERT_TRUE(quick.position(body) == slow.position(body));
        }
    }
    EXPECT_GT(events, 2000);
    EXPECT_GT(alike, 0.99 * events);
    EXPECT_GT(same_normals, 0.98 * enters);
}

// With a body to push they get tracks too. Whether there ever was one is not part of a world's state.
TEST_2D_3D(Glides, AreTheSameBesideATrackAndOnThreads) {
    Flock<D> alone(1, Company::none, 1), tracked(1, Company::with_a_dynamic_body, 3);
    for (int step = 0; step < 40; ++step) {
        alone.play(), tracked.play();
        ASSERT_TRUE(std::equal(alone.events.begin(), alone.events.end(), tracked.events.begin(), tracked.events.end(),
                               [](const WorldEvent<D>& p, const WorldEvent<D>& q) {
                                   return p.kind == q.kind && p.a == q.a && p.b == q.b && p.fraction == q.fraction &&
                                          p.normal == q.normal && p.speed == q.speed;
                               }))
            << step;
        for (std::size_t i = 0; i < alone.moved().size(); ++i)
            ASSERT_EQ(alone.moved()[i].body, tracked.moved()[i].body);
        for (const Body body : alone.members)
            ASSERT_TRUE(alone.position(body) == tracked.position(body) &&
                        alone.rotation(body) == tracked.rotation(body));
    }
}

TEST_2D_3D(Glides, PassRightThroughWithinAStep) {
    for (const Shape<D>& shape : {ball<D>(0.5f), cube<D>(1)}) {
        Stage<D> stage;
        stage.add({.shape = shape, .position = vec<D>(10)});
        stage.add({.shape = shape, .motion = Motion::kinematic, .velocity = vec<D>(20)});
        stage.run(1, 1);
        ASSERT_EQ(stage.events.size(), 3u);
        EXPECT_NEAR(stage.events[0].fraction, 9.0 / 20, 1e-6);
        EXPECT_NEAR(stage.events[1].speed, 20, 1e-4);
        EXPECT_NEAR(stage.events[2].fraction, 11.004 / 20, 1e-6);
    }
}

// The ball is struck within the step, and only its new path crosses that of the trigger.
TEST_2D_3D(Glides, OfTriggersMeetABodyThatAHitHasTurned) {
    Stage<D> stage;
    const Body struck = stage.add({.shape = ball<D>(0.5f), .motion = Motion::dynamic, .bounce = 1});
    stage.add({.shape = ball<D>(0.5f),
               .position = vec<D>(-3),
               .motion = Motion::dynamic,
               .velocity = vec<D>(20),
               .bounce = 1});
    const Body zone = stage.add({.shape = ball<D>(0.5f),
                                 .position = vec<D>(10, 30),
                                 .motion = Motion::kinematic,
                                 .velocity = vec<D>(0, -50),
                                 .trigger = true});
    stage.run(1, 1);
    EXPECT_EQ(stage.count(Event::trigger_enter, struck), 1);
    EXPECT_EQ(stage.count(Event::trigger_exit, zone), 1);
}

TEST_2D_3D(Glides, SlideAlongAFlushFaceWithOneEnter) {
    Stage<D> stage;
    stage.add({.shape = block<D>(100, 1), .position = vec<D>(0, -0.5f)});
    stage.add({.shape = cube<D>(1), .position = vec<D>(-52, 0.5f), .motion = Motion::kinematic, .velocity = vec<D>(7)});
    stage.run(200);
    EXPECT_EQ(stage.count(Event::collision_enter), 1);
    EXPECT_EQ(stage.count(Event::collision_exit), 0);
}

}  // namespace
}  // namespace graze::test
