#include "broad/broad_phase.hpp"

#include <gtest/gtest.h>

#include "broad/boxes.hpp"
#include "support/allocations.hpp"

namespace graze::detail {
namespace {

// Boxes that move, stand still or are gone, kept as a world keeps them.
template <int D>
class Swarm {
public:
    enum class State { absent, still, moving };

    Swarm(std::uint32_t count, int threads)
        : boxes(count), strides(count), layers(count), states(count), workers_(threads, {}) {
        matrix.fill(~std::uint64_t{0});
        broad.make_slots(count);
    }

    void put(std::uint32_t id, State state) {
        states[id] = state;
        tree_.remove(id);
        if (state == State::absent) broad.remove(id);
        if (state != State::still) return;
        tree_.set(id, boxes[id], layers[id]);
        broad.stand_still(id, boxes[id], layers[id]);
    }

    Array<PairKey> step() {
        struct Source {
            const Swarm* swarm;
            Box4<D> box(std::uint32_t id) const { return Box4<D>::load(swarm->boxes[id]); }
            std::uint8_t layer(std::uint32_t id) const { return swarm->layers[id]; }
            void prefetch(std::uint32_t /*id*/) const {}
            float radius(std::uint32_t /*id*/) const { return 1; }
        };
        const std::vector<std::uint32_t> movers = ids_from(State::moving);
        for (const std::uint32_t id : movers) boxes[id] = {boxes[id].min + strides[id], boxes[id].max + strides[id]};
        tree_.commit();
        Array<PairKey> keys;
        broad.find_pairs({movers, {&tree_, &no_tree_}, matrix, workers_}, Source{this}, keys);
        std::erase_if(keys,
                      [&](PairKey key) { return (matrix[layers[first_of(key)]] >> layers[second_of(key)] & 1) == 0; });
        return keys;
    }

    Array<PairKey> expected() const {
        const std::vector<std::uint32_t> present = ids_from(State::still);
        Array<PairKey> keys = pairs_by_brute_force<D>({present, boxes.data(), layers.data()}, matrix);
        std::erase_if(keys, [&](PairKey key) {
            return std::max(states[first_of(key)], states[second_of(key)]) != State::moving;
        });
        return keys;
    }

    std::vector<Aabb<D>> boxes;
    std::vector<Vec<D>> strides;
    std::vector<std::uint8_t> layers;
    std::vector<State> states;
    LayerMatrix matrix;
    BroadPhase<D> broad;

private:
    std::vector<std::uint32_t> ids_from(State least) const {
        std::vector<std::uint32_t> ids;
        for (std::uint32_t id = 0; id < states.size(); ++id)
            if (states[id] >= least) ids.push_back(id);
        return ids;
    }

