#include "graze/classic.hpp"

#include <gtest/gtest.h>

#include <array>

#include "collide/exact_relation.hpp"
#include "shape/pieces.hpp"
#include "support/random.hpp"

namespace graze {
namespace {

// The oracle: a two's-complement integer that counts in the smallest float, wide enough for sums of squares.
class Whole {
public:
    Whole() = default;
    explicit Whole(float number) {
        double rest = std::ldexp(std::abs(static_cast<double>(number)), 149);
        for (std::uint32_t& limb : limbs_) {
            limb = static_cast<std::uint32_t>(std::fmod(rest, 0x1p32));
            rest = std::floor(rest * 0x1p-32);
        }
        if (number < 0) *this = Whole() - *this;
    }

    Whole operator+(const Whole& other) const { return add(other, 0, 0); }
    Whole operator-(const Whole& other) const { return add(other, ~0U, 1); }
    Whole squared() const {
        Whole product;
        for (int i = 0; i < count; ++i) {
            std::uint64_t carry = 0;
            for (int j = 0; i + j < count; ++j, carry >>= 32) {
                carry += std::uint64_t{limbs_[i]} * limbs_[j] + product.limbs_[i + j];
                product.limbs_[i + j] = static_cast<std::uint32_t>(carry);
            }
        }
        return product;
    }
    int sign() const { return limbs_.back() >> 31 ? -1 : limbs_ != Whole().limbs_; }
    Whole size() const { return sign() < 0 ? Whole() - *this : *this; }

private:
    Whole add(const Whole& other, std::uint32_t flip, std::uint64_t carry) const {
        Whole sum;
        for (int i = 0; i < count; ++i, carry >>= 32) {
            carry += std::uint64_t{limbs_[i]} + (other.limbs_[i] ^ flip);
            sum.limbs_[i] = static_cast<std::uint32_t>(carry);
        }
        return sum;
    }

    static constexpr int count = 18;
    std::array<std::uint32_t, count> limbs_{};
};

// A box of these half extents, rounded by a radius; one of the two is zero.
template <int D>
struct Solid {
    bool is_ball = false;
    Vec<D> center{}, half{};
    float radius = 0;

