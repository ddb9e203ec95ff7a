// Hits between dynamic bodies during a step, handled in order of time. Each changed path is swept again, so a follower
// cannot pass through a leader that stopped.
#pragma once

#include "world/motion/trace.hpp"
#include "world/narrow/candidates.hpp"

namespace graze::detail {

template <int D>
class Collisions {
public:
    // Reads the candidate pairs, and adds those that changed paths bring about.
    void resolve(const StepView<D>& world, const BoxTree<D>& obstacles, Bodies<D>& bodies, PairStore<D>& pairs,
                 Tracks<D>& tracks, Candidates<D>& candidates);

private:
    class Resolver;

    struct Pending {
        double time;
        PairKey key;
        std::uint32_t hit;
        std::uint32_t version_a, version_b;  // it lapses when either path changes
    };
    // What a body has been through in this step.
    struct Struggle {
        std::uint32_t body, version, hits;
        std::uint32_t limit_count;
        Limit<D> limits[4];  // promises to other bodies, for the rest of the step
        Aabb<D> reach;       // for which its candidates are known
        bool outgrew_reach;
    };

    BoxTree<D> reaches_{BoxTree<D>::Use::moving};  // of movers: the boxes for which their candidates are known
    std::uint64_t departures_ = 0;
    Workspaces<TraceSpace<D>> spaces_;
    std::vector<Pending> queue_;
    std::vector<Hit<D>> foreseen_;
    std::vector<Struggle> struggles_;
    std::vector<std::uint32_t> struggle_of_, strays_;
};

}  // namespace graze::detail
