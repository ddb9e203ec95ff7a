// Polygons are checked against winding numbers and the shoelace formula.
#include "collide/cases.hpp"
#include "convex/hull.hpp"

namespace graze::test {
namespace {

double twice_area(const auto& points) {
    double sum = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto &a = points[i], &b = points[(i + 1) % points.size()];
        sum += static_cast<double>(a[0]) * b[1] - static_cast<double>(a[1]) * b[0];
    }
    return sum;
}

int winding_number(const std::vector<Vec2>& points, Vec2 point) {
    int winding = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const DVec2 a = widen(points[i]) - widen(point), b = widen(points[(i + 1) % points.size()]) - widen(point);
        if ((a[1] > 0) != (b[1] > 0) && (cross(a, b) > 0) == (b[1] > 0)) winding += b[1] > 0 ? 1 : -1;
    }
    return winding;
}

// Whether two edges that are not neighbours share a point. The coordinates are small integers, so this is exact.
bool meets_itself(const std::vector<Vec2>& points) {
    const std::size_t count = points.size();
    for (std::size_t i = 0; i < count; ++i)
        for (std::size_t j = i + 2; j < count - (i == 0); ++j) {
            const DVec2 a = widen(points[i]), b = widen(points[i + 1]);
            const DVec2 c = widen(points[j]), d = widen(points[(j + 1) % count]);
            if (cross(b - a, c - a) * cross(b - a, d - a) <= 0 && cross(d - c, a - c) * cross(d - c, b - c) <= 0 &&
                Bounds<2>{lowest(a, b), highest(a, b)}.overlaps({lowest(c, d), highest(c, d)}))
                return true;
        }
    return false;
}

void expect_filled(const std::vector<Vec2>& points, Random& random) {
    const Shape2 shape = polygon(points);
    ASSERT_TRUE(shape) << shape.error();
    double sum = 0;
    for (const Convex<2>& piece : pieces_of<2>({shape})) sum += twice_area(piece.hull->vertices);
    EXPECT_NEAR(sum, std::abs(twice_area(points)), 1e-9 * (1 + sum));
    const Aabb2 box = shape.bounds();
    for (int i = 0; i < 20 && sum > 0; ++i) {
        const Vec2 point{random.real(box.min.x, box.max.x), random.real(box.min.y, box.max.y)};
        if (std::abs(closest_point({shape}, point)->distance) > slack) {
            EXPECT_EQ(static_cast<bool>(contains({shape}, point)), winding_number(points, point) != 0);
        }
    }
}

// Few points on a coarse grid are mostly repeated, collinear, touching or crossing.
TEST(Polygon, IsFilledExactlyOrRefusedForMeetingItself) {
    for_each_case<2>(8000, [](ShapeMaker<2>& maker, int i) {
        std::vector<Vec2> points(3 + i % 7);
        for (Vec2& point : points) point = {1.0f * maker.random.below(3 + i % 4), 1.0f * maker.random.below(4)};
        if (polygon(points))
            expect_filled(points, maker.random);
        else
            EXPECT_TRUE(meets_itself(points)) << polygon(points).error();
    });
}

TEST(Polygon, TakesEitherWindingWithRepeatedAndCollinearPoints) {
    for_each_case<2>(200, [](ShapeMaker<2>& maker, int i) {
        std::vector<Vec2> points;
        for (const Vec2 point : star(maker.random, 4 + i % 60)) points.insert(points.end(), 1 + i % 2, point);
        if (maker.aligned) std::reverse(points.begin(), points.end());
        points.push_back(points[0]);
        expect_filled(points, maker.random);
    });
    EXPECT_EQ(piece_count(polygon({{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 0}})), 1U);
    EXPECT_EQ(piece_count(polygon({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}})), 2U);
}

TEST(Polygon, MayTouchItselfButNotCrossAtAPoint) {
    Random random(1);
    expect_filled({{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, random);
    expect_filled({{0, 0}, {1, 1}, {2, 0}, {2, 2}, {1, 1}, {0, 2}}, random);
    EXPECT_STREQ(polygon({{0, 0}, {1, 1}, {3, 3}, {3, -1}, {1, 1}, {0, 2}}).error(),
                 "polygon: the outline crosses itself at point 0");
    EXPECT_STREQ(polygon({{0, 0}, {4, 0}, {4, 4}, {3, -1}, {0, 4}}).error(),
                 "polygon: the outline crosses itself: the edge from point 0 crosses the edge from point 3");
}

TEST(Polygon, OfManyPointsHasFewParts) {
    Random random(2);
    const std::vector<Vec2> spiky = star(random, 5000);
    expect_filled(spiky, random);
    EXPECT_LT(piece_count(polygon(spiky)), 3500U);

    std::vector<Vec2> comb{{2000, -1}, {0, -1}};
    for (int tooth = 0; tooth < 1000; ++tooth) {
        const float x = 2.0f * tooth;
        comb.insert(comb.end(), {{x, 9}, {x + 1, 9}, {x + 1, 0}, {x + 2, 0}});
    }
    expect_filled(comb, random);
    EXPECT_LT(piece_count(polygon(comb)), 2100U);
}

}  // namespace
}  // namespace graze::test
