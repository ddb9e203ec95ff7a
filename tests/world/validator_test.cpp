// Plants a fault in each part of a world, past its owner, and expects the validator to name it.
#include "world/api/state.hpp"
#include "world/stage.hpp"

namespace graze::detail {

struct Saboteur {
    template <int D>
    struct Fault {
        const char* expected;
        void (*plant)(WorldState<D>&);
    };

    static constexpr std::uint32_t floor = 0, sleeper = 1, mover = 2, walker = 3;

    template <int D>
    static Collider<D>& collider(WorldState<D>& world, std::uint32_t body) {
        return static_cast<Slots<D>&>(world.bodies).colliders_[body];
    }

    template <int D>
    static std::vector<Fault<D>> faults() {
        using W = WorldState<D>;
        return {
            // Slots and sets
            {"neither in use nor free", [](W& w) { w.bodies.vacant_.push_back(sleeper); }},
            {"does not lead to its body", [](W& w) { w.bodies.names_.begin()->second = mover; }},
            {"set does not suit", [](W& w) { collider(w, mover).motion = Motion::fixed; }},
            {"list of movers", [](W& w) { w.bodies.movers_.pop_back(); }},
            {"list of edited", [](W& w) { w.bodies.edited_.push_back(mover); }},
            {"sleepers are miscounted", [](W& w) { ++w.bodies.sleepers_; }},
            {"whether it ignores", [](W& w) { w.bodies.ignored_pairs_.add(pair_key(mover, walker)); }},
            {"would overlook", [](W& w) { w.bodies.any_is_propelled_ = false; }},
            // Trees
            {"old box", [](W& w) { collider(w, mover).position.x += 1; }},
            {"edits to commit", [](W& w) { w.bodies.trees_.idle_.remove(sleeper); }},
            {"missing from the tree", [](W& w) { w.bodies.trees_.remove(sleeper, Set::idle); }},
            {"of another set",
             [](W& w) {
                 w.bodies.trees_.idle_.set(mover, {});
                 w.bodies.trees_.idle_.commit();
             }},
            // Pairs
            {"out of order", [](W& w) { std::swap(w.pairs.live_.pairs.front(), w.pairs.live_.pairs.back()); }},
            {"does not suit its bodies", [](W& w) { w.pairs.live_.pairs[0].kind = PairKind::detected; }},
            {"unit length", [](W& w) { w.pairs.live_.contacts[w.pairs.live_.pairs[0].first_contact].normal = {}; }},
            {"parked pairs is broken", [](W& w) { w.pairs.first_parked_.edit(mover) = 0; }},
            {"parked pairs is stale", [](W& w) { w.pairs.parked_contacts_.edit(0).contact.distance += 1; }},
            {"does not rest", [](W& w) { w.pairs.park([](const Pair&) { return true; }); }},
            // Journals
            {"journal of saves", [](W& w) { w.bodies.labels_.edit(floor).user = 7; }},
            {"journal of the hash",
             [](W& w) {
                 w.bodies.forget_saves();
                 w.bodies.dynamics_.edit(floor).friction = 0;
             }},
            {"journal of the history",
             [](W& w) {
                 w.bodies.set_layer(floor, {});
                 w.bodies.catch_up(Follower::history, [](std::uint32_t) {});
             }},
            // Characters
            {"has no record", [](W& w) { w.characters.remove(walker); }},
            {"has no body", [](W& w) { w.characters.add(walker + 1, {}, {}); }},
            {"stance is out of range", [](W& w) { w.characters.of(walker).stance.ground_normal = {}; }},
        };
    }
};

}  // namespace graze::detail

namespace graze::test {
namespace {

TEST_2D_3D(Validator, NamesEveryPlantedFault) {
    for (const auto& [expected, plant] : detail::Saboteur::faults<D>()) {
        Stage<D> stage(10);
        stage.add({.shape = block<D>(40, 1, 40),
                   .position = vec<D>(0, -0.5f),
                   .layer = stage.layer("level"),
                   .name = "floor"});
        stage.add_dynamic(cube<D>(1), vec<D>(-5, 0.5f));
        stage.add_dynamic(cube<D>(1), vec<D>(0, 0.5f), vec<D>(1));
        stage.add({.shape = capsule(0.4f, 1.8f), .position = vec<D>(8, 0.9f), .motion = Motion::character});
        stage.add({.shape = cube<D>(1), .position = vec<D>(0, 20), .motion = Motion::kinematic, .velocity = vec<D>(1)});
        stage.keep_history(Layer{}, 4);
        stage.run(60);
        ASSERT_EQ(stage.stats().asleep, 1u);
        // Each of these catches up with a journal or a tree, which is then trusted.
        stage.record(1);
        ASSERT_TRUE(stage.save() && stage.hash() != 0 && stage.raycast({vec<D>(0, 5), vec<D>(0, -1)}));
        validate<D>(stage);

        plant(detail::WorldAccess::state<D>(stage));
        const char* found = detail::find_fault<D>(stage);
        ASSERT_NE(found, nullptr) << expected;
        EXPECT_NE(std::string_view(found).find(expected), std::string_view::npos) << expected << ", but: " << found;
    }
}

#ifndef NDEBUG
TEST(AssertionDeathTest, NamesTheConditionAndItsPlace) {
    const int sum = 1 + 1;
    EXPECT_DEATH(GRAZE_ASSERT(sum == 3), "validator_test.cpp:[0-9]+: the invariant `sum == 3` is broken");
}
#else
TEST(Assertion, IsNotEvaluatedInARelease) {
    int calls = 0;
    const auto count = [&] { return ++calls < 0; };
    GRAZE_ASSERT(count());
    EXPECT_EQ(calls, 0);
}
#endif

}  // namespace
}  // namespace graze::test
