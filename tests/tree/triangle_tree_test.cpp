#include "tree/triangle_tree.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <set>

#include "brute_force.hpp"
#include "support/isa.hpp"
#include "tree/sheared_ray.hpp"

namespace graze::detail {
namespace {

using test::Random;

struct Mesh {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;

    DVec3 corner(std::size_t triangle, int i) const { return widen(vertices[triangles[triangle][i]]); }
    Aabb3 box(std::size_t i) const {
        return {narrow(lowest(lowest(corner(i, 0), corner(i, 1)), corner(i, 2))),
                narrow(highest(highest(corner(i, 0), corner(i, 1)), corner(i, 2)))};
    }
    // A corner of some triangle, or a point on one of its edges.
    DVec3 point_on_seam(Random& random) const {
        const int triangle = random.below(static_cast<int>(triangles.size())), i = random.below(3);
        const double share = random.chance(0.5) ? random.below(2) * 0.5 : random.real(0, 1);
        return corner(triangle, i) + (corner(triangle, (i + 1) % 3) - corner(triangle, i)) * share;
    }
};

template <class VertexAt>
Mesh grid(std::uint32_t side, VertexAt vertex_at) {
    Mesh mesh;
    for (std::uint32_t row = 0; row <= side; ++row) {
        for (std::uint32_t column = 0; column <= side; ++column) {
            const std::uint32_t a = row * (side + 1) + column;
            mesh.vertices.push_back(vertex_at(column, row));
            if (row == side || column == side) continue;
            mesh.triangles.push_back({a, a + side + 1, a + 1});
            mesh.triangles.push_back({a + 1, a + side + 1, a + side + 2});
        }
    }
    return mesh;
}

Mesh terrain(std::uint32_t side, float height) {
    return grid(side, [&](std::uint32_t column, std::uint32_t row) {
        const auto x = static_cast<float>(column), z = static_cast<float>(row);
        return Vec3{x, height * std::sin(x * 0.3f) * std::cos(z * 0.2f), z};
    });
}

// Closed, with slivers and triangles of no area at its poles.
Mesh globe(std::uint32_t side, const DVec3& center, const DVec3& radii) {
    return grid(side, [&](std::uint32_t column, std::uint32_t row) {
        const double around = 2 * pi * (column % side) / side, down = pi * row / side;
        const double ring = row % side == 0 ? 0 : std::sin(down);
        return narrow(center +
                      multiply(radii, DVec3{ring * std::cos(around), std::cos(down), ring * std::sin(around)}));
    });
}

// Shares no vertices, though some triangles are repeated or have no area.
Mesh soup(std::uint32_t count, double least_power, double most_power) {
    Random random(count);
    Mesh mesh;
    for (std::uint32_t i = 0; i < 3 * count; i += 3) {
        const auto scale = static_cast<float>(std::pow(10.0, random.real(least_power, most_power)));
        const Vec3 center = random.point<3>(-3, 3);
        for (int corner = 0; corner < 3; ++corner) mesh.vertices.push_back((center + random.point<3>(-1, 1)) * scale);
        mesh.triangles.push_back({i, i + 1, random.chance(0.05) ? i : i + 2});
        if (random.chance(0.1)) mesh.triangles.push_back(mesh.triangles.back());
    }
    return mesh;
}

template <class Check>
void for_each_mesh(Check check) {
    const Mesh meshes[] = {terrain(12, 0),    terrain(20, 3), globe(14, {1e4, 0, -1e4}, {1, 2, 3}),
                           soup(1, 0, 0),     soup(9, 0, 0),  soup(500, -2, 2),
                           soup(300, -37, 37)};
    test::on_every_isa([&] {
        for (const Mesh& mesh : meshes) {
            SCOPED_TRACE(&mesh - meshes);
            const TriangleTree tree(mesh.vertices, mesh.triangles);
            Random random(2);
            for (int i = 0; i < test::case_count(150) && !testing::Test::HasFailure(); ++i) {
                const Vec3 target = narrow(mesh.point_on_seam(random));
                check(mesh, tree, test::random_cast<3>(random, {target, target}), random);
            }
        }
    });
}

std::optional<std::pair<double, std::uint32_t>> try_every_triangle(const Mesh& mesh, const BoxCast<3>& cast) {
    std::optional<std::pair<double, std::uint32_t>> best;
    if (is_zero(cast.direction)) return best;
    const ShearedRay ray(cast.origin, cast.direction);
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
        double t = 0;
        if (ray.meets(ray.shear(mesh.corner(i, 0)), ray.shear(mesh.corner(i, 1)), ray.shear(mesh.corner(i, 2)), t) &&
            t > 0 && t <= cast.limit && (!best || t < best->first))
            best = {t, i};
    }
    return best;
}

TEST(ShearedRay, HitsThePointThatItWasAimedAt) {
    Random random(3);
    for (int i = 0; i < test::case_count(20000); ++i) {
        const DVec3 corners[] = {widen(random.point<3>(-5, 5)), widen(random.point<3>(-5, 5)),
                                 widen(random.point<3>(-5, 5))};
        const auto& [a, b, c] = corners;
        const double u = random.real(-0.2, 1), v = random.real(-0.2, 1), distance = random.real(-9, 9);
        const DVec3 direction = widen(random.direction<3>());
        const ShearedRay ray(a + (b - a) * u + (c - a) * v - direction * distance, direction);
        double t = distance;
        ASSERT_EQ(ray.meets(ray.shear(a), ray.shear(b), ray.shear(c), t), u >= 0 && v >= 0 && u + v <= 1);
        ASSERT_NEAR(t * dot(direction, cross(b - a, c - a)), distance * dot(direction, cross(b - a, c - a)), 1e-11);
    }
}

TEST(TriangleTree, RaysGiveTheBitsOfTryingEveryTriangle) {
    for_each_mesh([](const Mesh& mesh, const TriangleTree& tree, const BoxCast<3>& cast, Random&) {
        const auto wanted = try_every_triangle(mesh, cast);
        TriangleHit hit{};
        ASSERT_EQ(tree.raycast(cast.origin, cast.direction, cast.limit, true, hit), wanted.has_value());
        ASSERT_EQ(tree.raycast(cast.origin, cast.direction, cast.limit, false, hit), wanted.has_value());
        if (!wanted) return;
        ASSERT_EQ(std::pair(hit.t, hit.triangle.index), *wanted);
        for (int i = 0; i < 3; ++i) ASSERT_TRUE(widen(hit.triangle.corner[i]) == mesh.corner(hit.triangle.index, i));
    });
}

TEST(TriangleTree, BoxQueriesAgreeWithBruteForce) {
    for_each_mesh([](const Mesh& mesh, const TriangleTree& tree, const BoxCast<3>& cast, Random& random) {
        const Aabb3 box = round_outward(Bounds<3>::around(mesh.point_on_seam(random), cast.half));
        const double reach = random.below(3);
        std::multiset<std::uint32_t> overlapped, swept, near;
        double first = cast.limit;
        tree.overlap(box, [&](const TreeTriangle& found) { return overlapped.insert(found.index), true; });
        tree.nearest(box, reach, [&](const TreeTriangle& found) { return near.insert(found.index), reach; });
        tree.cast(cast, [&](const TreeTriangle& found) {
            swept.insert(found.index);
            return first = std::min(first, test::time_of_entry(cast, mesh.box(found.index)));
        });
        for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
            const double entry = test::time_of_entry(cast, mesh.box(i));
            ASSERT_EQ(overlapped.count(i), overlaps(box, mesh.box(i)) ? 1U : 0U);
            ASSERT_TRUE(near.count(i) == 1 || test::distance_between(box, mesh.box(i)) > reach);
            ASSERT_TRUE(swept.count(i) == 1 || entry > first || entry == infinity);
        }
    });
}