    Placed<D> placed() const {
        Placed<D> result{{}, center, {}};
        auto& data = detail::ShapeAccess::data(result.shape);
        data.kind = is_ball ? ShapeKind::ball : ShapeKind::box;
        data.radius = radius;
        for (int i = 0; i < D; ++i) data.size[i] = half[i];
        return result;
    }
};

template <int D>
Relation relation_in_integers(const Solid<D>& a, const Solid<D>& b) {
    Whole excess = Whole() - (Whole(a.radius) + Whole(b.radius)).squared();
    bool inside = true;
    for (int i = 0; i < D; ++i) {
        const Whole room = (Whole(a.center[i]) - Whole(b.center[i])).size() - Whole(a.half[i]) - Whole(b.half[i]);
        inside = inside && room.sign() < 0;
        if (room.sign() > 0) excess = excess + room.squared();
    }
    if (inside || excess.sign() < 0) return Relation::overlapping;
    return excess.sign() == 0 ? Relation::touching : Relation::separate;
}

// A small whole number times a power of two, at times an ulp off. Zero is at times a number too small to change a
// rounded sum.
float awkward(test::Random& random, int whole, int exponent) {
    const float number = std::ldexp(static_cast<float>(whole), exponent);
    if (random.chance(0.8)) return number;
    if (whole == 0) {
        const int drop = random.below(150);
        return std::ldexp(random.real(-1, 1), exponent - drop);
    }
    return std::nextafter(number, random.chance(0.5) ? unlimited : -unlimited);
}

int any_exponent(test::Random& random) {
    return random.below(274) - 149;
}

template <int D>
Solid<D> awkward_solid(test::Random& random, int exponent) {
    Solid<D> solid{random.chance(0.5)};
    for (int i = 0; i < D; ++i) {
        solid.center[i] = awkward(random, random.below(7) - 3, exponent);
        if (!solid.is_ball) solid.half[i] = std::abs(awkward(random, random.below(3), exponent));
    }
    if (solid.is_ball) solid.radius = std::abs(awkward(random, random.below(4), exponent));
    return solid;
}

template <int D>
void expect_relations_match_integers() {
    test::Random random(D);
    const int cases = test::case_count(30000);
    std::array<int, 3> seen{};
    for (int i = 0; i < cases; ++i) {
        const int exponent = any_exponent(random);
        const Solid<D> a = awkward_solid<D>(random, exponent);
        const Solid<D> b = awkward_solid<D>(random, random.chance(0.9) ? exponent : any_exponent(random));
        const Relation expected = relation_in_integers(a, b);
        ++seen[static_cast<int>(expected)];
        ASSERT_EQ(detail::exact_relation(a.placed(), b.placed()), expected) << "case " << i;
        if (a.is_ball && b.is_ball) {
            ASSERT_EQ(relation(Ball<D>{a.center, a.radius}, Ball<D>{b.center, b.radius}), expected) << "case " << i;
        }
    }
    for (const int count : seen) EXPECT_GT(count, cases / 50);
}

TEST(ExactRelation, MatchesIntegerArithmeticOverTheWholeRangeOfFloats) {
    expect_relations_match_integers<2>();
    expect_relations_match_integers<3>();
}

TEST(ExactRelation, LeavesTurnedBoxesAndOtherShapesToTheGeneralPath) {
    Placed3 ball = Solid<3>{true, {}, {}, 1}.placed(), cube = Solid<3>{false, {2, 0, 0}, {1, 1, 1}}.placed();
    ball.rotation = {1, 2, 3, 4};
    cube.rotation = {0, 0, 0, -2};
    EXPECT_EQ(detail::exact_relation(ball, cube), Relation::touching);
    cube.rotation.x = 1e-30f;
    EXPECT_FALSE(detail::exact_relation(ball, cube));
    Placed3 rod = ball;
    detail::ShapeAccess::data(rod.shape).kind = ShapeKind::capsule;
    EXPECT_FALSE(detail::exact_relation(rod, ball));
}

TEST(Classic, RadiiTwoAndThreeTouchAtFiveAndNotAnUlpOff) {
    const Circle a{{0, 0}, 2};
    EXPECT_EQ(relation(a, Circle{{3, 4}, 3}), Relation::touching);
    EXPECT_EQ(relation(a, Circle{{4.9f, 0}, 3}), Relation::overlapping);
    EXPECT_EQ(relation(a, Circle{{std::nextafter(5.f, 6.f), 0}, 3}), Relation::separate);
    EXPECT_EQ(relation(a, Circle{{std::nextafter(5.f, 4.f), 0}, 3}), Relation::overlapping);
    EXPECT_EQ(relation(a, Circle{{5, 1e-45f}, 3}), Relation::separate);
    EXPECT_EQ(relation(Sphere{{1e-45f, 0, 0}, 3}, Sphere{{2, 3, 6}, 4}), Relation::overlapping);
    EXPECT_EQ(relation(a, Circle{{std::nanf(""), 0}, 3}), Relation::separate);
}

TEST(Classic, BoxesCompareOnEachAxis) {
    const Aabb3 cube{{0, 0, 0}, {1, 1, 1}};
    EXPECT_EQ(relation(cube, cube), Relation::overlapping);
    EXPECT_EQ(relation(cube, Aabb3{{1, 1, 1}, {2, 2, 2}}), Relation::touching);
    EXPECT_EQ(relation(cube, Aabb3{{1, 0, -1}, {2, 1, -1e-45f}}), Relation::separate);
    EXPECT_EQ(relation(Aabb2{{0, 0}, {2, 2}}, Aabb2{{1, 1}, {1, 1}}), Relation::overlapping);
    EXPECT_EQ(relation(Aabb2{{0, 0}, {2, 2}}, Aabb2{{1, -1}, {3, 0}}), Relation::touching);
}

TEST(Classic, CollisionPointDividesTheLineOfCentres) {
    EXPECT_EQ(collision_point(Circle{{1, 1}, 2}, Circle{{1, 6}, 3}), Vec2(1, 3));
    EXPECT_EQ(collision_point(Sphere{{0, 0, 0}, 0}, Sphere{{2, 4, 6}, 0}), Vec3(1, 2, 3));
    EXPECT_EQ(collision_point(Circle{{-unlimited, 1}, unlimited}, Circle{{unlimited, 1}, unlimited}), Vec2(0, 1));
}

TEST(Classic, OctantsMatchIntegerArithmetic) {
    // Octant k starts at the k-th of these and holds what is on or to the left of it, and to the right of the next.
    constexpr int starts[9][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}};
    const auto times = [](int factor, const Whole& x) { return factor > 0 ? x : factor < 0 ? Whole() - x : Whole(); };
    test::Random random(4);
    for (int i = 0; i < test::case_count(20000); ++i) {
        const int exponent = any_exponent(random);
        const Circle a{awkward_solid<2>(random, exponent).center}, b{awkward_solid<2>(random, exponent).center};
        const Whole x = Whole(b.center.x) - Whole(a.center.x), y = Whole(b.center.y) - Whole(a.center.y);
        const auto side = [&](int k) { return (times(starts[k][0], y) - times(starts[k][1], x)).sign(); };
        int expected = 0;
        for (int k = 0; k < 8; ++k)
            if (side(k) >= 0 && side(k + 1) < 0) expected = k + 1;
        ASSERT_EQ(octant(a, b), expected) << "case " << i;
        ASSERT_EQ(octant(b, a), expected == 0 ? 0 : (expected + 3) % 8 + 1) << "case " << i;
    }
}

}  // namespace
}  // namespace graze
