// Decides what touches at the end of a step, and what entered, left or was hit on the way.
//
// The candidates, the last step's pairs and the hits are all in order of key, so one pass merges them: a pair that is
// only among the earlier ones exits, and each candidate is followed through the step.
#pragma once

#include "world/motion/step_view.hpp"
#include "world/narrow/pile_updater.hpp"

namespace graze::detail {

// What an earlier stage knows of a pair with a character. It appends the pair's one contact and gives true, if it has
// found that already; or else it may fill in ContactHistory::leaning. Many threads ask at once.
template <int D>
using KnownContact = FunctionRef<bool(PairKey, Array<PairContact<D>>&, DVec<D>&)>;

template <int D>
struct NarrowInput {
    const StepView<D>& world;
    std::span<const PairKey> candidates;
    const PairList<D>& earlier;
    KnownContact<D> known_contact;
};

template <int D>
class NarrowPhase {
public:
    // The pair of each hit must be a candidate. Sleepers that lose their support are woken.
    void run(const StepView<D>& world, std::span<const PairKey> candidates, KnownContact<D> known_contact,
             PairStore<D>& pairs, Bodies<D>& bodies);

    // Of the last step, in order of time.
    std::span<const WorldEvent<D>> events() const { return events_; }

private:
    void order_hits(std::span<const Hit<D>> hits);
    void update_chunk(const NarrowInput<D>& input, const Chunk& chunk, NarrowSpace<D>& space) const;
    void join_results(Workers& workers, std::span<NarrowSpace<D>> spaces, PairList<D>& live);
    void sort_events();

    Workspaces<NarrowSpace<D>> spaces_;
    Array<Arrival<D>> arrivals_;
    Array<std::uint32_t> hit_order_;
    Array<std::uint64_t> order_, spare_order_;
    Array<WorldEvent<D>> events_, sorted_events_;
};

}  // namespace graze::detail
