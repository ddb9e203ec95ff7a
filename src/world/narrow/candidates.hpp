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

    // Starts anew, with the broad phase that `bodies` keep.
    void find(const StepView<D>& world, Bodies<D>& bodies);
    // Adds those of bodies whose paths have changed since. `movers` holds the paths of all movers.
    void add_around(const StepView<D>& world, const BoxTree<D>& movers, std::span<const std::uint32_t> bodies);
    // Whether a body's path has left the box for which its pairs were found.
    static bool has_strayed(const StepView<D>& world, std::uint32_t body);
    // Makes sure that the pairs of the hits that really happened are among them.
    void add_hits(const StepView<D>& world);

private:
    std::vector<PairKey> keys_;
    KeySorter sorter_;
    Workspaces<ListSpace<PairKey>> spaces_;
};

}  // namespace graze::detail
