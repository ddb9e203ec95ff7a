#include "world/stage.hpp"

namespace graze::test {
namespace {

TEST_2D_3D(Triggers, AreMetInOrderAlongABentPath) {
    Stage<D> stage;
    const auto wire = [&](float x) { return stage.add({.shape = sheet<D>({{x, -1}, {x, 1}}), .trigger = true}); };
    const Body far = wire(4), near = wire(2), behind = wire(6);
    stage.add({.shape = block<D>(0.01f, 4), .position = vec<D>(5)});
    stage.add({.shape = ball<D>(0.05f), .motion = Motion::dynamic, .velocity = vec<D>(540), .bounce = 1});
    stage.run();
    std::vector<Body> entered;
    for (const WorldEvent<D>& event : stage.events)
        if (event.kind == Event::trigger_enter) entered.push_back(event.a);
    EXPECT_EQ(entered, (std::vector{near, far, far, near}));
    EXPECT_EQ(stage.count(Event::trigger_enter, behind), 0);
    EXPECT_NEAR(stage.events[0].fraction, 1.9505 / 9, 1e-5);  // half a millimetre in
    EXPECT_NEAR(stage.events[1].fraction, 2.05 / 9, 1e-4);
    EXPECT_TRUE(stage.open.empty());
}

TEST_2D_3D(Triggers, AreSweptWhenTheyMoveOrTurn) {
    Stage<D> stage;
    const Body rocket = stage.add({.shape = block<D>(0.01f, 2),
                                   .position = vec<D>(-5, 20),
                                   .motion = Motion::kinematic,
                                   .velocity = vec<D>(900),
                                   .trigger = true});
    const Body sword = stage.add(
        {.shape = block<D>(4, 0.01f), .motion = Motion::kinematic, .angular_velocity = spin<D>(420), .trigger = true});
    stage.add({.shape = ball<D>(0.01f), .position = vec<D>(0, 20)});
    stage.add({.shape = ball<D>(0.01f), .position = vec<D>(0, 1.5f)});
    stage.run();  // the sword turns by 7 radians, so a blade passes at 1.57 and at 4.71
    EXPECT_EQ(stage.count(Event::trigger_enter, rocket), 1);
    EXPECT_EQ(stage.count(Event::trigger_enter, sword), 2);
    EXPECT_TRUE(stage.open.empty());
    EXPECT_NEAR(stage.events[0].fraction, (1.5708 - 0.01) / 7, 1e-3);
}

TEST_2D_3D(Triggers, CountTheInsideOfASolidShapeAndListWhoIsThere) {
    Stage<D> stage;
    const Body gas = stage.add({.shape = room<D>(3, true), .trigger = true});
    const Body resident = stage.add_dynamic(ball<D>(0.1f), vec<D>(0, 2));
    const Body visitor = stage.add_dynamic(ball<D>(0.1f), vec<D>(-5), vec<D>(4));
    stage.add_dynamic(ball<D>(0.1f), vec<D>(-5, 1), vec<D>(1000));
    stage.run(60);
    EXPECT_TRUE(stage.is_asleep(resident));
    EXPECT_EQ(stage.inside(gas), (std::vector{resident, visitor}));
    stage.run(70);
    EXPECT_EQ(stage.inside(gas), std::vector{resident});
    EXPECT_EQ(stage.count(Event::trigger_enter), 3);
    EXPECT_EQ(stage.count(Event::trigger_exit), 2);
}

TEST_2D_3D(Events, TheWorldMayChangeWhileTheyAreReadAndExitsKeepUserData) {
    Stage<D> stage;
    for (std::uint64_t i = 1; i <= 100; ++i)
        stage.add(
            {.shape = ball<D>(0.3f), .position = vec<D>(0.01f * static_cast<float>(i)), .trigger = true, .user = i});
    stage.add({.shape = ball<D>(1), .motion = Motion::kinematic, .user = 7000});
    std::uint64_t entered = 0, left = 0;
    for (const WorldEvent<D>& event : stage.step(tick)) {
        entered += event.user_a;
        stage.remove(event.a);
        for (int i = 0; i < 5; ++i) stage.add({.shape = ball<D>(1), .position = vec<D>(50), .user = 999});
    }
    for (const WorldEvent<D>& event : stage.step(tick)) {
        EXPECT_TRUE(event.kind == Event::trigger_exit && !stage.contains(event.a) && event.user_b == 7000);
        left += event.user_a;
    }
    EXPECT_EQ(entered, 5050u);
    EXPECT_EQ(left, 5050u);
}

TEST_2D_3D(Events, EachHardHitIsAnImpactAlsoBetweenBodiesThatTouch) {
    Stage<D> stage(10);
    const std::vector<Placed<D>> parts{{block<D>(20, 1).with_material(3), vec<D>(0, -0.5f)},
                                       {block<D>(1, 4).with_material(8), vec<D>(4.5f)}};
    const Body level = stage.add({.shape = compound(parts)});
    const Body car = stage.add_dynamic(cube<D>(1), vec<D>(0, 0.5f), vec<D>(7));
    stage.run(40);
    ASSERT_EQ(stage.count(Event::impact), 1);
    const WorldEvent<D> crash = stage.events.back();
    EXPECT_TRUE(crash.a == level && crash.b == car);
    EXPECT_NEAR(crash.speed, 7, 1e-4);
    EXPECT_NEAR(crash.normal.x, -1, 1e-6);
    EXPECT_NEAR(crash.point.x, 4, skin);
    EXPECT_EQ(crash.piece_a, (Piece{1, 0, 8}));

    for (const float speed : {0.5f, 3.0f, 3.0f}) {
        stage.set_velocity(car, vec<D>(speed));
        stage.run(5);
    }
    EXPECT_EQ(stage.count(Event::impact), 3);
    EXPECT_EQ(stage.count(Event::collision_enter), 1);
}

// Edits a world at random and compares its pairs with a test of every pair of bodies. Stage checks that the events
// account for the pairs exactly.
template <int D>
class Model {
public:
    Model(std::uint64_t seed, int population)
        : random_(seed), population_(population), half_(1.6 * std::pow(population, 1.0 / D) / 2) {
        for (const char* name : {"a", "b", "c"}) stage_.layer(name);
        stage_.add({.shape = plane(vec<D>(0, 1)), .position = vec<D>(0, static_cast<float>(-half_))});
    }

