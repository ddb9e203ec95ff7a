#include <gtest/gtest.h>

#include "graze/math.hpp"

namespace graze {
namespace {

TEST(Vec, HasTheUsualArithmetic) {
    EXPECT_EQ(dot(Vec2(1, 2), Vec2(3, -4)), -5);
    EXPECT_EQ(dot(Vec3(1, 2, 3), Vec3(4, 5, 6)), 32);
    EXPECT_EQ(cross(Vec2(2, 0), Vec2(0, 3)), 6);
    EXPECT_EQ(cross(Vec3(1, 2, 3), Vec3(4, 5, 6)), Vec3(-3, 6, -3));
    EXPECT_EQ(length(Vec3(2, 3, 6)), 7);
    EXPECT_EQ(normalized(Vec2(3, -4)), Vec2(0.6f, -0.8f));
    EXPECT_EQ(lerp(Vec3(0, 4, 8), Vec3(4, 0, 8), 0.25f), Vec3(1, 3, 8));
    EXPECT_EQ(point_at(Ray2{{1, 1}, {30, 40}}, 10), Vec2(7, 9));
    Vec2 v = Vec2(8, 2) / 2;
    EXPECT_EQ(v *= 3, Vec2(12, 3));
    EXPECT_EQ(v /= 6, Vec2(2, 0.5f));
}

TEST(Vec, ArithmeticSurvivesTheExtremes) {
    EXPECT_EQ(length(Vec2(0x3p100f, 0x4p100f)), 0x5p100f);
    EXPECT_EQ(normalized(Vec3(0, 1e-44f, 0)), Vec3(0, 1, 0));
    EXPECT_EQ(normalized(Vec3()), Vec3());
    EXPECT_EQ(lerp(Vec2(1e20f, 1), Vec2(0.1f, 1e20f), 1), Vec2(0.1f, 1e20f));
}

TEST(Aabb, KnowsItsMiddleItsSizeAndItsPoints) {
    constexpr Aabb3 box{{0, 2, -4}, {2, 8, 0}};
    EXPECT_EQ(box.center(), Vec3(1, 5, -2));
    EXPECT_EQ(box.size(), Vec3(2, 6, 4));
    EXPECT_TRUE(box.contains({2, 2, -1}));
    EXPECT_FALSE(box.contains({1, 5, 0.001f}));
}

}  // namespace
}  // namespace graze
