#include "broad/column_sweep.hpp"

#include <gtest/gtest.h>

#include "math/bounds.hpp"
#include "support/isa.hpp"
#include "support/random.hpp"

namespace graze::detail {
namespace {

enum class Layout { even, mixed_sizes, far_clusters, runaways, one_spot, flat, needles, whole_numbers, count };

template <int D>
Aabb<D> random_box(test::Random& random, Layout layout) {
    Vec<D> corner = random.point<D>(-60, 60), size = random.point<D>(0.2, 2);
    switch (layout) {
        case Layout::mixed_sizes:
            size = size * 0.05f;
            while (random.chance(0.3)) size = size * 8;
            break;
        case Layout::far_clusters: corner = corner * 0.2f + test::Random(random.below(5)).point<D>(-1e5, 1e5); break;
        case Layout::runaways:
            if (random.chance(0.01)) corner = corner * 1e30f;
            if (random.chance(0.005)) return round_outward(Bounds<D>::everything());
            break;
        case Layout::one_spot:
            if (random.chance(0.2)) corner = size = {};
            break;
        case Layout::flat: corner.y = 0; break;
        case Layout::needles: size[random.below(D)] *= random.chance(0.1) ? 100.0f : 1.0f; break;
        case Layout::whole_numbers:
            for (int i = 0; i < D; ++i) corner[i] = std::floor(corner[i] / 2), size[i] = 1;
            break;
        default: break;
    }
    return {corner, corner + size};
}

template <int D>
void compare_with_brute_force() {
    test::Random random(D);
    ColumnSweep<D> sweep;
    KeySorter sorter;
    Workers one(1, {}), several(3, {});
    for (int trial = 0; trial < test::case_count(32); ++trial) {
        const auto layout = static_cast<Layout>(trial % static_cast<int>(Layout::count));
        const int layers = random.chance(0.4) ? 1 : random.chance(0.7) ? 4 : max_layers;
        LayerMatrix matrix;
        matrix.fill(~std::uint64_t{0});
        for (int a = 0; a < layers; ++a)
            for (int b = 0; b <= a && layers > 1; ++b)
                if (random.chance(0.4)) matrix[a] &= ~(std::uint64_t{1} << b), matrix[b] &= ~(std::uint64_t{1} << a);

        std::vector<SweepItem<D>> items(trial % 11 == 0 ? 4500 : random.below(random.chance(0.2) ? 40 : 1500));
        for (std::uint32_t i = 0; i < items.size(); ++i)
            items[i] = {random_box<D>(random, layout), 3 * i, static_cast<std::uint8_t>(random.below(layers))};
        std::vector<PairKey> expected, found;
        for (std::size_t i = 0; i < items.size(); ++i)
            for (std::size_t j = i + 1; j < items.size(); ++j)
                if (overlaps(items[i].box, items[j].box) && (matrix[items[i].layer] >> items[j].layer & 1) != 0)
                    expected.push_back(pair_key(items[i].id, items[j].id));

        test::on_every_isa([&] {
            found.clear();
            sweep.find_pairs(items, matrix, trial % 2 ? one : several, found);
            sorter.sort(found, 3 * items.size());
            ASSERT_TRUE(found == expected) << "trial " << trial << ": " << found.size() << " of " << expected.size();
        });
    }
}

TEST(ColumnSweep, AgreesWithBruteForceIn2D) {
    compare_with_brute_force<2>();
}

TEST(ColumnSweep, AgreesWithBruteForceIn3D) {
    compare_with_brute_force<3>();
}

TEST(ColumnSweep, NeverTestsALayerThatIgnoresItself) {
    test::Random random(4);
    LayerMatrix matrix;
    matrix.fill(~std::uint64_t{0});
    matrix[1] &= ~std::uint64_t{2};
    std::vector<SweepItem<3>> items;
    for (std::uint32_t i = 0; i < 50'200; ++i) {
        const bool bullet = i < 50'000;
        const Vec3 corner = bullet ? random.point<3>(0, 0.01) : random.point<3>(1, 50);
        items.push_back({{corner, corner + Vec3{0.1f, 0.1f, 0.1f}}, i, static_cast<std::uint8_t>(bullet)});
    }
    Workers workers(1, {});
    ColumnSweep<3> sweep;
    std::vector<PairKey> keys;
    sweep.find_pairs(items, matrix, workers, keys);
    EXPECT_TRUE(keys.empty());
    EXPECT_LT(sweep.tests(), 10 * items.size());
}

}  // namespace
}  // namespace graze::detail
