// Hits after the solver add no energy.
//
// No single exchange of impulses does, but a body that is held back keeps the speed of a fall that it never made, and
// one that is turned aside may rise. So bodies that have hit each other are taken together, and unless something drives
// them, they end with no more energy than the solver had planned for them, and if nothing holds them, with its
// momentum.
#pragma once

#include "world/motion/step_view.hpp"

namespace graze::detail {

template <int D>
class EnergyGuard {
public:
    // The tracks must be rounded off. It changes only the velocities that they end with.
    void run(const StepView<D>& world, Tracks<D>& tracks);

private:
    // Of a body, or of a cluster at its first body.
    struct Account {
        std::uint32_t parent;
        bool is_held = false, is_driven = false;  // by what it cannot move
        double excess = 0, free_lift = 0;
        double mass = 0, kinetic = 0, falling = 0;  // the last is the energy of motion along the fall
        DVec<D> momentum{}, planned_momentum{};
    };

    void join_clusters(const StepView<D>& world);
    Account& cluster_of(std::uint32_t plan);

    Array<Account> accounts_;  // one for each of Tracks::plans
};

}  // namespace graze::detail
