// What the public queries make of their arguments.
#pragma once

#include "collide/collide.hpp"
#include "simd/dispatch.hpp"

namespace graze::detail {

// Levels are seldom turned.
GRAZE_INLINE bool is_unturned(float radians) {
    return radians == 0;
}
GRAZE_INLINE bool is_unturned(const Quat& q) {
    return std::abs(q.x) + std::abs(q.y) + std::abs(q.z) + std::abs(q.w - 1) <= 0;
}

template <int D>
GRAZE_INLINE ShapeAt<D> at(const Placed<D>& placed) {
    if (is_unturned(placed.rotation)) return {placed.shape, {widen(placed.position), Basis<D>::identity()}};
    return {placed.shape, frame_of<D>(placed.position, placed.rotation)};
}

// The public contact(), once the float mode is set.
template <int D>
Result<Contact<D>> checked_contact(const Placed<D>& a, const Placed<D>& b, float max_distance);

// The same bits for two boxes. For this commonest of pairs, making the pieces would cost as much as the gap.
GRAZE_DECLARE_KERNELS(Result<Contact<3>> box_contact(const Placed3& a, const Placed3& b, float max_distance);)

}  // namespace graze::detail
