// The pairs whose paths come near each other in a step.
#pragma once

#include "broad/key_sorter.hpp"
#include "world/motion/step_view.hpp"
#include "world/motion/workspace.hpp"

namespace graze::detail {

template <int D>
class Candidates {
public:
    // In order, and each once.
    std::span<const PairKey> keys() const { return keys_; }

    // The awake dynamic bodies that `find` paired with a solid which they cannot push.
    std::span<const std::uint32_t> near_obstacles() const { return near_obstacles_; }

    // Starts anew, with the broad phase that `bodies` keep. Pairs with no mover wait for the next commit.
    void find(const StepView<D>& world, Bodies<D>& bodies);

    // These three take effect at the next commit.
    void add(PairKey key) { added_.push_back(key); }
    // Those of bodies whose paths have changed. `movers` holds the paths of all movers.
    void add_around(const StepView<D>& world, const BoxTree<D>& movers, std::span<const std::uint32_t> bodies);
    // Those of the hits that really happened.
    void add_hits(const StepView<D>& world);
    void commit(const StepView<D>& world);

    // Around a body's path from some time on, its skin and its speculative contacts.
    static Aabb<D> reach_of(const StepView<D>& world, std::uint32_t body, double from = 0);
    // Whether a body's path has left the box for which its pairs were found.
    static bool has_strayed(const StepView<D>& world, std::uint32_t body);

private:
    void sift_obstacles(const StepView<D>& world);
    void add_idle_near_edits(const StepView<D>& world);

    Array<PairKey> keys_, added_;
    Array<std::uint8_t> is_near_;
    Array<std::uint32_t> near_obstacles_;
    KeySorter sorter_;
    Workspaces<ListSpace<PairKey>> spaces_;
};

}  // namespace graze::detail