// A point of the body's surface is sent to a point of a triangle, and gets there just at the limit.
TEST(TriangleTree, SweepsOfferWhatTheyTouch) {
    for_each_mesh([](const Mesh& mesh, const TriangleTree& tree, const BoxCast<3>& /*cast*/, Random& random) {
        const int index = random.below(static_cast<int>(mesh.triangles.size())), first = random.below(3);
        const DVec3 a = mesh.corner(index, first), b = mesh.corner(index, (first + 1) % 3);
        const DVec3 c = mesh.corner(index, (first + 2) % 3);
        const double u = random.below(3) * 0.25, v = random.below(3) * 0.25;
        const double size = random.chance(0.5) ? 1 : largest_component(b - a) * std::ldexp(1, 10 - random.below(20));
        const DVec3 any = widen(random.direction<3>());
        const DVec3 outward = random.chance(0.5) ? any : normalize_or(cross(b - a, c - a), any);

        constexpr int arm_counts[] = {0, 1, 3};
        RoundedBox body{{}, {}, arm_counts[random.below(3)], size * random.below(3)};
        DVec3 tip = outward * body.radius, half = splat<3>(body.radius);
        for (int i = 0; i < body.arm_count; ++i) {
            const DVec3 arm = random.chance(0.3) ? unit_axis<3>(random.below(3)) : widen(random.point<3>(-1, 1));
            body.arms[i] = arm * (size * random.below(3));
            tip += body.arms[i] * std::copysign(1.0, dot(arm, outward));
            half += absolute(body.arms[i]);
        }
        BoxCast<3> cast = test::random_cast<3>(random, {});
        cast.origin = body.center = a + (b - a) * u + (c - a) * v - tip + cast.origin;
        cast.half = half;
        bool offered = false;
        tree.sweep(cast, body, [&](const TreeTriangle& found) {
            offered |= found.index == static_cast<std::uint32_t>(index);
            return cast.limit;
        });
        ASSERT_TRUE(offered);
    });
}

