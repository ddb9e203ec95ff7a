// Parts of a compound that have a role of their own, or that move.
#include "figures.hpp"

namespace graze::test {
namespace {

// A trunk, and a fist 2 to its right.
template <int D>
Shape<D> boxer(const PartRole& fist = {}) {
    Shape<D> made = compound(std::vector<Placed<D>>{{cube<D>(1)}, {ball<D>(0.2f), vec<D>(2)}});
    EXPECT_TRUE(set_part_role(made, 1, fist));
    return made;
}

template <int D>
const WorldEvent<D>& only(const Stage<D>& stage, Event kind) {
    EXPECT_EQ(stage.count(kind), 1);
    static const WorldEvent<D> none{};
    const auto found = std::ranges::find(stage.events, kind, &WorldEvent<D>::kind);
    return found == stage.events.end() ? none : *found;
}

TEST_2D_3D(Triggers, TellWhereAndWhichPiecesEntered) {
    Stage<D> stage;
    stage.add({.shape = boxer<D>().with_material(3), .trigger = true});
    stage.add_dynamic(ball<D>(0.1f).with_material(5), vec<D>(2, 3), vec<D>(0, -600));
    stage.run();
    const WorldEvent<D>& enter = only(stage, Event::trigger_enter);
    EXPECT_LT(size_of(enter.point - vec<D>(2, 0.2f)), 2 * skin);
    EXPECT_GT(enter.normal.y, 0.99f);
    EXPECT_NEAR(enter.speed, 600, 1);
    EXPECT_TRUE(enter.piece_a.part == 1 && enter.piece_b.material == 5);
}

TEST_2D_3D(Triggers, ThatAreTeleportedFindSleepersAndLeaveThemAsleep) {
    for (const Motion motion : {Motion::fixed, Motion::kinematic}) {
        Stage<D> stage(10);
        stage.add_floor();
        std::vector<Body> crates(10);
        for (std::size_t i = 0; i < crates.size(); ++i)
            crates[i] = add_prop(stage, cube<D>(1), vec<D>(2 * static_cast<float>(i), 0.5f));
        stage.run(60);
        const Body zone = stage.add({.shape = ball<D>(1), .motion = motion, .trigger = true});
        for (const Body crate : crates)
            for (const float height : {0.75f, 1.0f}) {
                stage.set_position(zone, stage.position(crate) + vec<D>(0, height));
                stage.run(2);
                ASSERT_EQ(stage.inside(zone), std::vector{crate});
                ASSERT_EQ(stage.stats().asleep, crates.size());
            }
        EXPECT_TRUE(stage.count(Event::trigger_enter) == 10 && stage.count(Event::trigger_exit) == 9);
    }
}

TEST_2D_3D(PartRoles, ATriggerPartReportsAndWeighsNothing) {
    Stage<D> stage(10);
    const Body floor = stage.add_floor();
    const Body body =
        stage.add({.shape = boxer<D>({.trigger = true}), .position = vec<D>(0, 0.6f), .motion = Motion::dynamic});
    EXPECT_LT(size_of(stage.center_of_mass(body)), 1e-6);
    const Body stone = stage.add_dynamic(ball<D>(0.1f), vec<D>(2, 3));
    stage.run(120);
    EXPECT_NEAR(stage.position(body).y, 0.5f, skin);
    EXPECT_LT(size_of(stage.position(stone) - vec<D>(2, 0.1f)), skin);
    const WorldEvent<D>& enter = only(stage, Event::trigger_enter);
    EXPECT_TRUE(enter.a == body && enter.b == stone && enter.piece_a.part == 1);
    EXPECT_EQ(stage.count(Event::trigger_exit), 1);

    const Ray<D> down{vec<D>(2.15f, 5), vec<D>(0, -1)};
    EXPECT_EQ(stage.raycast(down)->body, floor);
    EXPECT_EQ(stage.raycast(down, {.triggers = true})->body, body);
}

TEST_2D_3D(PartRoles, APartMeetsWhatItsOwnLayerMeets) {
    Stage<D> stage;
    const Layer shields = stage.layer("shields"), shots = stage.layer("shots");
    stage.ignore(shields, shots);
    const Body body = stage.add({.shape = boxer<D>({.layer = shields}), .motion = Motion::kinematic});
    const auto passes = [&](float x, Layer layer) {
        const Body shot = stage.add({.shape = ball<D>(0.1f),
                                     .position = vec<D>(x, 2),
                                     .motion = Motion::dynamic,
                                     .velocity = vec<D>(0, -30),
                                     .layer = layer});
        stage.run(10);
        const bool is_past = stage.position(shot).y < -1;
        return stage.remove(shot), is_past;
    };
    EXPECT_TRUE(passes(2, shots));
    EXPECT_FALSE(passes(0, shots));
    EXPECT_FALSE(passes(2, {}));
    EXPECT_TRUE(stage.raycast({vec<D>(2, 2), vec<D>(0, -1)}, {.layers = shields}));
    EXPECT_FALSE(stage.raycast({vec<D>(0, 2), vec<D>(0, -1)}, {.layers = shields}));
    ASSERT_TRUE(stage.set_part_role(body, 1, {}));
    EXPECT_FALSE(passes(2, shots));
}

TEST_2D_3D(Limbs, AFistCannotCrossABladeUnseen) {
    Random random(D);
    for (int trial = 0; trial < case_count(60); ++trial) {
        SCOPED_TRACE(trial);
        Stage<D> stage;
        const bool fist_senses = trial % 2 == 0;
        const Pose<D> place{random.point<D>(-9, 9), random.rotation<D>()};
        const float reach = random.real(1, 30), share = random.real(0.4, 0.9);
        const Body body = stage.add({.shape = boxer<D>({.trigger = fist_senses}),
                                     .position = place.position,
                                     .rotation = place.rotation,
                                     .motion = Motion::kinematic});
        stage.add({.shape = block<D>(1, 0.01f, 1),
                   .position = place.position + rotate(place.rotation, vec<D>(2, reach * share)),
                   .rotation = place.rotation,
                   .motion = Motion::kinematic,
                   .trigger = !fist_senses});
        stage.run();
        ASSERT_TRUE(stage.move_parts_to(body, {Pose<D>{}, {vec<D>(2, reach), random.rotation<D>()}}));
        stage.run();
        const WorldEvent<D>& enter = only(stage, Event::trigger_enter);
        EXPECT_NEAR(enter.fraction, share - 0.205f / reach, 2 * skin);
        EXPECT_EQ((fist_senses ? enter.piece_a : enter.piece_b).part, 1u);
        EXPECT_EQ(stage.position(body), place.position);
    }
}

TEST_TURNING_AND_LOCKED(Limbs, PunchABallAway) {
    for (const float reach : {0.1f, 1.0f, 5.0f}) {
        Stage<D> stage;
        const Body body = stage.add({.shape = boxer<D>(), .motion = Motion::kinematic});
        const Body target = stage.add_dynamic(ball<D>(0.1f), vec<D>(2.3f + reach / 2));
        stage.run(60);
        ASSERT_TRUE(stage.is_asleep(target));
        stage.move_parts_to(body, {Pose<D>{}, {vec<D>(2 + reach)}});
        stage.run();
        EXPECT_NEAR(stage.velocity(target).x, reach / tick, 0.02f * reach / tick);
        EXPECT_GT(stage.position(target).x, 2.3f + reach - skin);
        EXPECT_EQ(stage.count(Event::impact), 1);
    }
}

TEST_2D_3D(Limbs, CarryWhatStandsOnThem) {
    Stage<D> stage(gravity);
    const auto hand_at = [](int step) {
        return vec<D>(6 + 0.5f * (1 - std::cos(0.03f * static_cast<float>(step))),
                      0.01f * static_cast<float>(step) - 0.25f);
    };
    const Body giant =
        stage.add({.shape = compound(std::vector<Placed<D>>{{cube<D>(1)}, {block<D>(5, 0.5f), hand_at(0)}}),
                   .motion = Motion::kinematic});
    const Body crate = add_prop(stage, cube<D>(0.5f), vec<D>(5, 0.26f));
    const Body hero = add_character(stage, figures<D>()[0], vec<D>(7, skin));
    stage.run(60);
    for (int step = 1; step <= 100; ++step) {
        stage.move_parts_to(giant, {Pose<D>{}, {hand_at(step)}});
        stage.run();
        ASSERT_LT(size_of(stage.position(crate) - hand_at(step) - vec<D>(-1, 0.5f)), 0.03) << step;
        ASSERT_LT(size_of(stage.position(hero) - hand_at(step) - vec<D>(1, 0.25f + standing)), 0.03) << step;
        ASSERT_TRUE(stage.character(hero).grounded) << step;
    }
}

TEST_2D_3D(Limbs, CrushACharacterAgainstAWall) {
    Stage<D> stage(gravity);
    stage.add_floor();
    stage.add({.shape = block<D>(1, 9), .position = vec<D>(5.5f)});
    const Body press = stage.add({.shape = compound(std::vector<Placed<D>>{{cube<D>(1)}, {block<D>(1, 3), vec<D>(2)}}),
                                  .position = vec<D>(0, 1.6f),
                                  .motion = Motion::kinematic});
    const Body hero = add_character(stage, figures<D>()[0], vec<D>(3.5f, skin));
    for (int step = 1; step <= 45; ++step) {
        const float x = 2 + 0.05f * static_cast<float>(step);
        stage.move_parts_to(press, {Pose<D>{}, {vec<D>(x)}});
        stage.run();
        ASSERT_LT(stage.position(hero).x, 4.6f + skin);
        ASSERT_TRUE(x > 3.65f || (stage.position(hero).x > x + 0.9f - skin && stage.count(Event::crushed) == 0)) << x;
    }
    EXPECT_GT(stage.count(Event::crushed), 0);
}

TEST_2D_3D(Parts, ARemovedOneDropsWhatSleptOnItAndAnAddedOneHoldsIt) {
    Stage<D> stage(10);
    const Body shelves = stage.add(
        {.shape = compound(std::vector<Placed<D>>{{block<D>(2, 0.2f), vec<D>(0, 2)}, {cube<D>(1), vec<D>(5)}})});
    const Body crate = add_prop(stage, cube<D>(0.5f), vec<D>(0, 2.4f));
    stage.run(90);
    ASSERT_TRUE(stage.is_asleep(crate));
    EXPECT_EQ(*stage.add_part(shelves, {block<D>(2, 0.2f)}), 2u);
    ASSERT_TRUE(stage.remove_part(shelves, 0));
    stage.run(120);
    EXPECT_NEAR(stage.position(crate).y, 0.35f, skin);
    EXPECT_EQ(stage.contacts(crate).at(0).piece_b.part, 1u);
}

}  // namespace
}  // namespace graze::test
