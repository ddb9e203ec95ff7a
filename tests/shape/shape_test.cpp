#include <gtest/gtest.h>

#include <thread>

#include "collide/cases.hpp"
#include "support/allocations.hpp"

namespace graze::test {
namespace {

const float nan = std::numeric_limits<float>::quiet_NaN(), endless = std::numeric_limits<float>::infinity();

template <int D>
testing::AssertionResult is_refused(const Shape<D>& shape, std::string_view cause) {
    if (shape) return testing::AssertionFailure() << "accepted";
    if (std::string_view(shape.error()).find(cause) != std::string_view::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << shape.error();
}

TEST(Refusals, OfConvexShapes) {
    EXPECT_TRUE(is_refused(Shape2{}, "empty"));
    EXPECT_TRUE(is_refused(circle(-1), "circle: the radius is negative"));
    EXPECT_TRUE(is_refused(sphere(nan), "sphere: the radius is not finite"));
    EXPECT_TRUE(is_refused(box(1, -1), "the height is negative"));
    EXPECT_TRUE(is_refused(box(1, 1, endless), "the depth is not finite"));
    EXPECT_TRUE(is_refused<3>(capsule(1, 1.5), "less than the diameter"));
    EXPECT_TRUE(is_refused<2>(capsule(-1, 4), "the radius is negative"));
    EXPECT_TRUE(is_refused<2>(capsule(1, nan), "the height is not finite"));
    EXPECT_TRUE(is_refused(capsule(Vec2{}, {nan, 0}, 1), "capsule: point 1 is not finite"));
    EXPECT_TRUE(is_refused(cylinder(-1, 1), "the radius is negative"));
    EXPECT_TRUE(is_refused(cylinder(1, -1), "the height is negative"));
    EXPECT_TRUE(is_refused(convex(List<Vec3>{}), "too few points"));
    EXPECT_TRUE(is_refused(convex({Vec2{}}, -1), "convex: the radius is negative"));
    EXPECT_TRUE(is_refused(plane(Vec3{}), "the normal is zero"));
    EXPECT_TRUE(is_refused(plane({nan, 1}), "the normal is not finite"));
    EXPECT_TRUE(is_refused(circle(1).scaled({2, 3}), "stays round"));
    EXPECT_TRUE(is_refused(cone(1, 2).scaled({2, 2, 3}), "along x and z must be of one size"));
    EXPECT_TRUE(is_refused(tiles({"#"}, {1, 1}).scaled({-1, 1}), "cannot be mirrored"));
    EXPECT_TRUE(is_refused(compound({{box(1, 2), {}, 0.5f}}).scaled({2, 1}), "part 0 is turned"));
    EXPECT_TRUE(is_refused(cone(-1, 2), "is negative"));
    EXPECT_TRUE(is_refused(tapered_cylinder(1, nan, 2), "is not finite"));
    EXPECT_TRUE(is_refused<2>(tapered_capsule(0.5f, 1, 1.5f), "height"));
    EXPECT_TRUE(is_refused(box(1, 1).one_sided(), "one_sided"));
    EXPECT_TRUE(is_refused(convex({Vec2{}}).scaled({1, 0}), "along y is zero"));
    EXPECT_TRUE(is_refused(convex({Vec2{}}).scaled({1e30f, 1}).scaled({1e30f, 1}), "along x is not finite"));
    EXPECT_TRUE(is_refused(circle(-1).with_material(3).scaled({1, 1}), "the radius is negative"));
}

TEST(Refusals, OfOutlinesAndGrids) {
    EXPECT_TRUE(is_refused(polygon({{0, 0}, {1, 0}}), "2 given, at least 3"));
    EXPECT_TRUE(is_refused(polygon({{0, 0}, {1, 0}, {nan, 0}}), "point 2 is not finite"));
    EXPECT_TRUE(is_refused(polygon({{0, 0}, {2, 2}, {2, 0}, {0, 3}}), "crosses itself"));
    EXPECT_TRUE(is_refused(polygon({{0, 0}, {1, 0}, {1, 1}, {1, 0}}), "encloses nothing"));
    EXPECT_TRUE(is_refused(chain({Vec2{}}), "too few points"));
    EXPECT_TRUE(is_refused(chain({{0, 0}, {1, 0}}, {.loop = true, .materials = {1}}), "1 materials for 2 segments"));
    EXPECT_TRUE(is_refused(tiles({"##", "#"}, {1, 1}), "ragged rows: row 1 has 1"));
    EXPECT_TRUE(is_refused(tiles({"#x"}, {1, 1}), "column 1 of row 0"));
    EXPECT_TRUE(is_refused(tiles(List<std::string_view>{}, {1, 1}), "too few rows"));
    EXPECT_TRUE(is_refused(tiles({"#"}, {1, 0}), "the cell size is negative or zero"));
    EXPECT_TRUE(is_refused(tiles({"#"}, {nan, 1}), "the cell size is not finite"));
    EXPECT_TRUE(is_refused(tiles(0, {1}, {1, 1}), "too few columns"));
    EXPECT_TRUE(is_refused(tiles(2, {1, 0, 1}, {1, 1}), "ragged rows"));
    EXPECT_TRUE(is_refused(tiles(1, {1, 2}, {1, 1}), "column 0 of row 1 is of kind 2"));
    EXPECT_TRUE(is_refused(tiles(1, {1}, {1, 1}, {{.outline = {{0, 0}, {2, 0}}}}), "point 1 is outside the cell"));
    EXPECT_TRUE(is_refused(tiles(1, {1}, {1, 1}, {{.outline = {{0, 0}, {nan, 0}}}}), "point 1 is not finite"));
    EXPECT_TRUE(is_refused(tiles(1, {1}, {1, 1}, {{.outline = {{0, 0}, {1, 0}, {0.2f, 0.2f}, {0, 1}}}}), "not convex"));
    EXPECT_TRUE(is_refused(heightfield(2, {0, 0}, {1, 1}), "too few rows"));
    EXPECT_TRUE(is_refused(heightfield(2, {0, 0, nan, 0}, {1, 1}), "column 0 of row 1 is not finite"));
    EXPECT_TRUE(is_refused(heightfield(2, {0, 0, 0, 0}, {1, 1}, {.materials = {1, 2}}), "2 materials for 1 cells"));
}

TEST(Refusals, OfMeshesAndCompounds) {
    Soup cube = cube_soup({1, 1, 1});
    EXPECT_TRUE(is_refused(mesh(cube.vertices, {}), "no triangles"));
    EXPECT_TRUE(is_refused(mesh(cube.vertices, {{0, 1, 2}, {0, 8, 1}}), "triangle 1 has the index 8"));
    EXPECT_TRUE(is_refused(mesh({{0, 0, endless}}, {{0, 0, 0}}), "vertex 0 is not finite"));
    EXPECT_TRUE(is_refused(mesh(cube.vertices, cube.triangles, {.materials = {1}}), "1 materials for 12 triangles"));
    cube.triangles.pop_back();
    EXPECT_TRUE(is_refused(mesh(cube.vertices, cube.triangles, {.solid = true}), "must be closed"));

    EXPECT_TRUE(is_refused(compound(List<Placed2>{}), "no parts"));
    EXPECT_TRUE(is_refused(compound({{sphere(1)}, {sphere(-1)}}), "part 1: sphere: the radius is negative"));
    EXPECT_TRUE(is_refused(compound({{circle(1), {nan, 0}}}), "part 0: the position is not finite"));
    const Shape2 many = compound(std::vector<Placed2>(1025, {circle(1)}));
    EXPECT_TRUE(is_refused(compound(std::vector<Placed2>(1025, {many})), "more than 1048576 parts"));
}

TEST(SolidMesh, IsClosedOnceEqualVerticesAreWelded) {
    const Soup cube = cube_soup({1, 1, 1});
    Soup loose;
    for (const Triangle& triangle : cube.triangles) {
        const auto first = static_cast<std::uint32_t>(loose.vertices.size());
        for (const std::uint32_t index : triangle) loose.vertices.push_back(cube.vertices[index]);
        loose.triangles.push_back({first, first + 1, first + 2});
    }
    const Shape3 solid = mesh(loose.vertices, loose.triangles, {.solid = true});
    EXPECT_TRUE(contains({solid}, {0, 0, 0}));
    EXPECT_EQ(hash_of(solid), hash_of(mesh(cube.vertices, cube.triangles, {.solid = true})));
    EXPECT_NE(hash_of(solid), hash_of(mesh(cube.vertices, cube.triangles)));
}

GRAZE_TEST_2D_3D(Shapes, HoldTheirPiecesWithinTheirBoundsAndRadius) {
    for_each_shape<D>(1000, [](ShapeMaker<D>& maker, const Placed<D>& placed) {
        ASSERT_TRUE(placed.shape) << placed.shape.error();
        const Bounds<D> bounds = widen(placed.shape.bounds({placed.position, placed.rotation}));
        const DVec<D> way = normalize_or(widen(maker.direction()), {});
        const auto pieces = pieces_of(placed);
        EXPECT_LE(pieces.size(), piece_count(placed.shape));
        for (const Convex<D>& piece : pieces) {
            if (piece.core == Core::half_space) continue;
            EXPECT_TRUE(bounds.grown(1e-12).contains(bounds_of(piece)));
            EXPECT_LE(extent(piece, way) - dot(way, widen(placed.position)), outer_radius(placed.shape) + 1e-12);
            EXPECT_GE(extent(piece, way) + extent(piece, -way), 2 * inner_radius(placed.shape) - 1e-12);
        }
    });
}

TEST(Shapes, ShareTheirGeometryAcrossThreads) {
    const Soup cube = cube_soup({1, 2, 3});
    Shape3 original = mesh(cube.vertices, cube.triangles), copy;
    EXPECT_EQ(bytes_allocated_by([&] { copy = original.scaled({-2, 1, 1}).with_material(1); }), 0U);
    const auto churn = [&] {
        for (int i = 0; i < 20'000; ++i) EXPECT_TRUE(original.with_material(i));
    };
    std::thread other(churn);
    churn();
    other.join();
    original = {};
    EXPECT_EQ(copy.bounds().max, (Vec3{2, 2, 3}));
}

}  // namespace
}  // namespace graze::test
