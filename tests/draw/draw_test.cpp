#include "graze/draw.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "shape/pieces.hpp"
#include "support/shapes.hpp"

namespace graze::test {
namespace {

using namespace detail;

template <int D, class Subject>
std::vector<Line<D>> lines_of(const Subject& subject, const DrawOptions<D>& options = {}) {
    std::vector<Line<D>> lines;
    const Result<> drawn = draw(subject, LineSink<D>([&](const Line<D>& line) { lines.push_back(line); }), options);
    EXPECT_TRUE(drawn) << drawn.error();
    return lines;
}

template <int D>
int count_of(const std::vector<Line<D>>& lines, LineKind kind) {
    return static_cast<int>(std::count_if(lines.begin(), lines.end(), [&](auto& line) { return line.kind == kind; }));
}

template <int D>
double length_of(const std::vector<Line<D>>& lines, LineKind kind) {
    double sum = 0;
    for (const Line<D>& line : lines) sum += line.kind == kind ? length(widen(line.to) - widen(line.from)) : 0;
    return sum;
}

template <int D>
std::set<Body> bodies_of(const std::vector<Line<D>>& lines) {
    std::set<Body> bodies;
    for (const Line<D>& line : lines) bodies.insert(line.body);
    return bodies;
}

template <int D>
double distance_to_lines(const std::vector<Line<D>>& lines, const DVec<D>& point) {
    double least = infinity;
    for (const Line<D>& line : lines) {
        const DVec<D> along = widen(line.to) - widen(line.from), offset = point - widen(line.from);
        const double share = is_zero(along) ? 0 : std::clamp(dot(offset, along) / length_squared(along), 0.0, 1.0);
        least = std::min(least, length(offset - along * share));
    }
    return least;
}

template <int D, class Check>
void for_random_shapes(const Check& check) {
    for (int seed = 0; seed < sample_size(400); ++seed) {
        SCOPED_TRACE(seed);
        ShapeMaker<D> maker(seed);
        const Placed<D> placed = maker.placed(seed % ShapeMaker<D>::kind_count);
        check(maker, placed);
    }
}

template <int D>
void expect_lines_to_end_on_the_surface() {
    for_random_shapes<D>([](ShapeMaker<D>&, const Placed<D>& placed) {
        // One part may run through another, and a one-way tile borders a solid one.
        const bool may_be_inside =
            placed.shape.kind() == ShapeKind::compound || placed.shape.kind() == ShapeKind::tiles;
        for (const Line<D>& line : lines_of<D>(placed, {.seams = false, .segments = 8}))
            for (const Vec<D>& end : {line.from, line.to}) {
                const auto closest = closest_point(placed, end);
                ASSERT_TRUE(closest);
                ASSERT_LT(may_be_inside ? closest->distance : std::abs(closest->distance), 1e-4);
            }
    });
}

TEST(Draw, LinesEndOnTheSurface) {
    expect_lines_to_end_on_the_surface<2>();
    expect_lines_to_end_on_the_surface<3>();
}

TEST(Draw, EveryPointThatARayHitsIn2dIsOnALine) {
    int hits = 0;
    for_random_shapes<2>([&](ShapeMaker<2>& maker, const Placed2& placed) {
        const auto lines = lines_of<2>(placed, {.seams = false, .segments = 256, .plane_size = 1000});
        for (int i = 0; i < 20; ++i) {
            const Vec2 origin = maker.random.point<2>(-6, 6), aim = maker.random.point<2>(-2, 2);
            const auto hit = raycast({origin, aim - origin, 20}, placed);
            if (!hit || hit->inside) continue;
            ++hits;
            ASSERT_LT(distance_to_lines(lines, widen(hit->point)), 1e-3);
        }
    });
    EXPECT_GT(hits, 2000);
}

TEST(Draw, EveryEdgeOfEveryTriangleIsDrawn) {
    for_random_shapes<3>([](ShapeMaker<3>&, const Placed3& placed) {
        const auto lines = lines_of<3>(placed);
        for_each_piece(placed.shape, frame_of<3>(placed.position, placed.rotation), Bounds<3>::everything(),
                       [&](const Convex<3>& piece) {
                           for (int i = 0; i < 3 && piece.core == Core::triangle; ++i)
                               EXPECT_LT(distance_to_lines(lines, (piece.corner(i) + piece.corner((i + 1) % 3)) * 0.5),
                                         1e-5);
                           return true;
                       });
    });
}

template <int D>
void expect_a_region_to_keep_what_is_in_it() {
    for_random_shapes<D>([](ShapeMaker<D>& maker, const Placed<D>& placed) {
        if (has_plane(placed.shape)) return;  // its patch follows the region
        Aabb<D> region{maker.random.template point<D>(-2, 0), maker.random.template point<D>(0, 2)};
        if (maker.random.chance(0.3)) region.min.x = -unlimited;
        const auto cut = lines_of<D>(placed, {.region = region, .segments = 8});
        const auto holds = [&](const DVec<D>& point) { return widen(region).grown(1e-6).contains({point, point}); };
        for (const Line<D>& line : cut) ASSERT_TRUE(holds(widen(line.from)) && holds(widen(line.to)));
        for (const Line<D>& line : lines_of<D>(placed, {.segments = 8})) {
            const DVec<D> point = widen(line.from) * 0.3 + widen(line.to) * 0.7;
            ASSERT_TRUE(!holds(point) || distance_to_lines(cut, point) < 1e-5);
        }
    });
}

TEST(Draw, ARegionKeepsWhatIsInItAndNothingElse) {
    expect_a_region_to_keep_what_is_in_it<2>();
    expect_a_region_to_keep_what_is_in_it<3>();
}

TEST(Draw, SharedEdgesComeOnceAndFlatOnesAreSeams) {
    const Soup cube = cube_soup({1, 1, 1});
    const auto lines = lines_of<3>(Placed3{mesh(cube.vertices, cube.triangles)});
    EXPECT_EQ(count_of(lines, LineKind::solid), 12);
    EXPECT_EQ(count_of(lines, LineKind::seam), 6);
    EXPECT_EQ(lines_of<3>(Placed3{mesh(cube.vertices, cube.triangles)}, {.seams = false}).size(), 12);
    EXPECT_EQ(lines_of<3>(Placed3{convex(cube.vertices)}).size(), 12);
    EXPECT_EQ(lines_of<3>(Placed3{box(1, 2, 3)}).size(), 12);

    const auto corner = lines_of<2>(Placed2{polygon({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}})});
    EXPECT_EQ(count_of(corner, LineKind::solid), 6);
    EXPECT_GE(count_of(corner, LineKind::seam), 1);
}

TEST(Draw, ARoundedHullHasArcsAtItsCorners) {
    const Shape3 rounded = convex(cube_soup({1, 1, 1}).vertices, 0.5f).scaled({-1, 2, 1});
    const double edges = 2 * 4 * (2 + 4 + 2), arcs = 24 * 0.5 * pi / 2;
    EXPECT_NEAR(length_of(lines_of<3>(Placed3{rounded}, {.segments = 1024}), LineKind::solid), edges + arcs, 1e-3);
}

TEST(Draw, TilesGiveOneLineForARowOfEdges) {
    const auto lines = lines_of<2>(Placed2{tiles({"---.", "....", "/###"}, {1, 1})});
    EXPECT_EQ(count_of(lines, LineKind::solid), 4);
    EXPECT_NEAR(length_of(lines, LineKind::solid), 4 + 1 + 3 + std::sqrt(2), 1e-6);
    EXPECT_EQ(count_of(lines, LineKind::one_way), 4);
    EXPECT_EQ(count_of(lines, LineKind::seam), 5);

    const std::vector<Vec2> low{{0, 0}, {1, 0}, {1, 0.25f}, {0, 0.25f}};
    const auto step = lines_of<2>(Placed2{tiles(2, {1, 2}, {1, 1}, {Tile{}, Tile{.outline = low}})});
    EXPECT_DOUBLE_EQ(length_of(step, LineKind::solid), 6);
    EXPECT_DOUBLE_EQ(length_of(step, LineKind::seam), 0.25);
}

TEST(Draw, APlaneIsDrawnWhereTheRegionIs) {
    const auto lines = lines_of<3>(Placed3{plane(Vec3{0, 1, 0})}, {.region = Aabb3{{995, -1, -5}, {1005, 1, 5}}});
    EXPECT_NEAR(length_of(lines, LineKind::solid), 100, 1e-3);  // a grid of 2 m
}

TEST(Draw, AContactShowsBothPointsAndTheGap) {
    const auto gap = contact({circle(1)}, {circle(1), {5, 0}});
    const auto lines = lines_of<2>(*gap, {.mark_size = 1});
    EXPECT_DOUBLE_EQ(length_of(lines, LineKind::contact), 2 * 2 * 0.5 + 1 + 3);
}

class DrawWorld : public testing::Test {
protected:
    DrawWorld() : world(WorldDef<2>{}) {
        EXPECT_TRUE(world.set_gravity({0, -10}));
        for (int i = 0; i < 5; ++i) world.step(1 / 60.0f);
    }

