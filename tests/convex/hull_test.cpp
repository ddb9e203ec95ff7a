#include <map>

#include "convex/orientation.hpp"
#include "convex/pieces.hpp"
#include "convex/qhull.hpp"

namespace graze::test {
namespace {

template <int D>
void expect_finds_furthest(const Hull<D>& hull, const std::vector<Vec<D>>& points, const DVec<D>& direction) {
    double most = -infinity;
    for (const Vec<D>& point : points) most = std::max(most, dot(widen(point), direction));
    ASSERT_NEAR(dot(hull.vertices[hull.furthest(direction)], direction), most, 1e-14 * hull.outer_radius);
}

GRAZE_PROPERTY(Hull, AgreesWithQhull, 800) {
    const std::vector<Vec<D>> points = random_points<D>(scene.random, scene.random.chance(0.05) ? 500 : 30);
    const Hull<D> hull = build_hull<D>(points);
    std::vector<DVec<D>> centered;
    centered.reserve(points.size());
    for (const Vec<D>& point : points) centered.push_back(widen(point) - hull.center);
    const QhullAnswer<D> answer = ask_qhull(centered);
    if (hull.inner_radius < 1e-3) return;  // Qhull refuses or merges what is about flat
    ASSERT_NEAR(hull.inner_radius, answer.depth_of_origin, 1e-9);
    // It also drops corners that stand out by less than its own rounding, and keeps some that are in an edge.
    const Hull<D> of_qhull = build_hull<D>([&] {
        std::vector<Vec<D>> corners;
        for (const Vec<D>& point : points)
            if (std::count(answer.vertices.begin(), answer.vertices.end(), widen(point) - hull.center))
                corners.push_back(point);
        return corners;
    }());
    for (const DVec<D>& vertex : hull.vertices)
        for (const auto& face : of_qhull.faces) ASSERT_LE(dot(face.normal, vertex), face.offset + 1e-12);
    ASSERT_GE(answer.vertices.size(), of_qhull.vertices.size());
}

GRAZE_PROPERTY(Hull, HoldsEveryPointAndFindsTheFurthest, 1200) {
    std::vector<Vec<D>> points = random_points<D>(scene.random, scene.random.chance(0.02) ? 2000 : 40);
    if (scene.random.chance(0.2))
        for (Vec<D>& point : points) point[scene.random.below(D)] = narrow(scene.extreme());
    const Hull<D> hull = build_hull<D>(points);
    for (int i = 0; i < 20; ++i) expect_finds_furthest(hull, points, scene.direction());
    for (std::size_t i = 0; i < hull.faces.size(); i += 1 + hull.faces.size() / 30) {
        const auto& face = hull.faces[i];
        ASSERT_TRUE(is_unit(face.normal));
        expect_finds_furthest(hull, points, face.normal);
        ASSERT_NEAR(dot(hull.vertices[hull.furthest(face.normal)], face.normal), face.offset,
                    1e-14 * hull.outer_radius);
    }
    if constexpr (D == 3) {
        if (hull.rank >= 2) {
            ASSERT_EQ(hull.vertices.size() + hull.faces.size(), hull.corners.size() / 2 + 2);  // Euler's formula
        }
    }
}

TEST(Hull, KeepsOnlyTrueCorners) {
    std::vector<Vec3> grid;
    grid.reserve(250);
    for (int i = 0; i < 250; ++i)
        grid.push_back(narrow(DVec3{1.0 * (i % 5), std::floor(i % 25 / 5.0), std::floor(i % 125 / 25.0)}));
    const Hull<3> cube = build_hull<3>(grid);
    EXPECT_EQ(cube.vertices.size(), 8U);
    EXPECT_EQ(cube.faces.size(), 6U);
    EXPECT_EQ(cube.inner_radius, 2);
    for (const auto& [count, rank] : std::map<int, int>{{1, 0}, {5, 1}, {25, 2}}) {
        const Hull<3> flat = build_hull<3>(std::span(grid).first(count));
        EXPECT_EQ(flat.rank, rank);
        EXPECT_EQ(flat.vertices.size(), 1U << rank);
    }
}

TEST(Orientation, IsExactWhereDoublesAreNot) {
    const double huge = 0x1p100, tiny = 0x1p-100;
    EXPECT_GT(exact_area(DVec2{-huge, -huge}, {huge, huge}, {0, tiny}), 0);
    EXPECT_EQ(exact_area(DVec2{-huge, -huge}, {huge, huge}, {tiny, tiny}), 0);
    const DVec3 a{-huge, -huge, 0}, b{huge, huge, 0}, c{0, 0, huge};
    EXPECT_GT(signed_volume(a, b, c, {tiny, 0, 1}), 0);
    EXPECT_EQ(signed_volume(a, b, c, {tiny, tiny, 1}), 0);
    EXPECT_LT(signed_volume(a, b, c, {0, tiny, 1}), 0);
}

}  // namespace
}  // namespace graze::test