TEST(TriangleTree, SweepsLeaveOutWhatOnlyTheirBoxMeets) {
    const Mesh slope = grid(20, [](std::uint32_t column, std::uint32_t row) {
        return Vec3{static_cast<float>(column), static_cast<float>(column), static_cast<float>(row)};
    });
    const TriangleTree tree(slope.vertices, slope.triangles);
    const RoundedBox ball{{5, 6.5, 5}, {}, 0, 1};
    int offers = 0;
    test::on_every_isa([&] {
        tree.sweep({ball.center, {1, 1, 0}, {1, 1, 1}, 9}, ball, [&](const TreeTriangle&) { return ++offers, 9; });
    });
    EXPECT_EQ(offers, 0);
}

TEST(TriangleTree, NoRayLeaksThroughTheSeamsOfAClosedMesh) {
    const std::pair<DVec3, DVec3> globes[] = {
        {{}, {1, 1, 1}}, {{1e4, -2e3, 1e4}, {5, 5, 5}}, {{3, 2, 1}, {1000, 0.01, 1}}, {{}, {1e-3, 1e-3, 1e-3}}};
    for (const auto& [center, radii] : globes) {
        const Mesh mesh = globe(40, center, radii);
        const TriangleTree tree(mesh.vertices, mesh.triangles);
        test::on_every_isa([&, center = center, radii = radii] {
            Random random(4);
            for (int i = 0; i < test::case_count(10000); ++i) {
                const int off_center = random.below(2);
                const DVec3 inside = center + multiply(radii, widen(random.point<3>(-0.4, 0.4))) * off_center;
                const DVec3 outward = mesh.point_on_seam(random) - inside;
                TriangleHit hit{};
                ASSERT_TRUE(tree.raycast(inside, outward, 1.001, false, hit)) << i;
                ASSERT_TRUE(tree.raycast(inside + outward * 1e6, -outward, 1e6, false, hit)) << i;
            }
        });
    }
}

TEST(TriangleTree, ASeamIsHitOnceByItsLowestTriangle) {
    const Mesh mesh = terrain(8, 3);
    const TriangleTree tree(mesh.vertices, mesh.triangles);
    for (const auto& [x, z, index] : {std::tuple(1.0, 1.0, 1U), {1.0, 0.3, 1U}, {0.25, 0.75, 0U}}) {
        TriangleHit hit{};
        ASSERT_TRUE(tree.raycast({x, 9, z}, {0, -0.7, 0}, infinity, false, hit));
        EXPECT_EQ(hit.triangle.index, index);
    }
}

TEST(TriangleTree, TakesAtMostFortyBytesATriangle) {
    for (const Mesh& mesh : {terrain(100, 3), globe(100, {}, {1, 1, 1})})
        EXPECT_LE(TriangleTree(mesh.vertices, mesh.triangles).bytes(), 40 * mesh.triangles.size());
}

TEST(TriangleTree, MayBeEmpty) {
    const TriangleTree tree({}, {});
    TriangleHit hit{};
    EXPECT_FALSE(tree.raycast({}, {1, 0, 0}, 1, false, hit));
    EXPECT_TRUE(tree.overlap({}, [](const TreeTriangle&) { return false; }));
}

}  // namespace
}  // namespace graze::detail
