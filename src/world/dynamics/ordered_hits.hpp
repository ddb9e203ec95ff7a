// Hits between dynamic bodies that the solver did not foresee, taken in order of time.
//
// Each pair that moves far enough is cast for its time of impact. The earliest hit is taken, both paths are traced
// again from there, and they are cast anew against their neighbours. So at the time of each hit, no two bodies have yet
// passed into each other by more than their leeway.
#pragma once

#include "world/dynamics/leeway.hpp"
#include "world/dynamics/pair_hit.hpp"
#include "world/motion/trace.hpp"
#include "world/narrow/candidates.hpp"

namespace graze::detail {

template <int D>
class OrderedHits {
public:
    // `diverted` are the bodies whose paths have changed since the candidates were found. It wakes the sleepers that
    // are hit, and adds the candidates that changed paths bring about.
    void resolve(const StepView<D>& world, const BoxTree<D>& obstacles, std::span<const std::uint32_t> diverted,
                 Bodies<D>& bodies, PairStore<D>& pairs, Tracks<D>& tracks, Candidates<D>& candidates);

private:
    class Resolver;

    struct Pending {
        double time;
        PairKey key;
        std::uint32_t impact;
        std::uint32_t version_a, version_b;  // it lapses when either path changes
    };
    struct Foreseen {
        std::uint32_t a;
        TimeOfImpact<D> impact;
    };
    struct Tally : HitTally<D> {
        std::uint32_t body = no_index, version = 0;
        Aabb<D> reach;  // around its path, as `reaches_` has it
    };

    void foresee_all(const StepView<D>& world, const PairList<D>& contacts, std::span<const PairKey> candidates);

    BoxTree<D> reaches_{BoxTree<D>::Use::moving};  // of movers: boxes that hold their paths
    BoxTree<D> no_tree_;
    Workspaces<ListSpace<std::uint32_t>> stray_spaces_;
    std::uint64_t departures_ = 0;
    Workspaces<ListSpace<Foreseen>> spaces_;
    TraceSpace<D> trace_space_;
    Array<Travel<D>> travels_;  // of Tracks::dynamic, before any hit
    Array<Pending> queue_;
    Array<Foreseen> foreseen_;
    Array<Tally> tallies_;
    Array<std::uint32_t> tally_of_, strays_;
};

}  // namespace graze::detail
