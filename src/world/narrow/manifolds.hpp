// Making the manifold of a contact, and giving it the forces of the last step's.
#pragma once

#include "convex/cast.hpp"
#include "convex/manifold.hpp"
#include "world/narrow/speculation.hpp"

namespace graze::detail {

template <int D>
using PatchPoints = std::span<const typename ContactPatch<D>::Point>;

// One point is enough where neither body turns.
template <int D>
GRAZE_INLINE void find_points(const Convex<D>& a, const Convex<D>& b, const Gap<D>& gap, const Prospect<D>& prospect,
                              double room, ContactPatch<D>& patch) {
    if (prospect.any_turns() && a.core != Core::point && b.core != Core::point)
        return find_patch(a, b, gap, max_of(gap.distance, 0.0) + room, patch);
    patch.points[0] = {gap.point_a, gap.distance, 0};
    patch.count = 1;
}

// A contact is only a plane, and the bodies may well clear the corner that it stands for. A cast tells.
template <int D>
GRAZE_INLINE bool is_in_the_way(const Convex<D>& a, const Convex<D>& b, const Gap<D>& gap, const Prospect<D>& prospect,
                                const Skin& skin) {
    if (gap.distance < skin.least() || (a.core == Core::point && b.core == Core::point)) return true;
    const DVec<D> shift = widen(prospect.shift());
    const double closing = -dot(shift, gap.normal);
    if (!would_brake(closing, gap.distance, skin) || !is_finite(shift)) return false;
    Touch<D> touch;
    return cast(a, shift * (-2 * gap.distance / closing), b, skin.margin(), 1, touch);
}

template <int D>
GRAZE_INLINE bool was_loaded_along(const DVec<D>& normal, const PairContact<D>& contact,
                                   const PairManifold<D>& manifold) {
    return manifold.is_loaded() && dot(normal, widen(contact.normal)) > cosines::same_contact;
}

// With no forces. The nearest point comes first. Each member is written in place, as copying a record that was just
// put together would stall.
template <int D>
GRAZE_INLINE void write_contact(const DVec<D>& normal, PatchPoints<D> points, PairContact<D>& contact,
                                PairManifold<D>& manifold) {
    static constexpr PairManifold<D> blank;
    manifold = blank;
    for (int axis = 0; axis < D; ++axis) contact.point_a[axis] = points[0].point_a[axis];
    contact.normal = single::rounded(normal);
    contact.distance = manifold.distances[0] = narrow(points[0].distance);
    manifold.count = static_cast<std::uint8_t>(points.size());
    for (std::size_t i = 1; i < points.size(); ++i) {
        manifold.offsets[i] = narrow(points[i].point_a - points[0].point_a);
        manifold.distances[i] = narrow(points[i].distance);
    }
}

// Each earlier load goes to the nearest point. `start` is where the earlier first point is now, from the new one.
template <int D>
GRAZE_INLINE void hand_over(const PairManifold<D>& earlier, const DVec<D>& start, PairManifold<D>& manifold) {
    manifold.impulse += earlier.impulse;
    manifold.friction += earlier.friction;
    manifold.torque += earlier.torque;
    if (manifold.count == 1) {
        for (const float load : earlier.loads) manifold.loads[0] += load;
        return;
    }
    for (int old = 0; old < earlier.count; ++old) {
        const DVec<D> place = start + widen(earlier.offsets[old]);
        int nearest = 0;
        double least = length_squared(place);
        for (int i = 1; i < manifold.count; ++i) {
            const double squared = length_squared(place - widen(manifold.offsets[i]));
            nearest = squared < least ? i : nearest;
            least = min_of(least, squared);
        }
        manifold.loads[nearest] += earlier.loads[old];
    }
}

}  // namespace graze::detail
