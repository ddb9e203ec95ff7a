// The trees that hold a world's bodies: one for each Set, so that moving bodies never disturb the rest.
#pragma once

#include "tree/box_tree.hpp"
#include "world/bodies.hpp"

namespace graze::detail {

template <int D>
struct BodyTrees {
    BoxTree<D> fixed, idle, moving{BoxTree<D>::Use::moving};

    // The moving tree is brought up to date only when something asks, so a world that is never queried never pays for
    // it.
    bool moving_is_stale = false;

    BoxTree<D>& of(Set set) { return set == Set::fixed ? fixed : set == Set::idle ? idle : moving; }

    // Catching up may happen inside a query, which must not allocate.
    void make_room_for_movers(std::size_t movers, std::size_t slots) {
        if (movers <= mover_room_ && slots <= slot_room_) return;
        mover_room_ = std::max(mover_room_, movers + movers / 2);
        slot_room_ = std::max(slot_room_, slots + slots / 2);
        moving.reserve(mover_room_, slot_room_);
    }

private:
    std::size_t mover_room_ = 0, slot_room_ = 0;
};

}  // namespace graze::detail
