// Answers worked out by hand, for the rules that properties cannot pin down.
#include <numbers>

#include "collide/cases.hpp"

namespace graze::test {
namespace {

const Placed2 floor_and_wall{tiles({".......#", "########", "########"}, {1, 1})};

Shape3 cube_mesh(const MeshOptions& options = {}) {
    const Soup soup = cube_soup({1, 1, 1});
    return mesh(soup.vertices, soup.triangles, options);
}

// Ten boxes in a row whose sides meet only as well as floats allow.
Shape3 planks() {
    std::vector<Placed3> parts(10);
    for (int i = 0; i < 10; ++i) parts[i] = {box(0.3f, 1, 4), {0.15f + 0.3f * i, -0.5f, 0}};
    return compound(parts);
}

template <int D>
std::vector<std::pair<float, float>> stretches(const Ray<D>& ray, const Placed<D>& target) {
    std::vector<RayCrossing<D>> all;
    EXPECT_TRUE(raycast_all(ray, target, all));
    std::vector<std::pair<float, float>> found;
    found.reserve(all.size());
    const auto tidy = [](float distance) { return std::round(distance * 1024) / 1024; };
    for (const auto& crossing : all) found.emplace_back(tidy(crossing.distance), tidy(crossing.exit_distance));
    return found;
}
using Stretches = std::vector<std::pair<float, float>>;

TEST(Seams, APointOnAnInnerSeamIsInside) {
    for (const Vec2 point : {Vec2{2, 0.5}, Vec2{2.5, 1}, Vec2{2, 1}, Vec2{7.5, 2}}) {
        EXPECT_TRUE(raycast({point, {0, 1}}, floor_and_wall)->inside);
        EXPECT_TRUE(sweep({circle(0), point}, {0, 1}, floor_and_wall)->inside);
        EXPECT_EQ(*relation({circle(0), point}, floor_and_wall), Relation::overlapping);
        EXPECT_LT(closest_point(floor_and_wall, point)->distance, -0.4f);
    }
    for (int i = 1; i < 10; ++i) {
        EXPECT_TRUE(raycast({{0.3f * i, -0.5f, 0}, {0, 1, 0}}, {planks()})->inside);
        EXPECT_TRUE(contains({planks()}, {0.3f * i, -0.5f, 0}));
    }
    EXPECT_FALSE(raycast({{2, 2}, {0, 1}}, floor_and_wall));
    EXPECT_EQ(*relation({circle(0), {2, 2}}, floor_and_wall), Relation::touching);
}

TEST(Seams, TheTipOfANarrowNotchIsOnTheSurface) {
    const Placed2 cracked{polygon({{-1, -1}, {1, -1}, {1, 1}, {0.31f, 1}, {0, 0}, {0.3f, 1}, {-1, 1}})};
    EXPECT_FALSE(raycast({{0, 0}, {0.305f, 1}}, cracked));
    EXPECT_FALSE(raycast({{0, 0}, {0, -1}}, cracked)->inside);
}

TEST(Seams, NothingSlipsDownOne) {
    const auto from_surface = raycast({{2, 2}, {0, -1}}, floor_and_wall);
    ASSERT_TRUE(from_surface);
    EXPECT_TRUE(from_surface->distance == 0 && !from_surface->inside);
    EXPECT_AT(from_surface->normal, {0, 1});
    EXPECT_NEAR(sweep({circle(0), {2, 4}}, {0, -4}, floor_and_wall)->fraction, 0.5, slack);
    EXPECT_NEAR(sweep({capsule(0, 2), {2, 5}}, {0, -4}, floor_and_wall)->fraction, 0.5, slack);
    EXPECT_NEAR(sweep(floor_and_wall, {0, 4}, {circle(0), {2, 4}})->fraction, 0.5, slack);
    for (int i = 1; i < 10; ++i) {
        const auto hit = raycast({{0.3f * i, 2, 0}, {0, -1, 0}}, {planks()});
        EXPECT_NEAR(hit->distance, 2, slack);
        EXPECT_AT(hit->normal, {0, 1, 0});
    }
}

template <int D>
void expect_slide_to_meet(const Placed<D>& level, Vec<D> start, Vec<D> way, float distance, Vec<D> normal) {
    start = level.position + rotate(level.rotation, start);
    way = rotate(level.rotation, way), normal = rotate(level.rotation, normal);
    const auto hit = raycast(Ray<D>{start, way}, level);
    EXPECT_NEAR(hit->distance, distance, slack);
    EXPECT_AT(hit->normal, normal);
    const Placed<D> dot{convex(std::vector<Vec<D>>(1)), start};
    const auto swept = sweep(dot, way * (2 * distance), level);
    EXPECT_NEAR(swept->fraction, 0.5, slack);
    EXPECT_AT(swept->normal, normal);
    EXPECT_AT(sweep(level, way * (-2 * distance), dot)->normal, -normal);
}

TEST(Seams, SlidingAlongTheFloorMeetsTheFootOfARamp) {
    for (const float rise : {1.0f, 0.1f}) {
        SCOPED_TRACE(rise);
        const float across = 1 / std::sqrt(1 + rise * rise), back = -rise * across;
        const Placed2 ramp{tiles({"../#", "####"}, {1, rise})};
        expect_slide_to_meet<2>(ramp, {0.5, rise}, {1, 0}, 1.5, {back, across});
        EXPECT_EQ(raycast({{0.5, rise}, {1, 0}}, ramp)->element, raycast({{2.5, 3}, {0, -1}}, ramp)->element);
        expect_slide_to_meet<2>({tiles({"#\\..", "####"}, {1, rise})}, {3.5, rise}, {-1, 0}, 1.5, {-back, across});
        const std::vector<Vec3> wedge{{0, 0, -1}, {0, 0, 1}, {1, 0, -1}, {1, 0, 1}, {1, rise, -1}, {1, rise, 1}};
        const std::vector<Placed3> parts{{box(2, 1, 2), {-1, -0.5, 0}}, {box(2, 1, 2), {1, -0.5, 0}}, {convex(wedge)}};
        expect_slide_to_meet<3>({compound(parts)}, {-1.5, 0, 0.25}, {1, 0, 0}, 1.5, {back, across, 0});
    }
}

TEST(Seams, AHiddenSideNeverGivesTheNormal) {
    for (const float side : {-1.0f, 1.0f}) {
        EXPECT_AT(raycast({{3 + side, 3}, {-side, -1}}, floor_and_wall)->normal, {0, 1});
        EXPECT_AT(sweep({box(1, 1), {3 + 1.5f * side, 3.5}}, {-2 * side, -2}, floor_and_wall)->normal, {0, 1});
        EXPECT_AT(raycast({{0.9f + side, 1, 0}, {-side, -1, 0}}, {planks()})->normal, {0, 1, 0});
    }
}

TEST(Seams, AreNoObstacleAtAnyAngle) {
    Random random(4);
    for (int i = 0; i < case_count(300); ++i) {
        const Placed2 level{floor_and_wall.shape, random.point<2>(-20, 20), i == 0 ? 0 : random.rotation<2>()};
        const auto placed = [&](Vec2 local) { return level.position + rotate(level.rotation, local); };
        const Vec2 along = rotate(level.rotation, {8, 0});
        const auto ray = raycast({placed({0.5, 2}), along}, level);
        EXPECT_NEAR(ray->distance, 6.5, slack) << i;
        EXPECT_AT(ray->normal, along * -0.125f) << i;
        EXPECT_FALSE(raycast({placed({6.5, 2}), -along}, level)) << i;
        for (const Shape2& mover : {box(1, 1), circle(0.5)}) {
            const auto hit = sweep({mover, placed({0.5, 2.5}), level.rotation}, along, level);
            EXPECT_NEAR(hit->fraction, 0.75, slack) << i;
        }
    }
}

TEST(Seams, AreNoObstacleOnATurnedSurface) {
    Random random(5);
    const Shape3 flat = heightfield(9, std::vector<float>(81), {0.5, 0.5});
    for (int i = 0; i < case_count(200); ++i) {
        const Placed3 level{i % 2 == 0 ? flat : planks(), random.point<3>(-20, 20), random.rotation<3>()};
        const auto placed = [&](Vec3 local) { return level.position + rotate(level.rotation, local); };
        const Vec3 along = rotate(level.rotation, {2, 0, 0.5});
        EXPECT_FALSE(raycast({placed({0.1f, 0, 0.7f}), along}, level)) << i;
        for (const Shape3& mover : {box(1, 1, 1), sphere(0.5), cylinder(0.4f, 1)}) {
            const Placed3 resting{mover, placed({0.5, 0.5, 0.7f}), level.rotation};
            EXPECT_FALSE(sweep(resting, along, level)) << i;
            if (i % 10 < 2) {
                EXPECT_FALSE(time_of_impact(resting, {along, rotate(level.rotation, {0, 2, 0})}, level, {})) << i;
            }
        }
    }
}

TEST(Surface, ARayFromAHitPointDoesNotHitItAgain) {
    Random random(6);
    for (int i = 0; i < case_count(1000); ++i) {
        const Shape3 shapes[] = {cube_mesh(), cube_mesh({.solid = true}), box(2, 2, 2), sphere(1)};
        const Placed3 target{shapes[i % 4], random.point<3>(-1, 1) * (i % 3 == 0 ? 1e3f : 3), random.rotation<3>()};
        const Vec3 way = random.direction<3>();
        const auto hit = raycast({target.position - way * 5, way}, target);
        EXPECT_FALSE(raycast({hit->point, -way}, target)) << i;
        const auto onward = raycast({hit->point, way}, target);
        ASSERT_TRUE(onward) << i;
        EXPECT_FALSE(onward->inside) << i;
        EXPECT_NEAR(onward->distance, i % 4 == 0 ? 2 * (5 - hit->distance) : 0, 1e-3) << i;
    }
}

TEST(Surface, ALevelFloorKeepsItsDetailFarOut) {
    const Placed3 ground{heightfield(2, {0, 0, 0, 0}, {8, 8}), {1e4f, 0, 1e4f}};
    EXPECT_FLOAT_EQ(raycast({{10002, 1e-4f, 10003}, {0, -1, 0}}, ground)->distance, 1e-4f);
    EXPECT_EQ(*relation({capsule(0.5, 2), {10002, 1.0001f, 10003}}, ground), Relation::separate);
    EXPECT_EQ(*relation({capsule(0.5, 2), {10002, 1, 10003}}, ground), Relation::touching);
}

TEST(Crossings, MergeWithinOnePartOnly) {
    EXPECT_EQ(stretches<2>({{-1, 0.5}, {1, 0}}, {tiles({"##..###"}, {1, 1})}), (Stretches{{1, 3}, {5, 8}}));
    EXPECT_EQ(stretches<2>({{0.5, 1}, {1, 0}, 5}, floor_and_wall), (Stretches{{0, 5}}));
    const Shape2 cup = polygon({{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}});
    EXPECT_EQ(stretches<2>({{-1, 0.5}, {1, 0}}, {cup}), (Stretches{{1, 4}}));
    EXPECT_EQ(stretches<2>({{-1, 1.5}, {1, 0}}, {cup}), (Stretches{{1, 2}, {3, 4}}));
    const Shape3 body = compound({{box(4, 1, 1)}, {sphere(1), {2, 0, 0}}});
    EXPECT_EQ(stretches<3>({{-3, 0, 0}, {1, 0, 0}}, {body}), (Stretches{{1, 5}, {4, 6}}));
}

TEST(Crossings, ASharedEdgeCountsOnce) {
    EXPECT_EQ(stretches<3>({{-3, 0, 0}, {1, 0, 0}}, {cube_mesh()}), (Stretches{{2, 2}, {4, 4}}));
    EXPECT_EQ(stretches<3>({{-3, -3, -3}, {1, 1, 1}}, {cube_mesh()}).size(), 2U);
    EXPECT_EQ(stretches<3>({{-3, 0, 0}, {1, 0, 0}}, {cube_mesh({.solid = true})}), (Stretches{{2, 4}}));
    EXPECT_EQ(stretches<3>({{}, {1, 0, 0}}, {cube_mesh({.solid = true})}), (Stretches{{0, 1}}));
    EXPECT_EQ(stretches<2>({{0, 3}, {0, -1}}, {chain({{-1, 0}, {0, 1}, {1, 0}})}), (Stretches{{2, 2}}));
}

TEST(SolidMesh, ActsLikeTheBoxThatItEncloses) {
    const Placed3 solid{cube_mesh({.solid = true}).scaled({2, -1, 1})}, block{box(4, 2, 2)};
    for_each_case<3>(2000, [&](ShapeMaker<3>& maker, int /*case*/) {
        const Placed3 ball{sphere(maker.number(0, 1)), maker.point(2.5)};
        EXPECT_NEAR(contact(solid, ball)->distance, contact(block, ball)->distance, slack);
        EXPECT_NEAR(contact(ball, solid)->distance, contact(block, ball)->distance, slack);
        EXPECT_EQ(static_cast<bool>(contains(solid, ball.position)), static_cast<bool>(contains(block, ball.position)));
        EXPECT_EQ(sweep(ball, {}, solid)->inside, sweep(ball, {}, block)->inside);
        const Ray3 ray{ball.position, maker.random.direction<3>()};
        const auto expected = raycast(ray, block), found = raycast(ray, solid);
        EXPECT_TRUE(static_cast<bool>(found) == static_cast<bool>(expected) && found->inside == expected->inside);
        EXPECT_NEAR(found->distance, expected->distance, slack);
    });
    EXPECT_AT(manifold(solid, {sphere(0.1f), {0, 0.5, 0}})->normal, {0, 1, 0});
    EXPECT_EQ(*relation({cube_mesh()}, {sphere(0.1f)}), Relation::separate);
}

TEST(ClosestPoint, InsideLooksPastSeams) {
    const auto in_tiles = closest_point(floor_and_wall, {3.1f, 1.2f});
    EXPECT_NEAR(in_tiles->distance, -0.8, slack);
    EXPECT_EQ(in_tiles->element, 11U);
    EXPECT_AT(closest_point(floor_and_wall, {7.2f, 1.8f})->point, {7, 2});
    EXPECT_AT(closest_point({planks()}, {1.25f, -0.4f, 0})->point, {1.25f, 0, 0});
}

TEST(Planes, OverlapWithoutBoundUnlessTheyFaceEachOther) {
    const Placed3 ground{plane({0, 1, 0})}, wall{plane({1, 0, 0})}, ceiling{plane({0, -2, 0}), {0, 3, 0}};
    EXPECT_FLOAT_EQ(contact(ground, ceiling)->distance, 3);
    EXPECT_FLOAT_EQ(sweep(ground, {0, 6, 0}, ceiling)->fraction, 0.5);
    std::vector<Manifold<3>> kept(1);
    for (const char* fault : {contact(ground, wall).error(), contact(ground, ground).error(),
                              manifold(ground, wall).error(), manifolds(ground, wall, kept).error()})
        EXPECT_STREQ(fault, "the overlap of two planes has no bound");
    EXPECT_EQ(kept.size(), 1U);
    EXPECT_EQ(*relation(ground, wall), Relation::overlapping);
    EXPECT_TRUE(sweep(ground, {0, 1, 0}, wall)->inside);
    EXPECT_TRUE(time_of_impact(ground, {{}, {1, 0, 0}}, ceiling, {}));
}

TEST(Pieces, NameTheirPartElementAndMaterial) {
    const Shape2 rope = chain({{0, 0}, {1, 0}, {2, 0}}, {.materials = {0, 7}});
    const Shape2 inner = compound({{rope}, {circle(0.25).with_material(5), {3, 0}}}).with_material(4);
    const Placed2 all{compound({{box(0.5, 0.5), {-1, 0}}, {inner}}).with_material(9)};
    const auto under = [&](float x) -> Piece { return *raycast({{x, 1}, {0, -1}}, all); };
    EXPECT_EQ(under(-1), (Piece{0, 0, 9}));
    EXPECT_EQ(under(0.5), (Piece{1, 0, 4}));
    EXPECT_EQ(under(1), (Piece{1, 0, 4}));
    EXPECT_EQ(under(1.5), (Piece{1, 1, 7}));
    EXPECT_EQ(under(3), (Piece{2, 0, 5}));
    EXPECT_EQ(sweep(all, {0, -2}, {circle(0.1f), {1.5, -1}})->moving_piece, (Piece{1, 1, 7}));

    const Placed3 field{heightfield(3, std::vector<float>(9), {1, 1}, {.materials = {1, 2, 3, 4}})};
    EXPECT_EQ(contact(field, {sphere(0.1f), {0.5, 1, 1.5}})->piece_a, (Piece{0, 2, 3}));
    const Placed3 quad{mesh({{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}}, {{0, 1, 2}, {0, 2, 3}}, {.materials = {0, 6}})
                           .with_material(2)};
    EXPECT_EQ(Piece(*raycast({{0.8f, 1, 0.2f}, {0, -1, 0}}, quad)), (Piece{0, 0, 2}));
    EXPECT_EQ(Piece(*raycast({{0.2f, 1, 0.8f}, {0, -1, 0}}, quad)), (Piece{0, 1, 6}));
}

TEST(Queries, FindNothingInAnEmptyTileMap) {
    const Placed2 empty{tiles({"..", ".."}, {1, 1})};
    const auto found = contact(empty, {circle(1)});
    EXPECT_TRUE(!found && !found.error());
    EXPECT_EQ(*relation(empty, {circle(1)}), Relation::separate);
    EXPECT_FALSE(closest_point(empty, {}));
}

TEST(Queries, RefuseBadInputWithItsCause) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const Placed3 ball{sphere(1)};
    std::vector<RayCrossing<3>> crossings;
    EXPECT_STREQ(relation(ball, {sphere(-1)}).error(), "sphere: the radius is negative");
    EXPECT_STREQ(contact(ball, {sphere(1), {nan, 0, 0}}).error(), "the position is not finite");
    EXPECT_STREQ(contact({sphere(1), {}, {0, 0, 0, 0}}, ball).error(), "the rotation is a zero quaternion");
    EXPECT_STREQ(contains({circle(1), {}, nan}, {}).error(), "the rotation is not finite");
    EXPECT_STREQ(contact(ball, ball, nan).error(), "max_distance is not a number");
    EXPECT_STREQ(manifold(ball, ball, -1).error(), "the margin is negative or not finite");
    EXPECT_STREQ(closest_point(ball, {0, nan, 0}).error(), "the point is not finite");
    EXPECT_STREQ(raycast({{nan, 0, 0}, {1, 0, 0}}, ball).error(), "the ray's origin is not finite");
    EXPECT_STREQ(raycast({{}, {nan, 0, 0}}, ball).error(), "the ray's direction is not finite");
    EXPECT_STREQ(raycast_all({}, ball, crossings).error(), "the ray's direction is zero");
    EXPECT_STREQ(raycast({{}, {1, 0, 0}, -1}, ball).error(), "the ray's max_distance is negative or not a number");
    EXPECT_STREQ(sweep(ball, {nan, 0, 0}, ball).error(), "the translation is not finite");
    EXPECT_STREQ(time_of_impact(ball, {}, ball, {{}, {nan, 0, 0}}).error(), "the turn is not finite");
}

TEST(Raycast, MeetsAHullOfManyFacesAsItMeetsItsMesh) {
    for (const int rings : {16, 48}) {  // the finer one has too many faces to scan
        Random random(rings);
        const Soup ball = lumpy_ball(random, rings, 0);
        const Placed3 hull{convex(ball.vertices)}, surface{mesh(ball.vertices, ball.triangles)};
        for (int i = 0; i < 100; ++i) {
            const Vec3 origin = rotate(random.rotation<3>(), Vec3{3, 0, 0});
            const Ray<3> ray{origin, random.point<3>(-0.5, 0.5) - origin};
            const auto hit = raycast(ray, hull), expected = raycast(ray, surface);
            ASSERT_TRUE(hit && expected);
            EXPECT_NEAR(hit->distance, expected->distance, slack);
        }
    }
}

TEST(TimeOfImpact, SheetsThatStartInTouchMeetAgain) {
    // The point leaves the top of a floor that tips away, and the floor's underside comes round half a turn later.
    const Placed3 floor{convex({Vec3{-4, 0, -4}, {4, 0, -4}, {4, 0, 4}, {-4, 0, 4}})};
    for (const float side : {-1.0f, 1.0f}) {
        const auto hit = time_of_impact({sphere(0), {1, 0, 0}}, {}, floor, {{}, {0, 0, 4 * side}});
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->fraction, std::numbers::pi / 4, slack);
        EXPECT_AT(hit->normal, {0, side, 0});
        const Placed2 bar{convex({Vec2{-4, 0}, {4, 0}})};
        EXPECT_NEAR(time_of_impact({circle(0), {1, 0}}, {}, bar, {{}, 4 * side})->fraction, std::numbers::pi / 4,
                    slack);
    }
    EXPECT_FALSE(time_of_impact({sphere(0), {1, 0, 0}}, {}, floor, {{}, {0, 4, 0}}));
}