    void step(int edits) {
        for (int i = 0; i < edits; ++i) edit();
        stage_.events.clear();
        stage_.run(1, random_.chance(0.05) ? 0 : tick);
    }

    // Only the pairs whose boxes come near are tested, which a sort along x finds.
    void check() {
        struct Seen {
            Body body;
            Aabb<D> box;
        };
        std::vector<Seen> all;
        for (const Body body : stage_.bodies())
            if (stage_.is_enabled(body)) all.push_back({body, stage_.bounds(body)});
        std::sort(all.begin(), all.end(), [](const Seen& a, const Seen& b) { return a.box.min.x < b.box.min.x; });
        std::size_t accounted = 0;
        for (std::size_t i = 0; i < all.size(); ++i)
            for (std::size_t j = i + 1; j < all.size() && all[j].box.min.x <= all[i].box.max.x + 1; ++j) {
                bool near = true;
                for (int k = 1; k < D; ++k)
                    near &= all[j].box.min[k] <= all[i].box.max[k] + 1 && all[i].box.min[k] <= all[j].box.max[k] + 1;
                if (near)
                    accounted += check_pair(std::min(all[i].body, all[j].body), std::max(all[i].body, all[j].body));
            }
        EXPECT_EQ(accounted, stage_.open.size()) << "a pair is open that should have had its exit";
    }

private:
    Placed<D> placed(Body body) const { return {stage_.shape(body), stage_.position(body), stage_.rotation(body)}; }
    Layer any_layer() { return {static_cast<std::uint8_t>(random_.below(4))}; }
    Shape<D> any_shape() {
        const float size = random_.real(0.2, 0.9);
        return some_shape<D>(random_.below(shape_kinds), size);
    }
    Vec<D> any_velocity() {
        const float most = random_.chance(0.2) ? 100.0f : 2.0f;
        return random_.point<D>(-1, 1) * most;
    }
    Vec<D> any_place() { return random_.point<D>(-half_, half_); }

