// Keeps the contacts that a step begins with from closing, and undoes overlaps.
//
//     islands -> groups -> for each group:  rows -> seams -> bounce -> iteration -> shock -> outcome
//                                                                          ^----------'
//                                                                   again, without what crushes
//
// Small islands are packed into groups, and each group is solved on one thread. A large island is a group by itself,
// and all threads share it. Groups are cut by the number of contacts alone, so the threads have no say in the result.
#pragma once

#include "world/dynamics/group.hpp"

namespace graze::detail {

template <int D>
class Solver {
public:
    // Changes the tracks of dynamic bodies and stand-ins and the forces of their manifolds, and adds hits.
    void solve(const StepView<D>& world, Bodies<D>& bodies, PairStore<D>& pairs, Tracks<D>& tracks,
               StandIns<D>& stand_ins);

    const Islands<D>& islands() const { return islands_; }

private:
    struct Span {
        std::uint32_t first_island, island_count;
        bool is_rigid;
    };

    void cut_groups();
    void solve_group(const StepView<D>& world, const Span& span, Group<D>& group, PairStore<D>& pairs,
                     Tracks<D>& tracks);

    Islands<D> islands_;
    Array<Span> small_, large_;
    Workspaces<Group<D>> groups_;
    Group<D> shared_;
};

}  // namespace graze::detail
