// What one chunk of the narrow phase finds, and its scratch memory.
#pragma once

#include "graze/event.hpp"
#include "world/motion/crossing.hpp"
#include "world/motion/workspace.hpp"
#include "world/store/pairs.hpp"

namespace graze::detail {

template <int D>
struct PieceGap {
    Convex<D> a, b;
    Gap<D> gap;
    std::size_t face = 0;  // contacts with the same normal share one
};

template <int D>
struct alignas(64) NarrowSpace : VetoAccess {
    PairList<D> found;
    std::vector<WorldEvent<D>> events;
    std::vector<std::uint32_t> to_wake;

    std::vector<PieceGap<D>> piece_contacts;
    std::vector<std::uint32_t> order;
    std::vector<Nearness> nearness;

    void clear() { reuse(found.pairs, found.contacts, events, to_wake, piece_contacts, order, nearness); }
};

}  // namespace graze::detail
