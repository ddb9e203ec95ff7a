// Seeded pieces of every core, and plain answers about them that share no code with the library's.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "convex/gap.hpp"
#include "convex/hull.hpp"
#include "support/random.hpp"

namespace graze::test {

using namespace detail;

// Sets of points of every rank: clouds, grids, prisms, cones and slivers.
template <int D>
std::vector<Vec<D>> random_points(Random& random, int most);

template <int D>
std::vector<Core> plain_cores() {
    if (D == 2) return {Core::point, Core::segment, Core::box, Core::hull, Core::half_space};
    return {Core::point, Core::segment, Core::triangle, Core::box, Core::cylinder, Core::hull, Core::half_space};
}

// The seed of a 3D scene with these two plain cores.
inline int seed_of(int round, Core a, Core b) {
    const std::vector<Core> cores = plain_cores<3>();
    const auto place = [&](Core core) { return static_cast<int>(std::ranges::find(cores, core) - cores.begin()); };
    return 49 * round + place(a) + 7 * place(b);
}

// Two pieces, as floats would give them. Over half are lined up or degenerate, and sizes run from millimetres to
// kilometres, up to 10 km out.
template <int D>
class Scene {
public:
    Random random;
    Convex<D> a, b;
    double size;       // of the larger piece
    double tolerance;  // what an answer in doubles may be off by

    // Successive seeds go through every pair of plain cores, and negative ones through the pairs with a tapered core.
    explicit Scene(int seed);

    DVec<D> direction();
    DVec<D> offset();  // about as long as the scene is large

    // Makes every number any finite float, huge and tiny too.
    void make_extreme();
    double extreme();

    std::string describe() const;

private:
    double number(double low, double high);
    Basis<D> basis();
    Convex<D> piece(Core core, double scale);

    int seed_;
    bool on_grid_;
    Basis<D> shared_basis_;
};

// Runs a property on `count` scenes, times GRAZE_SOAK, and stops after a few failures.
template <int D, class Property>
void for_scenes(int count, Property property) {
    const ::testing::TestResult& result = *::testing::UnitTest::GetInstance()->current_test_info()->result();
    const auto run = [&](int seed) {
        Scene<D> scene(seed);
        const int failures = result.total_part_count();
        property(scene);
        if (result.total_part_count() > failures) ADD_FAILURE() << scene.describe();
    };
    // Ties and slivers too rare for a short run to meet.
    for (const int seed : {16921, 32854, 46507, 49149, 70321, 77199, 88242, 94049, 106390, 115517, 294760, 307428,
                           398920, 594237, 805247})
        run(seed);
    for (int seed = 0, end = case_count(count); seed < end && result.total_part_count() < 8; ++seed) {
        run(seed);
        if (seed % 3 == 0) run(-1 - seed / 3);
    }
}

// Defines a test that runs its body, which sees `D` and `scene`, on scenes in both dimensions.
#define GRAZE_PROPERTY(suite, name, count)            \
    template <int D>                                  \
    void suite##name(Scene<D>& scene);                \
    TEST(suite, name) {                               \
        for_scenes<2>((count) / 4, suite##name<2>);   \
        for_scenes<3>((count)*3 / 4, suite##name<3>); \
    }                                                 \
    template <int D>                                  \
    void suite##name(Scene<D>& scene)

// The corners of a core that is a polytope; none for others.
template <int D>
std::vector<DVec<D>> corners_of(const Convex<D>& piece);

// separation(), by trying every corner.
template <int D>
double plain_separation(const Convex<D>& a, const Convex<D>& b, const DVec<D>& direction);

template <int D>
Gap<D> gap_of(const Convex<D>& a, const Convex<D>& b) {
    Gap<D> gap{};
    EXPECT_TRUE(find_gap(a, b, infinity, gap));
    return gap;
}

template <int D>
double distance_to(const Convex<D>& piece, const DVec<D>& point) {
    return gap_of(piece, Convex<D>::point(point)).distance;
}

template <int D>
bool is_unit(const DVec<D>& v) {
    return std::abs(length(v) - 1) < 1e-12;
}

template <int D>
Convex<D> box_at(const DVec<D>& center, const DVec<D>& half, const DTurn<D>& turn = {}) {
    return Convex<D>::of(Core::box, {center, basis_of_turn(turn)}, half, 0);
}

}  // namespace graze::test
