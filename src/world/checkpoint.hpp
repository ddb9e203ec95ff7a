// A world's state, saved in memory. Movers and their pairs are copied; all that rests is shared between saves.
#pragma once

#include "world/state.hpp"

namespace graze::detail {

template <int D>
struct SavedWorld : Counted {
    Vec<D> gravity;
    DVec<D> up{}, origin{};
    double unit = 1, impact_speed = 1;
    bool sleep = true;
    std::uint32_t step_number = 1;
    Rules rules;

    typename Bodies<D>::Saved bodies;
    std::vector<std::uint32_t> movers, edited, woken;
    std::vector<BodyRecord<D>> mover_records;
    std::size_t sleepers = 0;
    typename PairStore<D>::Saved pairs;
    Characters<D> characters;
    std::vector<Target<D>> targets;
};

template <int D>
void save_world(WorldState<D>& world, SavedWorld<D>& saved);

template <int D>
void restore_world(WorldState<D>& world, const SavedWorld<D>& saved);

}  // namespace graze::detail
