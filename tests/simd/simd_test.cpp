#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cmath>

#include "graze/version.hpp"
#include "probe_kernel.hpp"
#include "support/isa.hpp"
#include "support/random.hpp"

namespace graze::detail {
namespace {

float awkward_float(test::Random& random) {
    constexpr float special[] = {0.0f, -0.0f, 1, -1, 1e-42f, -1e-42f, unlimited, -unlimited, INFINITY, -INFINITY, NAN};
    return random.chance(0.5) ? special[random.below(std::size(special))] : random.real(-100, 100);
}

bool same(float a, float b) {
    return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b) || (std::isnan(a) && std::isnan(b));
}

void check_lane(const Probe& got, int i, float a, float b) {
    const auto lane = [&](unsigned lanes) { return (lanes >> i & 1) != 0; };
    ASSERT_TRUE(same(got.sum[i], a + b) && same(got.difference[i], a - b) && same(got.product[i], a * b));
    ASSERT_TRUE(same(got.quotient[i], a / b) && same(got.negated[i], -a) && same(got.root[i], std::sqrt(std::abs(a))));
    ASSERT_TRUE(same(got.least[i], a < b ? a : b) && same(got.most[i], a > b ? a : b));
    ASSERT_TRUE(same(got.chosen[i], a <= b ? a : 7));
    ASSERT_TRUE(lane(got.less) == (a < b) && lane(got.at_most) == (a <= b) && lane(got.equal) == (a == b));
    ASSERT_TRUE(lane(got.more) == (a > b) && lane(got.at_least) == (a >= b));
    const bool above = std::bit_cast<int>(a) > std::bit_cast<int>(b);
    ASSERT_TRUE(lane(got.above_int) == above && same(got.least_int[i], above ? b : a) &&
                same(got.most_int[i], above ? a : b));
    ASSERT_EQ(std::bit_cast<std::uint32_t>(got.shifted[i]), std::bit_cast<std::uint32_t>(a) << 1 | (a < b));
    ASSERT_TRUE(got.both == got.equal && got.either == got.at_most && got.opposite == (got.less ^ 0xff));
}

TEST(Float8, GivesTheBitsOfPlainFloats) {
    test::on_every_isa([] {
        test::Random random(1);
        for (int round = 0; round < 2000; ++round) {
            float a[8], b[8];
            for (int i = 0; i < 8; ++i) {
                a[i] = awkward_float(random);
                b[i] = awkward_float(random);
            }
            const Probe got = GRAZE_DISPATCH(probe(a, b));
            for (int i = 0; i < 8; ++i) {
                ASSERT_NO_FATAL_FAILURE(check_lane(got, i, a[i], b[i])) << a[i] << " and " << b[i];
                ASSERT_TRUE(same(got.swapped[i], a[i ^ 4]) && same(got.doubled[i], a[i % 4]));
            }
        }
    });
}

TEST(Float8, GathersFromTablesOfEverySize) {
    test::on_every_isa([] {
        test::Random random(2);
        float table[24], got[8];
        for (float& entry : table) entry = random.real(-1, 1);
        for (int size = 1; size <= 24; ++size) {
            auto index = std::array<std::uint8_t, 8>{};
            for (auto& place : index) place = static_cast<std::uint8_t>(random.below(size));
            index[size % 8] = static_cast<std::uint8_t>(size - 1);
            GRAZE_DISPATCH(gather(table, size, index.data(), got));
            for (int i = 0; i < 8; ++i) ASSERT_EQ(got[i], table[index[i]]);
        }
    });
}

TEST(Float8, TurnsScatteredRowsIntoColumnsAndBack) {
    test::on_every_isa([] {
        test::Random random(3);
        // The fifth float puts the rows out of alignment, and shows a store that runs over.
        float rows[8][5], copies[8][5] = {}, columns[32];
        const float* from[8];
        float* to[8];
        for (int i = 0; i < 8; ++i) {
            for (float& entry : rows[i]) entry = random.real(1, 100);
            from[i] = rows[i * 3 % 8];
            to[i] = copies[i * 5 % 8];
        }
        GRAZE_DISPATCH(transpose(from, columns, to));
        for (int i = 0; i < 8; ++i) {
            for (int j = 0; j < 4; ++j) {
                EXPECT_EQ(columns[8 * j + i], from[i][j]);
                EXPECT_EQ(to[i][j], from[i][j]);
            }
            EXPECT_EQ(to[i][4], 0);
        }
    });
}

TEST(Dispatch, RunsTemplateKernels) {
    const float a[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    test::on_every_isa([&] { EXPECT_EQ(GRAZE_DISPATCH(clamped_power_sum<2>(a, 0, 1000)), 204); });
}

TEST(Dispatch, TakesASupportedNameAndOtherwiseTheBest) {
    const Isa best = choose_isa(nullptr);
    EXPECT_TRUE(is_supported(best));
    EXPECT_EQ(choose_isa("mmx"), best);
    EXPECT_EQ(choose_isa(GRAZE_X64 ? "neon" : "sse2"), best);
    test::on_every_isa([&] {
        EXPECT_EQ(choose_isa(instruction_set()), active_isa());
        EXPECT_LE(active_isa(), best);
    });
}

}  // namespace
}  // namespace graze::detail
