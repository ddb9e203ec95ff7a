// Seeded shapes of every kind. Add support/shapes.cpp to the test's sources.
#pragma once

#include <vector>

#include "graze/query.hpp"
#include "support/random.hpp"

namespace graze::test {

struct Soup {
    std::vector<Vec3> vertices;
    std::vector<Triangle> triangles;
};
// A closed surface round the origin, which sees all of it: a ball of radius 1, roughened by up to `roughness`.
Soup lumpy_ball(Random& random, int rings, double roughness);
Soup cube_soup(Vec3 half);

// An outline round the origin, which sees all of it.
std::vector<Vec2> star(Random& random, int count);

// Shapes a few units across, near the origin. Half of the cases are aligned: every number is a multiple of a quarter,
// zero too, and every turn a right angle, so that faces are flush, edges collinear and corners shared.
template <int D>
class ShapeMaker {
public:
    static constexpr int kind_count = D == 2 ? 10 : 12, convex_kind_count = D == 2 ? 6 : 8;

    explicit ShapeMaker(std::uint64_t seed) : random(seed), aligned(random.chance(0.5)) {}

    float number(double low, double high);
    Vec<D> point(double reach);
    Vec<D> direction();
    Rotation<D> rotation();
    Shape<D> shape(int kind);
    Placed<D> placed(int kind) { return {shape(kind), point(1.5), rotation()}; }

    Random random;
    bool aligned;

private:
    Shape<D> convex_shape(int kind);
    Shape<D> concave_shape(int kind);
    Shape<D> compound_shape();
};

// These print the inputs of the only case.
template <int D>
void show(const Placed<D>& placed);
template <int D>
void show(const char* name, Vec<D> vector);

template <int D>
std::vector<Vec<D>> random_points(ShapeMaker<D>& maker, int count, double reach) {
    std::vector<Vec<D>> points(count);
    for (Vec<D>& point : points) point = maker.point(reach);
    return points;
}

}  // namespace graze::test
