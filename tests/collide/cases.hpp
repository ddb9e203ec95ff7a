// Runs a property on every kind of shape, or pair of kinds.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "collide/collide.hpp"
#include "support/shapes.hpp"

namespace graze::test {

using namespace detail;

// The shapes are a few units across, so this is some tens of ulps.
inline constexpr float slack = 2e-5f;

// Stops after a few failures.
template <int D, class Property>
void for_each_case(int count, const Property& property) {
    const char* only = only_case();
    const int first = only ? std::stoi(only) : 0, end = only ? first + 1 : case_count(count);
    const testing::TestResult& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
    for (int i = first; i < end && result.total_part_count() < 8; ++i) {
        ShapeMaker<D> maker(i);
        const int failures = result.total_part_count();
        property(maker, i);
        if (result.total_part_count() > failures) ADD_FAILURE() << D << "D case " << i << ", aligned " << maker.aligned;
    }
}

template <int D, class Property>
void for_each_pair(int count, const Property& property) {
    for_each_case<D>(count, [&](ShapeMaker<D>& maker, int i) {
        const Placed<D> a = maker.placed(i % maker.kind_count);
        const Placed<D> b = maker.placed(i / maker.kind_count % maker.kind_count);
        show(a), show(b);
        property(maker, a, b);
    });
}

template <int D, class Property>
void for_each_shape(int count, const Property& property) {
    for_each_case<D>(count, [&](ShapeMaker<D>& maker, int i) {
        const Placed<D> placed = maker.placed(i % maker.kind_count);
        show(placed);
        property(maker, placed);
    });
}

// Declares a test that runs in both dimensions; its body is a template on D.
#define GRAZE_TEST_2D_3D(suite, name) \
    template <int D>                  \
    void suite##name();               \
    TEST(suite, name##2D) {           \
        suite##name<2>();             \
    }                                 \
    TEST(suite, name##3D) {           \
        suite##name<3>();             \
    }                                 \
    template <int D>                  \
    void suite##name()

// Every piece, with nothing left for a tree to decide.
template <int D>
std::vector<Convex<D>> pieces_of(const Placed<D>& placed) {
    std::vector<Convex<D>> pieces;
    for_each_piece(placed.shape, frame_of<D>(placed.position, placed.rotation), Bounds<D>::around({}, splat<D>(1e6)),
                   [&](const Convex<D>& piece) { return pieces.push_back(piece), true; });
    std::sort(pieces.begin(), pieces.end(), [](const auto& a, const auto& b) { return comes_before(a, b); });
    return pieces;
}

template <int D>
Placed<D> moved_by(const Placed<D>& placed, const Move<D>& move, double fraction = 1) {
    const DTurn<D> turn = widen(move.turn) * fraction;
    return {placed.shape, narrow(widen(placed.position) + widen(move.translation) * fraction),
            is_zero(turn) ? placed.rotation : turned(placed.rotation, turn)};
}

// -unlimited for planes that overlap without bound.
template <int D>
float distance_between(const Placed<D>& a, const Placed<D>& b) {
    const auto found = contact(a, b);
    return found ? found->distance : -unlimited;
}

template <int D>
double apart(Vec<D> a, Vec<D> b) {
    return length(widen(a) - widen(b));
}

#define EXPECT_AT(actual, ...) EXPECT_LT(apart(actual, __VA_ARGS__), slack)

}  // namespace graze::test
