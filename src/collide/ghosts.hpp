// Drops and mends the contacts that a body has with seams, given only the list of its contacts.
#pragma once

#include "base/buffer.hpp"
#include "collide/seam_sifter.hpp"
#include "tree/box_tree.hpp"

namespace graze::detail {

// Room to work in. It only ever grows, and carries nothing from one call to the next.
template <int D>
struct GhostScratch {
    Array<SurfaceContact<D>*> order, waiting;
    Array<const Convex<D>*> pieces;
    Array<Bounds<D>> boxes;
    BoxTree<D> tree{BoxTree<D>::Use::moving};

    void make_room_for(std::size_t contacts) {
        make_room(order, contacts), make_room(waiting, contacts), make_room(pieces, contacts),
            make_room(boxes, contacts);
    }
};

// Sets each contact's fate, and its gap to suit. Each `a` is a piece of one body, and each `b` a piece of anything that
// blocks it; every gap is that of find_gap. Steps and cracks up to `tolerance` (above 0) count as flush. The order of
// the list has no say, and if it is not empty, some contact stays. The b of a contact that is `ahead` becomes the
// half-space behind its face, under the same name, so find_patch serves every contact that is not a ghost.
//
// Only pieces in the list are known. So for a body that is sunk, list all that are within its depth of it.
template <int D>
void mark_ghosts(std::span<SurfaceContact<D>> contacts, double tolerance, GhostScratch<D>& scratch);

}  // namespace graze::detail
