#include "tree/box_tree.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "brute_force.hpp"
#include "support/allocations.hpp"
#include "support/isa.hpp"

namespace graze::detail {
namespace {

using test::Random;

enum class Mix { even, whole_numbers, wild, identical, row, doubling };
constexpr Mix mixes[] = {Mix::even, Mix::whole_numbers, Mix::wild, Mix::identical, Mix::row, Mix::doubling};

template <int D>
Aabb<D> random_box(Random& random, Mix mix) {
    Vec<D> center = random.point<D>(-20, 20), half = random.point<D>(0, 2);
    switch (mix) {
        case Mix::even: break;
        case Mix::whole_numbers:
            for (int i = 0; i < D; ++i) center[i] = std::round(center[i] / 2), half[i] = std::round(half[i]);
            break;
        case Mix::wild:
            half = half * std::pow(10.0f, random.real(-3, 1));
            if (random.chance(0.02)) center = center * std::pow(10.0f, random.real(0, 37));
            if (random.chance(0.02)) return round_outward(Bounds<D>::everything());
            break;
        case Mix::identical: return {{}, narrow(splat<D>(1))};
        case Mix::row: return {narrow(unit_axis<D>(0) * center.x), narrow(unit_axis<D>(0) * center.x)};
        case Mix::doubling:
            center = center * std::ldexp(1.0f, random.below(240) - 120);
            half = {};
            break;
    }
    return {center - half, center + half};
}

// A tree beside a plain list of what it should hold.
template <int D>
class Checked {
public:
    Checked(typename BoxTree<D>::Use use, Mix mix, int seed) : tree_(use), mix_(mix), random_(seed) {}

    void set_some(int count, int id_limit) {
        for (int i = 0; i < count; ++i) {
            const std::uint32_t id = random_.below(id_limit);
            set(id, random_box<D>(random_, mix_));
        }
    }
    void remove_some(int count, int id_limit) {
        for (int i = 0; i < count; ++i) {
            const std::uint32_t id = random_.below(id_limit);
            ASSERT_EQ(tree_.contains(id), held_.contains(id));
            tree_.remove(id);
            held_.erase(id);
        }
    }
    void drift(double share) {
        for (const auto& [id, held] : held_) {
            const Vec<D> step = random_.point<D>(-0.3, 0.3);
            if (random_.chance(share)) set(id, {held.box.min + step, held.box.max + step});
        }
    }
    void clear() {
        tree_.clear();
        held_.clear();
    }
    void replace_with_copy() { tree_ = BoxTree<D>(tree_); }

    void commit_and_check(int queries) {
        const std::size_t bytes = tree_.bytes();
        ASSERT_STREQ(tree_.find_fault(), nullptr);
        check_entries();
        tree_.commit();
        ASSERT_TRUE(tree_.is_committed());
        ASSERT_STREQ(tree_.find_fault(), nullptr);
        ASSERT_EQ(tree_.bytes(), bytes) << "a commit allocated";
        ASSERT_EQ(tree_.size(), held_.size());
        check_overlap(round_outward(Bounds<D>::everything()), ~0ULL);
        for (int i = 0; i < queries; ++i) {
            const std::uint64_t layers = random_.chance(0.5) ? ~0ULL : 1ULL << 21 * random_.below(4);
            const Aabb<D> box = random_box<D>(random_, mix_);
            check_overlap(box, layers);
            check_cast(test::random_cast(random_, box), layers);
            check_nearest(box, layers);
        }
    }

private:
    struct Held {
        Aabb<D> box;
        int layer;
    };

    void set(std::uint32_t id, const Aabb<D>& box) {
        const int layer = random_.chance(0.9) ? 0 : 21 * random_.below(4);
        tree_.set(id, box, static_cast<std::uint8_t>(layer));
        held_[id] = {box, layer};
        ASSERT_FALSE(tree_.is_committed());
    }

    void check_entries() const {
        for (const auto& [id, held] : held_) {
            const auto entry = tree_.entry_of(id);
            ASSERT_TRUE(entry.box.min == held.box.min && entry.box.max == held.box.max && entry.layer == held.layer)
                << id;
        }
    }

