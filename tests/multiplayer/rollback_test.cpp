#include <map>

#include "shape/geometry.hpp"
#include "validated_chaos.hpp"
#include "world/stage.hpp"

namespace graze::test {

// Half of the moments lie between a tick's edits and its step.
template <int D>
std::uint64_t advance(Chaos<D>& chaos, int moment) {
    return moment % 2 == 0 ? chaos.edit(moment / 2) : chaos.step(moment / 2);
}

TEST_2D_3D(Rollback, AtRandomMomentsReproducesTheStraightRun) {
    constexpr int moments = 520;
    for (int seed = 1; seed <= case_count(2); ++seed) {
        SCOPED_TRACE(seed);
        ValidatedChaos<D> straight(seed, 50), rolled(seed, 50), astray(seed + 1000, 50);
        std::vector<std::uint64_t> digests;
        std::vector<std::vector<std::byte>> states;
        for (int moment = 0; moment < moments; ++moment) {
            states.push_back(straight.world.snapshot());
            digests.push_back(advance(straight, moment));
        }

        Random random(seed);
        std::map<int, Checkpoint<D>> saved;
        for (int moment = 0; moment < moments; ++moment) {
            if (random.chance(0.3)) rolled.world.save(saved[moment]);
            if (saved.size() > 12) saved.erase(saved.begin());
            if (!saved.empty() && random.chance(0.04)) {
                // A wrong guess at the future, in this world or in another.
                for (int left = random.below(4); left > 0; --left) {
                    rolled.play(random.below(48));
                    if (random.chance(0.3)) static_cast<void>(rolled.world.save());
                }
                if (random.chance(0.15)) rolled.world.restore(astray.world.save());
                const auto& [back, checkpoint] =
                    *std::next(saved.begin(), random.below(static_cast<int>(saved.size())));
                moment = back;
                ASSERT_TRUE(rolled.world.restore(checkpoint));
                ASSERT_TRUE(rolled.world.snapshot() == states[moment]) << "restored to " << moment;
            }
            ASSERT_EQ(advance(rolled, moment), digests[moment]) << "at " << moment;
        }
    }
}

TEST_2D_3D(Rollback, HandlesGoBackWithTheWorld) {
    Stage<D> stage;
    const Body old = stage.add({.shape = ball<D>(1), .user = 5, .name = "old"});
    const Checkpoint<D> checkpoint = stage.save();
    stage.remove(old);
    const Body young = stage.add({.shape = cube<D>(1), .name = "young"});

    stage.restore(checkpoint);
    EXPECT_EQ(stage.find("old"), old);
    EXPECT_EQ(stage.user(old), 5u);
    EXPECT_FALSE(stage.contains(young) || stage.find("young"));
    EXPECT_EQ(stage.body_count(), 1u);
    stage.remove(old);
    EXPECT_EQ(stage.add({.shape = cube<D>(1)}), young);
}

TEST_2D_3D(Rollback, ACheckpointIsAValueThatOutlivesItsWorld) {
    Checkpoint<D> first, second;
    Body body;
    {
        Stage<D> stage(10, {.up = vec<D>(0, -3), .unit = 8});
        body = stage.add_dynamic(ball<D>(1), vec<D>(0, 5));
        stage.save(first);
        second = first;
        stage.run(10);
        stage.save(second);
    }
    Stage<D> other;
    other.restore(second);
    EXPECT_LT(other.position(body).y, 5);
    EXPECT_EQ(other.step_count(), 10u);
    other.restore(first);
    EXPECT_EQ(other.position(body).y, 5);
    EXPECT_TRUE(other.gravity().y == -10 && other.up().y == -1 && other.unit() == 8);
}

TEST(Rollback, UndoesTileEditsAndSharesTheRest) {
    Stage<2> stage;
    const Body map = stage.add({.shape = tiles({"###"}, {1, 1})});
    const Checkpoint2 checkpoint = stage.save();
    const auto geometry = [&] { return detail::ShapeAccess::data(stage.shape(map)).geometry; };
    const auto* before = geometry();
    stage.set_tile(map, 1, 0, 0);
    EXPECT_FALSE(stage.raycast({{1.5f, 3}, {0, -1}}));
    stage.restore(checkpoint);
    EXPECT_TRUE(stage.raycast({{1.5f, 3}, {0, -1}}));
    EXPECT_EQ(geometry(), before);
}

TEST(Rollback, AnEmptyCheckpointIsRefused) {
    World2 world({.on_error = {}});
    world.add({.shape = circle(1)});
    EXPECT_STREQ(world.restore({}).error(), "restore: nothing was saved in this checkpoint");
    EXPECT_EQ(world.body_count(), 1u);
}

TEST_2D_3D(Hash, NoticesAnyChangeAndNotHowItWasReached) {
    Stage<D> asked(10), unasked(10);
    for (Stage<D>* stage : {&asked, &unasked}) {
        const Body floor = stage->add_floor(), crate = stage->add_dynamic(cube<D>(1), vec<D>(0, 1));
        std::set<std::uint64_t> hashes;
        const auto is_new = [&] { return stage == &unasked || hashes.insert(stage->hash()).second; };
        stage->run(90);
        ASSERT_TRUE(stage->is_asleep(crate));
        EXPECT_TRUE(is_new());
        stage->set_friction(floor, 0.25f);
        EXPECT_TRUE(is_new());
        stage->set_positions({floor}, {vec<D>(0x1p-100f, -0.5f)});
        EXPECT_TRUE(is_new());
        stage->set_enabled(crate, false);
        EXPECT_TRUE(is_new());
        stage->set_mass(crate, 2);
        EXPECT_TRUE(is_new());
        stage->remove(stage->add({.shape = ball<D>(1)}));
        EXPECT_TRUE(is_new());
        stage->set_user(floor, stage == &asked ? 1 : 2);
    }
    EXPECT_EQ(asked.hash(), unasked.hash());
}

}  // namespace graze::test
