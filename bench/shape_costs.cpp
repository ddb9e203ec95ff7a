// What each way of modelling one moving thing costs: the table in docs/shapes.md.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

#include "graze/query.hpp"
#include "support/shapes.hpp"

namespace {

using namespace graze;

constexpr int pose_count = 500, rounds = 7;

// Microseconds for each pose, in the fastest round.
template <class Query>
double microseconds(const Query& query) {
    std::chrono::duration<double, std::micro> best = std::chrono::hours(1);
    for (int round = 0; round < rounds; ++round) {
        const auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < pose_count; ++i) static_cast<void>(query(i));
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    return best.count() / pose_count;
}

void print_row(const char* name, const Shape3& shape, const Placed3& ground) {
    test::Random random(1);
    std::vector<Placed3> things, twins;
    for (int i = 0; i < pose_count; ++i) {
        const Vec3 place{random.real(5, 59), 0.95f, random.real(5, 59)};
        things.push_back({shape, place, random.rotation<3>()});
        twins.push_back({shape, place + random.direction<3>() * 1.9f, random.rotation<3>()});
    }
    const double on_ground = microseconds([&](int i) { return contact(things[i], ground, 0.01f); });
    const double on_twin = microseconds([&](int i) { return contact(things[i], twins[i], 0.01f); });
    const double swept = microseconds([&](int i) {
        return sweep({shape, things[i].position + Vec3{0, 1, 0}, things[i].rotation}, {1, -2, 0}, ground);
    });
    const double ray = microseconds([&](int i) {
        return raycast({twins[i].position, things[i].position - twins[i].position}, things[i]);
    });
    std::printf("| %s | %.1f | %.1f | %.1f | %.1f |\n", name, on_ground, on_twin, swept, ray);
}

}  // namespace

int main() {
    test::Random random(2);
    std::vector<float> heights(65 * 65);
    for (float& height : heights) height = random.real(-0.1, 0.1);
    const Placed3 ground{heightfield(65, heights, {1, 1})};
    const test::Soup coarse = test::lumpy_ball(random, 4, 0.02), fine = test::lumpy_ball(random, 16, 0.002);
    const Shape3 car = compound({{box(1.6f, 0.5f, 0.9f)},
                                 {box(0.8f, 0.5f, 0.8f), {0, 0.5f, 0}},
                                 {capsule({0, 0, -0.4f}, {0, 0, 0.4f}, 0.25f), {0.6f, -0.3f, 0}},
                                 {capsule({0, 0, -0.4f}, {0, 0, 0.4f}, 0.25f), {-0.6f, -0.3f, 0}}});

    std::printf("| shape | contact with terrain | contact with its twin | sweep into terrain | ray |\n");
    std::printf("|---|--:|--:|--:|--:|\n");
    print_row("sphere", sphere(1), ground);
    print_row("capsule", capsule(0.6f, 2), ground);
    print_row("box", box(1.4f, 1.4f, 1.4f), ground);
    print_row("cylinder", cylinder(0.8f, 1.6f), ground);
    print_row("compound of 2 boxes and 2 capsules", car, ground);
    print_row("hull of 26 points", convex(coarse.vertices), ground);
    print_row("hull of 482 points", convex(fine.vertices), ground);
    print_row("mesh of 48 triangles", mesh(coarse.vertices, coarse.triangles), ground);
    print_row("mesh of 960 triangles", mesh(fine.vertices, fine.triangles), ground);
}
