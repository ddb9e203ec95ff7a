// What the public queries make of their arguments.
#pragma once

#include "collide/collide.hpp"

namespace graze::detail {

template <int D>
GRAZE_INLINE ShapeAt<D> at(const Placed<D>& placed) {
    // Levels are seldom turned.
    if (placed.rotation == Rotation<D>{}) return {placed.shape, {widen(placed.position), Basis<D>::identity()}};
    return {placed.shape, frame_of<D>(placed.position, placed.rotation)};
}

}  // namespace graze::detail
