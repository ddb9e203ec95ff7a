// Characters among things that move: mass, and pushes that travel.
#include "world/figures.hpp"

namespace graze::test {
namespace {

TEST_2D_3D(CharacterMass, ACarThrowsItAndKeepsItsSpeed) {
    for (const Shape<D>& figure : figures<D>())
        for (const int count : {1, 3})
            for (const float bounce : {0.0f, 0.3f}) {
                Stage<D> stage(gravity);
                stage.add_floor();
                std::vector<Body> men(count);
                for (int i = 0; i < count; ++i) men[i] = add_character(stage, figure, vec<D>(0.85f * i), {}, 80);
                const Body car = add_prop(stage, block<D>(4, 1.5f, 2), vec<D>(-6, 0.75f), 1500, vec<D>(20));
                stage.set_bounce(car, bounce);
                for (int step = 0; step < 30; ++step) {
                    const float before = stage.position(car).x;
                    stage.run();
                    ASSERT_GT(stage.position(car).x - before, 11 * tick) << count << ", " << step;
                    ASSERT_GT(stage.distance(car, men[0]), -0.03) << count << ", " << step;
                    for (int i = 1; i < count; ++i) ASSERT_GT(stage.distance(men[i - 1], men[i]), -0.03) << step;
                }
                // Momentum, less the friction of half a second and the men's skidding.
                EXPECT_NEAR(stage.velocity(car).x, 20.0 * 1500 / (1500 + 80 * count) - 2.4, 0.9 * count);
                EXPECT_GT(stage.position(men[0]).x, stage.position(car).x + 2.3);
                EXPECT_TRUE(stage.character(men[0]).grounded);
            }
}

TEST_2D_3D(CharacterMass, AnImmovableOneStopsACarAndWeighsNothing) {
    Stage<D> stage(gravity);
    stage.add_floor();
    const Body hero = add_character(stage, figures<D>()[1]);
    const Body rider = add_character(stage, figures<D>()[1], vec<D>(21.5f, 0.6f), {}, 80);
    for (const Body body : {hero, rider}) stage.set_character(body, {.immovable = true});
    const Body car = add_prop(stage, block<D>(4, 1.5f, 2), vec<D>(-6, 0.75f), 1500, vec<D>(20));
    stage.add({.shape = block<D>(0.5f, 0.5f), .position = vec<D>(20, 0.25f)});
    const Body plank = add_prop(stage, block<D>(4, 0.1f, 1), vec<D>(20, 0.55f), 10);
    stage.run(90);
    EXPECT_EQ(stage.position(hero).x, 0);
    EXPECT_LT(stage.position(car).x, -2.39);
    EXPECT_NEAR(stage.position(plank).y, 0.55, skin);
    EXPECT_EQ(stage.character(rider).ground.body, plank);
}

TEST_2D_3D(CharacterMass, AFastShotPassesOnItsMomentum) {
    Stage<D> stage;
    const Body hero =
        stage.add({.shape = ball<D>(0.4f), .motion = Motion::character, .mass = 80, .character = {.braking = 0.0f}});
    const Body shot = add_prop(stage, ball<D>(0.1f), vec<D>(-7), 20, vec<D>(200));
    stage.run(10);
    EXPECT_NEAR(stage.velocity(hero).x, 40, 0.1);
    EXPECT_NEAR(stage.velocity(shot).x, 40, 0.1);
    EXPECT_GT(stage.distance(hero, shot), -skin);
    EXPECT_EQ(stage.count(Event::impact), 1);
}

TEST_2D_3D(CharacterMass, ItTipsASeeSawOnlyIfItIsTheHeavier) {
    for (const Shape<D>& figure : figures<D>())
        for (const float crate_mass : {20.0f, 200.0f}) {
            Stage<D> stage(gravity);
            stage.add_floor();
            stage.add({.shape = block<D>(0.1f, 0.4f), .position = vec<D>(0, 0.2f)});
            const Body plank = add_prop(stage, block<D>(6, 0.1f, 1.5f), vec<D>(0, 0.45f), 20);
            const Body crate = add_prop(stage, block<D>(1, 0.4f, 1), vec<D>(-2.2f, 0.7f), crate_mass);
            stage.run(180);
            ASSERT_TRUE(stage.is_asleep(plank));
            const Body hero = add_character(stage, figure, vec<D>(2.2f, 0.95f), {}, 80);
            stage.run(300);
            EXPECT_EQ(stage.position(hero).y < stage.position(crate).y + 0.6f, crate_mass < 80) << crate_mass;
            EXPECT_EQ(stage.character(hero).ground.body, plank);
            EXPECT_NEAR(stage.position(hero).x, 2.2, 0.25);
            EXPECT_TRUE(stage.is_asleep(plank));
        }
}

TEST_2D_3D(CharacterMass, ItKicksAFootballAndStepsOntoAPallet) {
    for (const Shape<D>& figure : figures<D>())
        for (const float mass : {1.0f, 80.0f}) {
            Stage<D> stage(gravity);
            stage.add_floor();
            const Body hero = add_character(stage, figure, {}, vec<D>(4), mass);
            const Body walker = add_character(stage, figure, vec<D>(-2), vec<D>(-2), mass);
            const Body football = add_prop(stage, ball<D>(0.11f), vec<D>(2, 0.11f), 0.4f);
            const Body pallet = add_prop(stage, block<D>(2, 0.15f, 2), vec<D>(-6, 0.075f), 15);
            bool has_pushed = false;
            for (int step = 0; step < 120; ++step) {
                stage.run();
                ASSERT_NEAR(stage.position(hero).y, standing, skin) << step;
                has_pushed = has_pushed || stage.character(hero).pushed.body == football;
            }
            EXPECT_TRUE(has_pushed);
            EXPECT_NEAR(stage.position(hero).x, 8, 0.02);
            EXPECT_GT(stage.position(football).x, 8.3);
            EXPECT_EQ(stage.character(walker).ground.body, pallet);
            EXPECT_NEAR(stage.position(pallet).x, -6, 0.03);
        }
}

TEST_2D_3D(CharacterMass, SomethingLightOverheadDoesNotCancelAJump) {
    for (const Shape<D>& figure : figures<D>())
        for (const bool lies_on_it : {false, true})
            for (const bool immovable : {false, true}) {
                Stage<D> stage(gravity);
                stage.add_floor();
                const Body hero = add_character(stage, figure);
                stage.set_character(hero, {.immovable = immovable});
                const Body thing = add_prop(stage, ball<D>(0.3f), vec<D>(0, lies_on_it ? 2.1f : 2.4f), 0.05f);
                stage.set_gravity_scale(thing, lies_on_it ? 1 : 0);
                stage.run(45);
                stage.set_velocity(hero, vec<D>(0, 5));
                float top = 0;
                for (int step = 0; step < 60; ++step)
                    stage.run(), top = std::max(top, stage.position(hero).y - standing);
                // Momentum leaves it 95% of its speed.
                EXPECT_NEAR(top, immovable ? 1.27 : 1.17, 0.06) << lies_on_it << immovable;
            }
}

TEST_2D_3D(CharacterMass, ItCannotDriveACartFromInside) {
    for (const float mass : {1.0f, 80.0f})
        for (const bool hops : {false, true}) {
            Stage<D> stage(gravity);
            stage.set_friction(stage.add_floor(), 0);
            const Shape<D> body =
                compound(std::vector<Placed<D>>{{block<D>(4, 0.2f, 2)}, {block<D>(0.2f, 3, 2), vec<D>(1.9f, 1.6f)}});
            const Body cart = add_prop(stage, body, vec<D>(0, 0.1f), 20);
            stage.set_lock_rotation(cart, true);
            const Body hero = add_character(stage, figures<D>()[0], vec<D>(0, 0.21f), vec<D>(2), mass);
            for (int step = 0; step < 600; ++step) {
                if (hops && stage.character(hero).grounded) stage.set_velocity(hero, vec<D>(0, 3));
                stage.run();
            }
            EXPECT_LT(size_of(stage.velocity(cart)), hops ? 2.1 : 0.1) << mass;
            EXPECT_NEAR(stage.position(hero).x - stage.position(cart).x, 1.4, 0.05) << mass;
        }
}

TEST_2D_3D(CharacterPush, StrengthAloneDecidesWhatItMovesEvenThroughOtherBodies) {
    for (const float own_mass : {1.0f, 80.0f})
        for (const float mass : {70.0f, 130.0f})
            for (const bool by_hand : {false, true}) {
                Stage<D> stage(gravity);
                stage.add_floor();
                const Body hero = add_character(stage, figures<D>()[1], {}, vec<D>(2), own_mass);
                const Body light = add_prop(stage, cube<D>(1), vec<D>(1, 0.5f));
                const Body heavy = add_prop(stage, cube<D>(1), vec<D>(2.1f, 0.5f), mass);
                for (int step = 0; step < 180; ++step) {
                    by_hand ? drive(stage, {hero}, vec<D>(2)) : stage.run();
                    ASSERT_GT(std::min(stage.distance(hero, light), stage.distance(light, heavy)), -skin) << step;
                }
                EXPECT_NEAR(stage.velocity(heavy).x, mass < 100 ? 2 : 0, 0.02) << own_mass << by_hand;
                EXPECT_EQ(stage.character(hero).pushed.body, light);
                EXPECT_EQ(stage.count(Event::impact, hero), 1) << own_mass << ", " << mass << ", " << by_hand;
            }
}

TEST_2D_3D(CharacterPush, ItStaysOutOfACrateBehindBalls) {
    Stage<D> stage(gravity);
    stage.add_floor();
    stage.add({.shape = block<D>(1, 20), .position = vec<D>(5.5f, 10)});
    const Body crate = add_prop(stage, cube<D>(0.8f), vec<D>(4, 0.8f));
    for (const float x : {2.5f, 1.0f}) add_prop(stage, ball<D>(0.2f), vec<D>(x, 0.8f));
    const Body hero = add_character(stage, figures<D>()[0], vec<D>(-6), vec<D>(4));
    for (int step = 0; step < 300; ++step) {
        stage.run();
        ASSERT_GT(stage.distance(hero, crate), -0.02) << step;
    }
}

// Each bit of `pattern` makes a link a character or a crate.
template <int D>
std::vector<Body> add_chain(Stage<D>& stage, int pattern, int links, const Shape<D>& figure, float mass) {
    std::vector<Body> chain{add_kinematic(stage, block<D>(1, 3), vec<D>(-1.2f, 1.51f), {})};
    for (int i = 0; i < links; ++i)
        chain.push_back((pattern >> i & 1) != 0 ? add_character(stage, figure, vec<D>(1.1f * i), {}, mass)
                                                : add_prop(stage, block<D>(1, 1, 2), vec<D>(1.1f * i, 0.5f), 10));
    return chain;
}

TEST_2D_3D(CharacterPush, TravelsThroughAnyChainOfCratesAndCharacters) {
    for (int pattern = 1; pattern < 16; ++pattern)
        for (const float speed : {0.3f, 2.0f, 12.0f}) {
            Stage<D> stage(gravity);
            stage.add_floor();
            const auto chain = add_chain(stage, pattern, 4, figures<D>()[pattern % D], pattern % 3 == 0 ? 80.0f : 1.0f);
            const Body by_hand = (pattern & 4) != 0 && pattern > 8 ? chain[3] : Body{};
            stage.set_velocity(chain[0], vec<D>(speed));
            for (int step = 0; step < 60 + 80 / speed; ++step) {
                by_hand ? drive(stage, {by_hand}) : stage.run();
                for (std::size_t i = 1; i < chain.size(); ++i)
                    ASSERT_GT(stage.distance(chain[i - 1], chain[i]), speed < 10 ? -0.04 : -0.21)
                        << pattern << " at " << speed << ": step " << step << ", link " << i;
            }
            for (std::size_t i = 1; i < chain.size(); ++i) {
                EXPECT_GT(stage.position(chain[i]).x, stage.position(chain[i - 1]).x) << pattern << " at " << speed;
                EXPECT_GT(stage.distance(chain[i - 1], chain[i]), -skin)
                    << pattern << " at " << speed << ", link " << i;
            }
            EXPECT_EQ(stage.count(Event::crushed), 0) << pattern << " at " << speed;
            stage.events.clear();
            for (int step = 0; step < 30; ++step) by_hand ? drive(stage, {by_hand}) : stage.run();
            EXPECT_EQ(stage.count(Event::impact), 0) << pattern << " at " << speed;
        }
}

TEST_2D_3D(CharacterPush, AChainThatEndsAtAWallIsCrushed) {
    for (int pattern = 1; pattern < 8; ++pattern) {
        Stage<D> stage(gravity);
        stage.add_floor();
        const auto chain = add_chain(stage, pattern, 3, figures<D>()[1], 80);
        stage.add({.shape = block<D>(1, 9), .position = vec<D>(4)});
        stage.set_velocity(chain[0], vec<D>(2));
        for (int step = 0; step < 70; ++step) {
            stage.run();
            for (std::size_t i = 2; i < chain.size(); ++i)
                ASSERT_GT(stage.distance(chain[i - 1], chain[i]), -0.05) << pattern << ": step " << step;
        }
        EXPECT_EQ(stage.count(Event::crushed, chain[1]), 1) << pattern;
        EXPECT_LT(stage.position(chain[3]).x, 3.11) << pattern;
    }
}

TEST_2D_3D(CharacterPush, AChainBetweenTwoMoversIsCrushedAndDoesNotMerge) {
    for (int pattern = 0; pattern < 8; ++pattern)
        for (const float speed : {0.0f, 0.7f}) {
            Stage<D> stage(gravity);
            stage.add_floor();
            const auto chain = add_chain(stage, pattern, 3, figures<D>()[1], 80);
            add_kinematic(stage, block<D>(1, 3), vec<D>(3.6f, 1.51f), vec<D>(-speed));
            stage.set_velocity(chain[0], vec<D>(1.2f));
            for (int step = 0; step < 80; ++step) {
                stage.run();
                for (std::size_t i = 2; i < chain.size(); ++i)
                    ASSERT_GT(stage.distance(chain[i - 1], chain[i]), -0.05) << pattern << ": step " << step;
            }
            EXPECT_GE(stage.count(Event::crushed, chain[1]) + stage.count(Event::crushed, chain[3]), 1) << pattern;
        }
}

TEST_2D_3D(CharacterPush, ASlopingCeilingScrapesARiderOffAndNotIntoItsMount) {
    Stage<D> stage(gravity);
    stage.add_floor();
    const Body mount = add_character(stage, figures<D>()[1], {}, vec<D>(2), 80);
    const Body rider = add_character(stage, figures<D>()[0], vec<D>(0, 1.8f), {}, 80);
    stage.add({.shape = plane(normalized(vec<D>(-0.2f, -1))), .position = vec<D>(1, 3.7f)});
    for (int step = 0; step < 90; ++step) {
        stage.run();
        ASSERT_GT(stage.distance(mount, rider), -0.01) << step;
    }
    EXPECT_GT(stage.position(mount).x, 2.5);
}

TEST_2D_3D(CharacterPush, ALiftDoesNotPressARiderIntoItsMount) {
    for (const float slant : {0.0f, 0.6f}) {
        Stage<D> stage(gravity);
        add_kinematic(stage, block<D>(30, 1), vec<D>(0, -0.5f), vec<D>(0, 1));
        const Body mount = add_character(stage, figures<D>()[1], {}, {}, 80);
        const Body rider = add_character(stage, figures<D>()[0], vec<D>(0, 1.8f), {}, 80);
        stage.add({.shape = plane(normalized(vec<D>(-slant, -1))), .position = vec<D>(0, 4)});
        for (int step = 0; step < 70; ++step) {
            stage.run();
            ASSERT_GT(stage.distance(mount, rider), -0.05) << slant << ": step " << step;
        }
        EXPECT_EQ(stage.count(Event::crushed), slant == 0 ? 1 : 0);
    }
}

TEST_2D_3D(CharacterPush, ASteadyPushIsOneImpact) {
    for (const float dt : {tick, 1.0f / 20})
        for (const Motion motion : {Motion::kinematic, Motion::dynamic}) {
            Stage<D> stage(gravity);
            stage.add_floor();
            const Body hero = add_character(stage, figures<D>()[0], {}, {}, 80);
            stage.add({.shape = block<D>(4, 1.4f, 1.8f),
                       .position = vec<D>(-4, 0.71f),
                       .motion = motion,
                       .velocity = vec<D>(5),
                       .mass = 1e4f,
                       .friction = 0});
            stage.run(120, dt);
            EXPECT_EQ(stage.count(Event::impact, hero), 1) << dt;
            EXPECT_EQ(stage.count(Event::collision_exit, hero), 0) << dt;
        }
}

TEST_2D_3D(CharacterPush, ADynamicBodyPushesItUpAKerb) {
    for (const Shape<D>& figure : figures<D>()) {
        Stage<D> stage(gravity);
        stage.add_floor();
        stage.add({.shape = block<D>(20, 0.2f), .position = vec<D>(12, 0.1f)});
        const Body hero = add_character(stage, figure, {}, {}, 80);
        const Body ram = add_prop(stage, block<D>(2, 1, 2), vec<D>(-2, 1), 1e4f, vec<D>(3));
        stage.set_gravity_scale(ram, 0);
        stage.run(120);
        EXPECT_NEAR(stage.position(hero).y, standing + 0.2, skin);
        EXPECT_GT(stage.velocity(ram).x, 2.7);
    }
}

TEST_2D_3D(CharacterPush, APressHoldsItWhereItStands) {
    for (const Shape<D>& figure : figures<D>())
        for (const float thickness : {0.1f, 1.0f, 4.0f})
            for (const bool from_below : {false, true}) {
                Stage<D> stage(gravity);
                const float side = from_below ? -1 : 1;
                stage.add({.shape = block<D>(9, 1, 9), .position = vec<D>(0, from_below ? 2.5f : -0.5f)});
                const Body press = add_kinematic(stage, block<D>(6, thickness, 6),
                                                 vec<D>(0, 1 + side * (1 + thickness / 2)), vec<D>(0, -side));
                const Body hero = add_character(stage, figure);
                for (int step = 0; step < 225; ++step) {
                    if (step == 110) stage.set_velocity(press, vec<D>(0, side));
                    if (step == 220) stage.set_velocity(press, {});
                    stage.run();
                    ASSERT_LT(size_of(stage.position(hero) - vec<D>(0, 1)), 0.11) << thickness << ": step " << step;
                    if (step > 20 && step < 200) {
                        ASSERT_TRUE(stage.character(hero).crushed) << step;
                    }
                }
                EXPECT_EQ(stage.count(Event::crushed), 1);
                EXPECT_TRUE(stage.character(hero).grounded && !stage.character(hero).crushed);
            }
}

TEST_2D_3D(CharacterPush, ItCarriesWhatStandsOnItUpStairsAndOnPlatforms) {
    for (const Motion motion : {Motion::character, Motion::dynamic})
        for (const bool by_hand : {false, true}) {
            Stage<D> stage(gravity);
            const Body deck =
                add_kinematic(stage, sheet<D>({{-9, 0}, {2, 0}, {2, 0.2f}, {3, 0.2f}, {3, 0.4f}, {20, 0.4f}}), {}, {});
            // The rider comes first, so that order of body cannot help.
            const Body rider = stage.add({.shape = cube<D>(0.6f), .position = vec<D>(0, 2.11f), .motion = motion});
            const Body mount = add_character(stage, figures<D>()[1], {}, {}, 80);
            stage.run(60);
            if (motion == Motion::character) stage.set_velocity(deck, vec<D>(1, 0.5f));
            for (int step = 0; step < 240; ++step) {
                const Vec<D> walk = vec<D>(step < 90 ? 4 : step < 120 ? 0 : -3);
                stage.set_walk(mount, walk);
                by_hand ? drive(stage, {mount}, walk) : stage.run();
                ASSERT_LT(size_of(stage.position(rider) - stage.position(mount) - vec<D>(0, 1.2f)), 0.03)
                    << (motion == Motion::dynamic) << by_hand << ": step " << step;
            }
            EXPECT_NEAR(stage.position(mount).x - stage.position(deck).x, 0, 0.02);
        }
}

TEST_2D_3D(CharacterPush, ARiderUnderACeilingStopsItsMountsJump) {
    Stage<D> stage(gravity);
    stage.add_floor();
    stage.add({.shape = block<D>(9, 1), .position = vec<D>(0, 4.3f)});
    const Body mount = add_character(stage, figures<D>()[1], {}, {}, 80);
    const Body rider = add_character(stage, figures<D>()[1], vec<D>(0, 1.8f), {}, 10);
    stage.run(10);
    stage.set_velocity(mount, vec<D>(0, 6));
    float top = 0;
    for (int step = 0; step < 60; ++step) {
        stage.run();
        top = std::max(top, stage.position(mount).y - standing);
        ASSERT_GT(stage.distance(mount, rider), -skin) << step;
    }
    EXPECT_NEAR(top, 0.2, skin);
    EXPECT_EQ(stage.character(rider).ground.body, mount);
}

}  // namespace
}  // namespace graze::test