    BoxTree<D> tree_, no_tree_;
    Workers workers_;
};

template <int D>
void compare_with_brute_force() {
    using State = typename Swarm<D>::State;
    test::Random random(D);
    std::size_t steps = 0, searches = 0;
    for (int trial = 0; trial < test::case_count(16); ++trial) {
        const auto layout = static_cast<Layout>(trial % static_cast<int>(Layout::count));
        const int layers = trial % 3 == 0 ? 4 : 1, count = trial % 5 == 4 ? 30 : 700;
        const double still_share = random.chance(0.5) ? 0.2 : 0;
        Swarm<D> swarm(count, trial % 4 == 1 ? 3 : 1);
        const auto renew = [&](std::uint32_t id, bool elsewhere) {
            if (elsewhere) swarm.boxes[id] = random_box<D>(random, layout);
            swarm.strides[id] = random.point<D>(-0.1, 0.1);
            if (random.chance(0.3)) swarm.layers[id] = static_cast<std::uint8_t>(random.below(layers));
            swarm.put(id, random.chance(0.1)           ? State::absent
                          : random.chance(still_share) ? State::still
                                                       : State::moving);
        };
        for (int id = 0; id < count; ++id) renew(id, true);
        for (int step = 0; step < 40; ++step, ++steps) {
            for (int edits = random.chance(0.03) ? count : random.below(6); edits > 0; --edits) {
                const int id = random.below(count);
                renew(id, random.chance(0.5));
            }
            if (random.chance(0.03)) swarm.matrix = random_matrix(random, layers);
            const Array<PairKey> found = swarm.step();
            ASSERT_TRUE(found == swarm.expected()) << "trial " << trial << ", step " << step;
        }
        searches += swarm.broad.searches();
    }
    EXPECT_LT(searches, steps * 3 / 4) << "kept pairs were hardly tested";
}

TEST(BroadPhase, AgreesWithBruteForceIn2D) {
    compare_with_brute_force<2>();
}

TEST(BroadPhase, AgreesWithBruteForceIn3D) {
    compare_with_brute_force<3>();
}

// Rounds are long here, so that every kind of edit also falls while the next search is under way.
TEST(BroadPhase, HeedsEditsBetweenTheSlicesOfASearch) {
    using State = Swarm<2>::State;
    constexpr int count = 1200;
    test::Random random(7);
    Swarm<2> swarm(count, 1);
    swarm.matrix = random_matrix(random, 3);
    const auto renew = [&](std::uint32_t id) {
        if (random.chance(0.5)) swarm.boxes[id] = random_box<2>(random, Layout::even);
        if (random.chance(0.5)) swarm.strides[id] = random.point<2>(-0.02, 0.02);
        if (random.chance(0.3)) swarm.layers[id] = static_cast<std::uint8_t>(random.below(3));
        swarm.put(id, random.chance(0.1) ? State::absent : random.chance(0.3) ? State::still : State::moving);
    };
    for (int id = 0; id < count; ++id) swarm.boxes[id] = random_box<2>(random, Layout::even), renew(id);
    const int steps = test::sample_size(300);
    for (int step = 0; step < steps; ++step) {
        // From a few, so that one box often changes twice in a round.
        for (int edits = random.below(4); edits > 0; --edits) renew(count - 1 - random.below(30));
        const Array<PairKey> found = swarm.step();
        ASSERT_TRUE(found == swarm.expected()) << "step " << step;
    }
    EXPECT_LT(static_cast<int>(swarm.broad.searches()), steps / 8);
}

// Every box turns a little each step, and a few turn right round.
TEST(BroadPhase, KeepsPairsOnCurvedPathsAndOnAnyNumberOfThreads) {
    constexpr std::uint32_t count = 8'000;
    test::Random random(5);
    Swarm<2> one(count, 1), several(count, 3);
    for (std::uint32_t id = 0; id < count; ++id) {
        one.boxes[id] = several.boxes[id] = random_box<2>(random, Layout::even);
        one.strides[id] = random.point<2>(-0.05, 0.05);
        for (Swarm<2>* swarm : {&one, &several}) swarm->put(id, Swarm<2>::State::moving);
    }
    for (int step = 0; step < 60; ++step) {
        for (Vec2& stride : one.strides) stride = rotate(random.chance(0.001) ? 3.0f : 0.02f, stride);
        several.strides = one.strides;
        const Array<PairKey> found = one.step();
        ASSERT_TRUE(found == several.step()) << "step " << step;
        ASSERT_TRUE(step % 30 != 29 || found == one.expected()) << "step " << step;
    }
    EXPECT_LT(one.broad.searches(), 20u);
}

// Stretched along the diagonal, each box would overlap hundreds.
TEST(BroadPhase, KeepsNothingOfAFastTightFormation) {
    constexpr int side = 12;
    Swarm<3> swarm(side * side * side, 1);
    for (int id = 0; id < side * side * side; ++id) {
        const int x = id % side, y = id / side % side, z = id / side / side;
        const Vec3 corner = Vec3(static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)) * 1.1f;
        swarm.boxes[id] = {corner, corner + Vec3{1, 1, 1}};
        swarm.strides[id] = {1, 1, 1};
        swarm.put(id, Swarm<3>::State::moving);
    }
    const std::size_t bytes = test::bytes_allocated_by([&] {
        for (int step = 0; step < 10; ++step) EXPECT_TRUE(swarm.step().empty());
    });
    EXPECT_LT(bytes, 1000 * swarm.boxes.size());
}

}  // namespace
}  // namespace graze::detail
