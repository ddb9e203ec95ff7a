// What one chunk of the narrow phase finds, and its scratch memory.
#pragma once

#include "collide/ghosts.hpp"
#include "graze/event.hpp"
#include "world/motion/crossing.hpp"
#include "world/motion/workspace.hpp"
#include "world/store/pairs.hpp"

namespace graze::detail {

template <int D>
struct alignas(64) NarrowSpace : VetoAccess {
    PairList<D> found;
    Array<WorldEvent<D>> events;
    Array<std::uint32_t> to_wake;

    // Pairs of one contact on their way into `found`.
    struct Block {
        static constexpr std::uint32_t size = 32;
        Pair pairs[size];
        PairContact<D> contacts[size];
        PairManifold<D> manifolds[size];
    };
    Block block{};

    Array<SurfaceContact<D>> piece_contacts;
    GhostScratch<D> ghosts;
    Array<Nearness> nearness;

    void clear() {
        reuse(found.pairs, found.contacts, found.manifolds, events, to_wake, piece_contacts, nearness);
        // Enough for a new chunk, which comes only while chunks are small.
        make_room(found.pairs, 256), make_room(found.contacts, 512);
        ghosts.make_room_for(piece_contacts.capacity());
    }
};

}  // namespace graze::detail
