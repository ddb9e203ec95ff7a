#include "shape/mass.hpp"

#include "collide/cases.hpp"

namespace graze::test {
namespace {

double difference(double a, double b) {
    return std::abs(a - b);
}
double difference(const Basis<3>& a, const Basis<3>& b) {
    return length(a.axis[0] - b.axis[0]) + length(a.axis[1] - b.axis[1]) + length(a.axis[2] - b.axis[2]);
}

Basis<3> diagonal(double x, double y, double z) {
    return {{{x, 0, 0}, {0, y, 0}, {0, 0, z}}};
}

template <int D>
void expect_spread(const Shape<D>& shape, const MassSpread<D>& wanted, double tolerance = 1e-12) {
    ASSERT_TRUE(shape) << shape.error();
    const MassSpread<D> got = mass_spread_of(shape);
    EXPECT_LE(length(got.center - wanted.center), tolerance);
    EXPECT_LE(difference(got.inertia, wanted.inertia), tolerance);
}

// One random point in each cell of a grid over the bounds, kept if the shape contains it.
template <int D>
MassSpread<D> sampled_spread(const Shape<D>& shape, Random& random) {
    constexpr int side = D == 2 ? 200 : 48;
    const Placed<D> placed{shape};
    const Bounds<D> bounds = bounds_of(shape, Frame<D>::identity());
    std::vector<DVec<D>> points;
    for (int cell = 0; cell < side * side * (D == 2 ? 1 : side); ++cell) {
        DVec<D> share = widen(random.point<D>(0, 1));
        for (int i = 0, rest = cell; i < D; ++i, rest /= side) share[i] += rest % side;
        const DVec<D> point = bounds.min + multiply(share / side, bounds.max - bounds.min);
        if (contains(placed, narrow(point))) points.push_back(point);
    }
    const auto count = static_cast<double>(points.size());
    MassSpread<D> spread{};
    for (const DVec<D>& point : points) spread.center += point / count;
    for (const DVec<D>& point : points) {
        const DVec<D> arm = point - spread.center;
        if constexpr (D == 2)
            spread.inertia += dot(arm, arm) / count;
        else
            for (int i = 0; i < 3; ++i)
                spread.inertia.axis[i] += (unit_axis<3>(i) * dot(arm, arm) - arm * arm[i]) / count;
    }
    return spread;
}

template <int D>
void expect_as_sampled(const Shape<D>& shape, Random& random) {
    ASSERT_TRUE(shape) << shape.error();
    const MassSpread<D> got = mass_spread_of(shape), wanted = sampled_spread(shape, random);
    const double size = difference(wanted.inertia, {});
    EXPECT_LE(length(got.center - wanted.center), 0.01 * std::sqrt(size));
    EXPECT_LE(difference(got.inertia, wanted.inertia), 0.015 * size);
}

TEST(Mass, OfPrimitivesIsTheTextbooks) {
    expect_spread<2>(circle(2), {{}, 2});
    expect_spread<2>(box(2, 4), {{}, 20.0 / 12});
    expect_spread<3>(sphere(2), {{}, diagonal(1.6, 1.6, 1.6)});
    expect_spread<3>(box(1, 2, 3), {{}, diagonal(13.0 / 12, 10.0 / 12, 5.0 / 12)});
    expect_spread<3>(cylinder(2, 3), {{}, diagonal(1.75, 2, 1.75)});
    // A rod of radius 1 and length 2, with 3/5 of the mass, between two half balls.
    const double across = 0.6 * (0.25 + 4.0 / 12) + 0.4 * (0.4 + 1 + 0.75);
    expect_spread<3>(capsule(1, 4), {{}, diagonal(across, 0.6 * 0.5 + 0.4 * 0.4, across)});
    expect_spread<2>(capsule(1, 4), {{}, (4 * 8.0 / 12 + pi * (0.5 + 1 + 8 / (3 * pi))) / (4 + pi)});
}

TEST(Mass, OfTaperedShapes) {
    const double across = 3.0 / 20 * 4 + 3.0 / 80 * 16;
    expect_spread<3>(cone(2, 4), {{0, -1, 0}, diagonal(across, 1.2, across)});
    Random random(4);
    for (const auto& [bottom, top] : {std::pair(1.0f, 0.3f), {0.0f, 0.8f}, {0.9f, 1.0f}}) {
        expect_as_sampled(tapered_cylinder(bottom, top, 1.5f), random);
        expect_as_sampled<2>(tapered_capsule(bottom, top, 3), random);
        expect_as_sampled<3>(tapered_capsule(bottom, top, 2.25f), random);
    }
}

TEST(Mass, OfOneBoxIsTheSameHoweverItIsMade) {
    const MassSpread<3> brick = mass_spread_of(box(2, 4, 6));
    const Soup soup = cube_soup({1, 1, 1});  // its windings are mixed
    expect_spread(convex(soup.vertices).scaled({1, -2, 3}), brick);
    expect_spread(mesh(soup.vertices, soup.triangles, {.solid = true}).scaled({-1, 2, 3}), brick);
    Shape3 parts = compound({{box(2, 1, 6), {5, 5, 5}}, {box(2, 3, 6)}});
    ASSERT_TRUE(set_part_poses(parts, {{{0, -1.5f, 0}}, {{0, 0.5f, 0}}}));
    expect_spread(parts, brick);

    expect_spread<2>(tiles({"##.", "##."}, {1, 2}), {{1, 2}, 20.0 / 12});
    expect_spread<2>(polygon({{9000, 0}, {9002, 0}, {9002, 4}, {9000, 4}}), {{9001, 2}, 20.0 / 12});
}

TEST(Mass, OfARoundedHullIsExact) {
    // A needle of a hull differs from a capsule by about its width.
    const float width = 0x1p-30f;
    expect_spread<3>(convex({{0, -1, 0}, {0, 1, 0}, {width, 0, 0}, {0, 0, width}}, 1), mass_spread_of<3>(capsule(1, 4)),
                     1e-8);
    expect_spread<2>(convex({{0, -1}, {0, 1}, {width, 0}}, 1), mass_spread_of<2>(capsule(1, 4)), 1e-8);
}

TEST(Mass, WithoutVolumeGoesByAreaOrLength) {
    const Soup soup = cube_soup({1, 1, 1});
    expect_spread<3>(mesh(soup.vertices, soup.triangles), {{}, diagonal(10.0 / 9, 10.0 / 9, 10.0 / 9)});
    const Basis<3> plate = diagonal(16.0 / 12, 20.0 / 12, 4.0 / 12);
    expect_spread<3>(box(2, 0, 4), {{}, plate});
    expect_spread<3>(convex({{0, 1, 0}, {2, 1, 0}, {2, 1, 4}, {0, 1, 4}}), {{1, 1, 2}, plate});
    expect_spread<3>(heightfield(3, std::vector<float>(9, 1), {1, 2}), {{1, 1, 2}, plate});
    expect_spread<3>(mesh(soup.vertices, soup.triangles, {.solid = true}).scaled({1, 1e-20f, 2}), {{}, plate});
    expect_spread<3>(cylinder(2, 0), {{}, diagonal(1, 2, 1)});
    expect_spread<3>(capsule(0, 6), {{}, diagonal(3, 0, 3)});
    expect_spread<2>(chain({{0, 0}, {2, 0}, {2, 2}, {0, 2}}, {.loop = true}), {{1, 1}, 4.0 / 3});
    expect_spread<2>(compound({{circle(2)}, {chain({{5, 0}, {9, 0}})}}), {{}, 2});
}

TEST(Mass, IsZeroForPointsAndPlanes) {
    expect_spread<3>(sphere(0), {});
    expect_spread<3>(convex({{1, 2, 3}}), {});
    expect_spread<3>(plane({0, 1, 0}), {});
    expect_spread<2>(compound({{circle(1), {3, 0}}, {plane({0, 1})}}), {});
    expect_spread<2>(tiles({"..."}, {1, 1}), {});
}

TEST(Mass, OfASolidMeshFollowsItsInside) {
    // A second cube is a cavity, a neighbour with a shared face, or leaves a hole where the two overlap.
    Random random(1);
    for (const auto& [half, place] :
         {std::pair<float, Vec3>{0.5f, {0.25f, 0.25f, 0}}, {1.0f, {0, 2, 0}}, {1.0f, {0.7f, 0.9f, 0.4f}}}) {
        Soup soup = cube_soup({1, 1, 1});
        const Soup other = cube_soup({half, half, half});
        for (const Vec3& vertex : other.vertices) soup.vertices.push_back(vertex + place);
        for (const Triangle& t : other.triangles) soup.triangles.push_back({t[0] + 8, t[1] + 8, t[2] + 8});
        expect_as_sampled(mesh(soup.vertices, soup.triangles, {.solid = true}), random);
    }
}

GRAZE_TEST_2D_3D(Mass, AgreesWithThePointsThatAShapeContains) {
    for_each_case<D>(D == 2 ? 30 : 12, [](ShapeMaker<D>& maker, int i) {
        Random& random = maker.random;
        maker.aligned = false;
        const auto hull = [&](int count, float radius) {
            DVec<D> scale = widen(random.point<D>(0.7, 1.5));
            scale[0] *= random.chance(0.5) ? 1 : -1;
            return convex(random_points(maker, count, 1), radius).scaled(narrow(scale));
        };
        const auto concave = [&]() -> Shape<D> {
            if constexpr (D == 2) {
                return random.chance(0.5) ? polygon(star(random, 9)) : tiles({"/#.", "##\\"}, {1, 0.7f});
            } else {
                const Soup soup = lumpy_ball(random, 5, 0.4);
                return mesh(soup.vertices, soup.triangles, {.solid = true}).scaled({1, -0.8f, 1.3f});
            }
        };
        const auto pair = [&] {
            const Placed<D> first{concave(), {}, maker.rotation()};
            return compound({first, {capsule(0.5f, 2), narrow(splat<D>(D == 2 ? 3.5 : 1.7)), maker.rotation()}});
        };
        const int kind = i % 6;  // 1 to 3: a rounded segment, triangle and solid
        expect_as_sampled(kind == 0   ? hull(14, 0)
                          : kind <= 3 ? hull(kind == 3 ? 9 : kind + 1, 0.5f)
                          : kind == 4 ? concave()
                                      : pair(),
                          random);
    });
}

GRAZE_TEST_2D_3D(Mass, IsFiniteAndNeverNegative) {
    for_each_case<D>(1000, [](ShapeMaker<D>& maker, int i) {
        constexpr float factors[] = {1e-45f, 1e-20f, 1, -1, 1e20f, unlimited};
        Shape<D> shape = maker.shape(i % maker.kind_count);
        Vec<D> scale;
        for (int axis = 0; axis < D; ++axis) scale[axis] = factors[maker.random.below(6)];
        if (const Shape<D> scaled = shape.scaled(scale); scaled && maker.random.chance(0.5)) shape = scaled;
        const MassSpread<D> spread = mass_spread_of(shape);
        ASSERT_TRUE(std::isfinite(dot(spread.center, splat<D>(1))));
        if constexpr (D == 2) {
            ASSERT_TRUE(std::isfinite(spread.inertia) && spread.inertia >= 0);
        } else {
            const DVec3 way = widen(maker.random.template direction<3>());
            const auto& [x, y, z] = spread.inertia.axis;
            ASSERT_TRUE(std::isfinite(dot(x + y + z, splat<3>(1))));
            ASSERT_GE(dot(way, spread.inertia.to_world(way)), -1e-12 * (x[0] + y[1] + z[2]));
        }
    });
}

}  // namespace
}  // namespace graze::test