    std::size_t check_pair(Body a, Body b) {
        if ((stage_.motion(a) == Motion::fixed && stage_.motion(b) == Motion::fixed) ||
            stage_.ignores(stage_.layer(a), stage_.layer(b)) || ignored_.contains({a, b}))
            return 0;
        const auto gap = contact(placed(a), placed(b), 1);
        const bool trigger = stage_.is_trigger(a) || stage_.is_trigger(b);
        const bool responds = !trigger && (stage_.motion(a) == Motion::dynamic || stage_.motion(b) == Motion::dynamic);
        // The corner of a box is the worst case for what is met a little smaller: solids by a gap, triggers by a
        // quarter.
        std::size_t open = 0;
        const auto expect = [&](Body first, Body second) {
            const bool is_open = stage_.open.contains({trigger, first, second});
            const float distance = gap ? gap->distance : 1;
            EXPECT_TRUE(is_open ? distance < skin * 1.01f
                                : distance > (responds  ? 0.0005f
                                              : trigger ? -0.0009f
                                                        : -1e-5f))
                << first.index << " and " << second.index << (is_open ? " are" : " are not") << " paired at distance "
                << distance;
            open += is_open;
            if (trigger && population_ < 1000) {
                const std::vector<Body> inside = stage_.inside(first);
                EXPECT_EQ(std::binary_search(inside.begin(), inside.end(), second), is_open);
            }
        };
        if (!trigger || stage_.is_trigger(a)) expect(a, b);
        if (stage_.is_trigger(b)) expect(b, a);
        return open;
    }

    void add() {
        const auto motion = static_cast<Motion>(random_.below(3));
        const bool moves = motion != Motion::fixed && random_.chance(0.3);
        bodies_.push_back(stage_.add({.shape = any_shape(),
                                      .position = any_place(),
                                      .rotation = random_.rotation<D>(),
                                      .motion = motion,
                                      .velocity = moves ? any_velocity() : Vec<D>{},
                                      .angular_velocity = spin<D>(moves && random_.chance(0.3) ? 3 : 0),
                                      .layer = any_layer(),
                                      .trigger = random_.chance(0.25),
                                      .gravity_scale = random_.chance(0.5) ? 1.0f : 0.0f,
                                      .bounce = random_.chance(0.2) ? 0.7f : 0}));
    }

    void edit() {
        while (static_cast<int>(bodies_.size()) < population_) add();
        Body& body = bodies_[random_.below(population_)];
        const Body other = bodies_[random_.below(population_)];
        switch (random_.below(12)) {
            case 0:
            case 1:
                stage_.remove(body);
                body = bodies_.back();
                bodies_.pop_back();
                break;
            case 2: stage_.set_position(body, any_place()); break;
            case 3: stage_.set_position(body, stage_.position(other) + random_.point<D>(-0.3, 0.3)); break;
            case 4: stage_.set_layer(body, any_layer()); break;
            case 5: stage_.set_enabled(body, random_.chance(0.7)); break;
            case 6: stage_.set_shape(body, any_shape()); break;
            case 7: stage_.set_trigger(body, random_.chance(0.25)); break;
            case 8: stage_.set_motion(body, static_cast<Motion>(random_.below(3))); break;
            case 9:
                if (const Layer first = any_layer(), second = any_layer(); random_.chance(20.0 / population_))
                    stage_.ignore(first, second, random_.chance(0.4));
                break;
            case 10:
                if (stage_.motion(body) == Motion::kinematic)
                    stage_.move_to_pose(body, {stage_.position(body) + random_.point<D>(-2, 2), random_.rotation<D>()});
                break;
            default:
                for (const BodyContact<D>& touch : stage_.contacts(body)) {
                    stage_.ignore(touch.a, touch.b);
                    ignored_.insert(std::minmax(touch.a, touch.b));
                }
        }
    }

    Stage<D> stage_{10};
    Random random_;
    int population_;
    double half_;
    std::vector<Body> bodies_;
    std::set<std::pair<Body, Body>> ignored_;
};

TEST_2D_3D(Model, RandomEditsKeepThePairsOfABruteForceTest) {
    for (int seed = 0; seed < case_count(4); ++seed) {
        Model<D> model(seed, 60);
        for (int step = 0; step < 400 && !testing::Test::HasFailure(); ++step) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
            model.step(step % 100 < 40 ? 3 : step % 20 == 0);  // quiet spells let bodies sleep
            if (step % 2 == 0) model.check();
        }
    }
}

// GRAZE_BODIES sets the size, for a soak.
TEST_2D_3D(Model, ALargeWorldOnThreadsKeepsThemToo) {
    const char* wanted = std::getenv("GRAZE_BODIES");
    const int population = wanted ? std::stoi(wanted) : 1500;
    Model<D> model(99, population);
    for (int step = 0; step < 12; ++step) model.step(population / 20);
    model.check();
}

}  // namespace
}  // namespace graze::test
