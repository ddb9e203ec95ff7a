#include "broad/column_sweep.hpp"

#include <gtest/gtest.h>

#include <set>

#include "broad/boxes.hpp"
#include "broad/key_sorter.hpp"
#include "broad/pair_quota.hpp"
#include "support/isa.hpp"
#include "support/random.hpp"

namespace graze::detail {
namespace {

template <int D>
struct Boxes {
    std::vector<std::uint32_t> ids;
    std::vector<Aabb<D>> boxes;
    std::vector<std::uint8_t> layers;

    // Leaves gaps between the ids.
    void add(const Aabb<D>& box, int layer) {
        boxes.resize(boxes.size() + 3, box);
        layers.resize(boxes.size(), static_cast<std::uint8_t>(layer));
        ids.push_back(static_cast<std::uint32_t>(boxes.size() - 1));
    }
    BoxSet<D> set() const { return {ids, boxes.data(), layers.data()}; }
};

template <int D>
void compare_sweep_with_brute_force() {
    test::Random random(D);
    ColumnSweep<D> sweep;
    KeySorter sorter;
    PairQuota quota;
    Workers one(1, {}), several(3, {});
    for (int trial = 0; trial < test::case_count(32); ++trial) {
        const auto layout = static_cast<Layout>(trial % static_cast<int>(Layout::count));
        const int layers = random.chance(0.4) ? 1 : random.chance(0.7) ? 4 : max_layers;
        const LayerMatrix matrix = random_matrix(random, layers);
        Boxes<D> items;
        for (int left = trial % 11 == 0 ? 4500 : random.below(random.chance(0.2) ? 40 : 1500); left > 0; --left) {
            const Aabb<D> box = random_box<D>(random, layout);
            items.add(box, random.below(layers));
        }
        const Array<PairKey> expected = pairs_by_brute_force(items.set(), matrix);
        Array<PairKey> found;

        test::on_every_isa([&] {
            found.clear();
            Workers& workers = trial % 2 ? one : several;
            sweep.begin();
            for (double budget = 0; !sweep.advance(items.set(), matrix, workers, quota, budget, found);)
                budget = trial % 3 == 0 ? 3e3 : 1e12;
            sorter.sort(found, items.boxes.size(), workers);
            ASSERT_TRUE(found == expected) << "trial " << trial << ": " << found.size() << " of " << expected.size();
        });
    }
}

TEST(ColumnSweep, AgreesWithBruteForceIn2D) {
    compare_sweep_with_brute_force<2>();
}

TEST(ColumnSweep, AgreesWithBruteForceIn3D) {
    compare_sweep_with_brute_force<3>();
}

TEST(KeySorter, SortsAndDropsRepeatsOnThreads) {
    test::Random random(1);
    KeySorter sorter;
    Workers workers(3, {});
    for (const int ids : {40, 300, 70'000}) {
        Array<PairKey> keys(30'000);
        for (PairKey& key : keys) {
            const int first = random.chance(0.3) ? 0 : random.below(ids);
            key = pair_key(first, random.below(ids));
        }
        const std::set<PairKey> expected(keys.begin(), keys.end());
        sorter.sort(keys, ids, workers);
        EXPECT_TRUE(std::equal(keys.begin(), keys.end(), expected.begin(), expected.end())) << ids;
    }
}

TEST(ColumnSweep, NeverTestsALayerThatIgnoresItself) {
    test::Random random(4);
    LayerMatrix matrix;
    matrix.fill(~std::uint64_t{0});
    matrix[1] &= ~std::uint64_t{2};
    Boxes<3> items;
    for (std::uint32_t i = 0; i < 50'200; ++i) {
        const bool bullet = i < 50'000;
        const Vec3 corner = bullet ? random.point<3>(0, 0.01) : random.point<3>(1, 50);
        items.add({corner, corner + Vec3{0.1f, 0.1f, 0.1f}}, bullet);
    }
    Workers workers(1, {});
    ColumnSweep<3> sweep;
    PairQuota quota;
    Array<PairKey> keys;
    sweep.find_pairs(items.set(), matrix, workers, quota, keys);
    EXPECT_TRUE(keys.empty());
    EXPECT_LT(sweep.tests(), 10 * items.ids.size());
}

}  // namespace
}  // namespace graze::detail
