#include <gtest/gtest.h>

#include "base/bits_as.hpp"
#include "base/min_max.hpp"
#include "graze/graze.hpp"
#include "math/bounds.hpp"
#include "math/exact_sum.hpp"
#include "support/random.hpp"

namespace graze::detail {
namespace {

TEST(MinMax, GiveTheBitsOfTheStandardOnes) {
    const auto bits = [](double number) { return bits_as<std::uint64_t>(number); };
    ASSERT_EQ(bits(-0.0), std::uint64_t{1} << 63);
    const double numbers[] = {-infinity, -1, -0.0, 0.0, 2, std::numeric_limits<double>::quiet_NaN()};
    for (const double a : numbers) {
        EXPECT_EQ(bits(clamp_between(a, 0.0, 1.0)), bits(std::clamp(a, 0.0, 1.0))) << a;
        for (const double b : numbers) {
            EXPECT_EQ(bits(min_of(a, b)), bits(std::min(a, b))) << a << ", " << b;
            EXPECT_EQ(bits(max_of(a, b)), bits(std::max(a, b))) << a << ", " << b;
        }
    }
}

TEST(ExactSum, KeepsWhatRoundingWouldLose) {
    const ExactSum<5> sum({1e30, -3, 1e-30, -1e30, 3});
    EXPECT_EQ(sum.rounded(), 1e-30);
    EXPECT_EQ(sum.sign(), 1);
    EXPECT_EQ(sign_of_sum<3>({1, -1e-30, -1}), -1);
    EXPECT_EQ(sign_of_sum<4>({1e30, 1, -1e30, -1}), 0);
}

TEST(Trigonometry, AgreesWithTheStandardLibrary) {
    test::Random random(1);
    for (int i = 0; i < 20000; ++i) {
        const double angle = random.real(-1, 1) * (i % 2 ? 7.0 : 1e5);
        const auto [sine, cosine] = sine_cosine(angle);
        ASSERT_NEAR(sine, std::sin(angle), 1e-15);
        ASSERT_NEAR(cosine, std::cos(angle), 1e-15);
        ASSERT_NEAR(angle_of(cosine, sine), std::atan2(sine, cosine), 2e-15);
        ASSERT_NEAR(wrap_angle(angle), std::atan2(sine, cosine), 1e-10);
    }
}

TEST(Rotation, TurnsFromXTowardsY) {
    EXPECT_NEAR(rotate(static_cast<float>(pi / 2), Vec2{1, 0}).y, 1, 1e-7);
    EXPECT_NEAR(rotate(axis_angle({0, 0, 5}, static_cast<float>(pi / 2)), Vec3{1, 0, 0}).y, 1, 1e-7);
}

TEST(Rotation, TurnBetweenUndoesTurned) {
    test::Random random(2);
    for (int i = 0; i < 2000; ++i) {
        const Quat from = random.rotation<3>();
        const DVec3 turn = widen(random.point<3>(-1.7, 1.7));
        const Quat to = turned(from, turn);
        ASSERT_LT(length(turn_between(from, to) - turn), 1e-6);
        ASSERT_LT(length(basis_of(to).axis[0] - basis_of_turn(turn).to_world(basis_of(from).axis[0])), 1e-6);
    }
}

TEST(Bounds, RoundOutward) {
    test::Random random(3);
    for (int i = 0; i < 2000; ++i) {
        const DVec3 point = widen(random.point<3>(-1e4, 1e4)) / 3.0;
        ASSERT_TRUE(widen(round_outward(Bounds<3>{point, point})).contains({point, point}));
    }
    EXPECT_TRUE(is_finite(round_outward(Bounds<3>::everything()).max));
}

TEST(Vec, ConvertsToAndFromAGamesOwnTypes) {
    struct Vector3 {
        float x, y, z;
    };
    struct ScalarFirst {
        float w, x, y, z;
    };
    const Vec3 ours = Vector3{1, 2, 3};
    const Vector3 theirs = ours + Vec3{1, 1, 1};
    EXPECT_EQ(theirs.z, 4);
    const Quat rotation = ScalarFirst{4, 1, 2, 3};
    EXPECT_EQ(rotation, Quat(1, 2, 3, 4));
}

// Braces alone must pick the dimension.
static_assert(std::is_same_v<decltype(plane({0, 1})), Shape2>);
static_assert(std::is_same_v<decltype(plane({0, 1, 0})), Shape3>);
static_assert(std::is_same_v<decltype(convex({{0, 1}, {1, 1}, {2, 0}})), Shape2>);
static_assert(std::is_same_v<decltype(convex({{0, 1, 0}, {1, 1, 0}})), Shape3>);
static_assert(std::is_same_v<decltype(compound({{box(1, 1, 1)}, {capsule(1, 3), {0, 1, 0}}})), Shape3>);
static_assert(std::is_same_v<decltype(contact({circle(1)}, {box(1, 2), {3, 0}})), Result<Contact<2>>>);

}  // namespace
}  // namespace graze::detail