    bool is_in(std::uint32_t id, std::uint64_t layers) const { return (layers >> held_.at(id).layer & 1) != 0; }

    void check_overlap(const Aabb<D>& box, std::uint64_t layers) {
        std::multiset<std::uint32_t> offered, wanted;
        tree_.overlap(box, layers, [&](std::uint32_t id) {
            if (is_in(id, layers)) offered.insert(id);
            return true;
        });
        for (const auto& [id, held] : held_)
            if (overlaps(held.box, box) && is_in(id, layers)) wanted.insert(id);
        ASSERT_EQ(offered, wanted);
    }

    // With a fixed limit every id within it is offered once. With a shrinking one, all that tie for first are.
    template <class Query, class Measure>
    void check_ranked(double limit, std::uint64_t layers, Query query, Measure measure) {
        for (const bool shrink : {false, true}) {
            double now = limit;
            std::set<std::uint32_t> offered;
            const double last = query([&](std::uint32_t id) {
                EXPECT_TRUE(offered.insert(id).second);
                if (shrink && is_in(id, layers)) now = std::min(now, measure(held_.at(id).box));
                return now;
            });
            ASSERT_EQ(last, now);
            for (const auto& [id, held] : held_) {
                const double value = measure(held.box);
                ASSERT_TRUE(value > now || value == infinity || !is_in(id, layers) || offered.contains(id)) << id;
            }
        }
    }
    void check_cast(const BoxCast<D>& cast, std::uint64_t layers) {
        check_ranked(
            cast.limit, layers, [&](const auto& visit) { return tree_.cast(cast, layers, visit); },
            [&](const Aabb<D>& box) { return test::time_of_entry(cast, box); });
    }
    void check_nearest(const Aabb<D>& from, std::uint64_t layers) {
        const double limit = random_.chance(0.5) ? infinity : random_.below(4);
        check_ranked(
            limit, layers, [&](const auto& visit) { return tree_.nearest(from, limit, layers, visit); },
            [&](const Aabb<D>& box) { return test::distance_between(from, box); });
    }

    BoxTree<D> tree_;
    std::map<std::uint32_t, Held> held_;
    Mix mix_;
    Random random_;
};

template <class Dimension>
class BoxTrees : public testing::Test {
protected:
    static constexpr int D = Dimension::value;
    using Use = typename BoxTree<D>::Use;

    template <class Check>
    static void for_each_kind(int seed, Check check) {
        for (const Use use : {Use::lasting, Use::moving}) {
            for (const Mix mix : mixes) {
                SCOPED_TRACE(testing::Message() << "use " << int(use) << ", mix " << int(mix) << ", seed " << seed);
                Checked<D> tree(use, mix, seed);
                if (!HasFailure()) check(tree);
            }
        }
    }