TEST(TimeOfImpact, ASheetDoesNotTurnIntoASolidMeshFromItsSurface) {
    const Placed3 cube{cube_mesh({.solid = true})}, dot{sphere(0), {0.5, 1, 0.25}};
    const auto hit = time_of_impact(dot, {}, cube, {{}, {0, 0, 0.5}});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->fraction, 0, slack);
    EXPECT_FALSE(hit->inside);
    EXPECT_AT(hit->normal, {0, 1, 0});
    EXPECT_AT(time_of_impact(cube, {{}, {0, 0, 0.5}}, dot, {})->normal, {0, -1, 0});
    EXPECT_FALSE(time_of_impact(dot, {}, cube, {{}, {0, 0, -0.5}}));

    // One end stays on the face while the rest swings in.
    const Placed3 rod{convex({Vec3{0, 0, 0}, {0.25, 0, 0}}), dot.position};
    const auto swung = time_of_impact(rod, {{}, {0, 0, -1}}, cube, {});
    ASSERT_TRUE(swung);
    EXPECT_NEAR(swung->fraction * 0.25, 0, slack);
    EXPECT_FALSE(time_of_impact(rod, {{}, {0, 0, 1}}, cube, {}));
    EXPECT_FALSE(time_of_impact(rod, {{}, {0, 0.25, 0}}, cube, {}));
}

}  // namespace
}  // namespace graze::test