    World2 world;
    Layer props = world.layer("props");
    Body floor = world.add({.shape = box(20, 1), .position = {0, -0.5f}});
    Body crate = world.add({.shape = box(1, 1), .position = {0, 0.5f}, .motion = Motion::dynamic, .layer = props});
    Body zone = world.add({.shape = circle(1), .position = {0, 1.5f}, .trigger = true});
    Body far_zone = world.add({.shape = circle(1), .position = {50, 0}, .trigger = true});
    Body shelf = world.add({.shape = box(2, 0.1f), .position = {5, 3}, .one_way = true});
    Body lift = world.add({.shape = box(1, 1), .position = {-5, 5}, .motion = Motion::kinematic, .velocity = {0, 4}});
    Body off = world.add({.shape = box(1, 1), .position = {1, 1}, .enabled = false});
};

TEST_F(DrawWorld, ShowsBodiesAndContacts) {
    const auto lines = lines_of<2>(world);
    EXPECT_EQ(bodies_of(lines), (std::set{floor, crate, zone, far_zone, shelf, lift}));
    EXPECT_EQ(count_of(lines, LineKind::solid), 12);
    EXPECT_EQ(count_of(lines, LineKind::one_way), 4);
    EXPECT_EQ(count_of(lines, LineKind::trigger), 64);
    ASSERT_EQ(count_of(lines, LineKind::contact), 3);
    EXPECT_NEAR(lines.back().from.y, 0, 0.01);
    EXPECT_NEAR(lines.back().to.y, 0.25, 0.01);

    const auto color = [&](Body body) {
        return std::find_if(lines.begin(), lines.end(), [&](const Line2& line) { return line.body == body; })->color;
    };
    EXPECT_EQ((std::set{color(floor), color(crate), color(zone), color(far_zone), color(shelf), color(lift)}.size()),
              6);
}

TEST_F(DrawWorld, DrawsOnlyWhatIsAskedFor) {
    const auto marks =
        lines_of<2>(world, {.solids = false, .triggers = false, .contacts = false, .bounds = true, .velocities = true});
    EXPECT_EQ(count_of(marks, LineKind::bounds), 6 * 4);
    EXPECT_NEAR(length_of(marks, LineKind::velocity), 1, 1e-3);
    EXPECT_EQ(count_of(marks, LineKind::bounds) + count_of(marks, LineKind::velocity), marks.size());

    const auto of_props = lines_of<2>(world, {.layers = props});
    EXPECT_EQ(count_of(of_props, LineKind::solid), 4);
    EXPECT_EQ(of_props.size(), 4 + 3);

    const Aabb2 region{{0.9f, 0.2f}, {6, 4}};
    EXPECT_EQ(bodies_of(lines_of<2>(world, {.region = region})), (std::set{zone, shelf}));
    EXPECT_EQ(bodies_of(lines_of<2>(world, {.disabled = true, .region = region})), (std::set{zone, shelf, off}));
    EXPECT_EQ(bodies_of(lines_of<2>(world, {.region = Aabb2{{20, -unlimited}, {unlimited, unlimited}}})),
              std::set{far_zone});
}

TEST(Draw, RefusesBadInputBeforeTheFirstLine) {
    int lines = 0;
    const auto count = [&](const Line3&) { ++lines; };
    const Placed3 ball{sphere(1)};
    EXPECT_STREQ(draw(ball, count, {.segments = 3}).error(), "draw: segments must be from 4 to 4096");
    EXPECT_STREQ(draw(ball, count, {.mark_size = 0}).error(), "draw: mark_size must be finite and above zero");
    EXPECT_STREQ(draw(ball, count, {.region = Aabb3{{1, 0, 0}, {}}}).error(),
                 "draw: the region's min is above its max");
    EXPECT_STREQ(draw(ball, {}).error(), "draw: there is no function to take the lines");
    EXPECT_STREQ(draw({sphere(1), {}, {0, 0, 0, 0}}, count).error(), "the rotation is a zero quaternion");
    const Placed3 invalid{sphere(-1)};
    EXPECT_STREQ(draw(invalid, count).error(), invalid.shape.error());
    EXPECT_EQ(lines, 0);
}

}  // namespace
}  // namespace graze::test