    static BoxTree<D> row_of(std::uint32_t count, Use use) {
        BoxTree<D> tree(use);
        for (std::uint32_t id = 0; id < count; ++id) tree.set(id, cell(id));
        tree.commit();
        return tree;
    }
    static Aabb<D> cell(std::uint32_t x) {
        return {narrow(unit_axis<D>(0) * x), narrow(unit_axis<D>(0) * x + splat<D>(0.5))};
    }
};
using Dimensions = testing::Types<std::integral_constant<int, 2>, std::integral_constant<int, 3>>;
TYPED_TEST_SUITE(BoxTrees, Dimensions, );

TYPED_TEST(BoxTrees, AgreeWithBruteForceAtEverySize) {
    test::on_every_isa([] {
        for (const int count : {0, 1, 2, 8, 9, 17, 70, 1500}) {
            TestFixture::for_each_kind(count, [&](auto& tree) {
                tree.set_some(count, 100000);
                tree.commit_and_check(test::case_count(count > 100 ? 4 : 20));
            });
        }
    });
}

TYPED_TEST(BoxTrees, AgreeWithBruteForceThroughEdits) {
    for (int seed = 0; seed < test::case_count(2); ++seed) {
        const int ids = seed % 2 == 0 ? 300 : 24;
        TestFixture::for_each_kind(seed, [&](auto& tree) {
            Random random(seed);
            for (int round = 0; round < 200 && !testing::Test::HasFailure(); ++round) {
                const int most = random.chance(0.05) ? ids : 5;
                tree.set_some(random.below(most), ids);
                tree.remove_some(random.below(round < 150 ? most : ids / 4), ids);
                if (random.chance(0.3)) tree.drift(random.chance(0.5) ? 1 : 0.05);
                tree.set_some(random.below(2), ids);
                if (random.chance(0.005)) tree.clear();
                if (random.chance(0.05)) tree.replace_with_copy();
                tree.commit_and_check(1);
            }
        });
    }
}

TYPED_TEST(BoxTrees, HoldManyIdenticalBoxes) {
    for (const auto use : {TestFixture::Use::lasting, TestFixture::Use::moving}) {
        Checked<TestFixture::D> tree(use, Mix::identical, 1);
        tree.set_some(50000, 1000000);
        tree.commit_and_check(0);
    }
}

TYPED_TEST(BoxTrees, OfferLittleMoreThanIsHitEvenFromAfar) {
    constexpr int N = TestFixture::D;
    const auto tree = TestFixture::row_of(1000, TestFixture::Use::lasting);
    for (const double distance : {1.0, 1e12}) {
        // Across the row at a slant, and then along it as far as the first box.
        const DVec<N> target = unit_axis<N>(0) * 500 + splat<N>(0.25), slant = unit_axis<N>(1) + unit_axis<N>(0) * 0.5;
        std::vector<std::uint32_t> offered;
        tree.cast({target - slant * distance, slant, {}, infinity}, ~0ULL, [&](std::uint32_t id) {
            offered.push_back(id);
            return infinity;
        });
        tree.cast({splat<N>(0.25) - unit_axis<N>(0) * distance, unit_axis<N>(0), {}, infinity}, ~0ULL,
                  [&](std::uint32_t id) {
                      offered.push_back(id);
                      return distance;
                  });
        EXPECT_EQ(offered, (std::vector<std::uint32_t>{500, 0}));
    }
}

TYPED_TEST(BoxTrees, GrowOneBoxAtATimeInARow) {
    auto tree = TestFixture::row_of(1, TestFixture::Use::lasting);
    for (std::uint32_t id = 1; id < 20000; ++id) {
        tree.set(id, TestFixture::cell(id));
        tree.commit();
        ASSERT_FALSE(tree.overlap(TestFixture::cell(id), ~0ULL, [&](std::uint32_t found) { return found != id; }));
    }
    EXPECT_STREQ(tree.find_fault(), nullptr);
}

TYPED_TEST(BoxTrees, StopWhenAskedAndSkipOtherLayers) {
    constexpr int N = TestFixture::D;
    const auto tree = TestFixture::row_of(100, TestFixture::Use::moving);
    const Aabb<N> all = round_outward(Bounds<N>::everything());
    int visits = 0;
    const auto stop = [&](std::uint32_t) { return ++visits, -1.0; };
    EXPECT_FALSE(tree.overlap(all, 1, [&](std::uint32_t) { return ++visits, false; }));
    EXPECT_EQ(tree.cast({{}, {}, splat<N>(beyond), 1}, 1, stop), -1);
    EXPECT_EQ(tree.nearest(all, 1, 1, stop), -1);
    EXPECT_EQ(tree.nearest(all, 1, 2, stop), 1);
    EXPECT_EQ(visits, 3);
}

TYPED_TEST(BoxTrees, AllocateNothingWithinTheirReserve) {
    BoxTree<TestFixture::D> tree(TestFixture::Use::moving);
    EXPECT_EQ(tree.bytes(), 0U);
    // Nodes and items come from the aligned `new`, so this also shows that the counter sees it.
    const std::size_t bytes = test::bytes_allocated_by([&] { tree.reserve(500, 1000); });
    EXPECT_GE(bytes, tree.bytes());
    EXPECT_GT(tree.bytes(), 500 * sizeof(Item));
    const std::size_t before = test::bytes_allocated();
    for (std::uint32_t id = 0; id < 1000; ++id) {
        tree.remove(id - 500);
        tree.set(id, TestFixture::cell(id));
        tree.commit();
    }
    EXPECT_EQ(test::bytes_allocated(), before);
}

}  // namespace
}  // namespace graze::detail
