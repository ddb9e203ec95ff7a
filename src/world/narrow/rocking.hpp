// A body that rocks must not rock ever harder.
//
// The solver takes a contact to stay where it is on both bodies for a whole step, while that of a plank on a log, or of
// a roly-poly, moves. So the bodies end a little deeper than it has reckoned, and lifting them out again would add that
// depth times the load to their energy, step after step. The next solve takes it back, as a resistance to rolling.
#pragma once

#include "world/motion/step_view.hpp"

namespace graze::detail {

// The lever of that resistance, for a loaded contact that began the step as given and ends it at `distance`.
template <int D>
GRAZE_INLINE float rocking_lever(const StepView<D>& world, PairKey key, const PairContact<D>& contact,
                                 const PairManifold<D>& manifold, double distance) {
    constexpr double surplus = 1.25;    // it comes a step late, and must not fall short
    constexpr double most_travel = 16;  // times that of the surfaces: a log may be far thicker than the plank is long
    DVec<D> slip{};
    DTurn<D> tilt{};
    double radius = 0;
    for (const std::uint32_t body : {first_of(key), second_of(key)}) {
        slip = -slip, tilt = -tilt;
        const Track<D>* track = world.tracks.find(body);
        if (!track) continue;
        if (track->leg_count != 0 || track->radii.outer == 0) return 0;  // it was hit, or it drives
        const DVec<D> pivot = widen(world.collider(body).position) - track->arm;
        slip += (track->first.at(1) - pivot) + cross(track->first.turn, contact.point_a - pivot);
        tilt = tilt + track->first.turn;
        radius += widen(track->radii.outer);
    }
    const DVec<D> normal = widen(contact.normal), slope = cross(tilt, normal);
    double reckoned = widen(manifold.distances[0]);
    for (int i = 1; i < manifold.count; ++i)
        reckoned = min_of(reckoned, widen(manifold.distances[i]) - dot(widen(manifold.offsets[i]), slope));
    const double depth = reckoned + dot(slip, normal) - distance, angle = length(slope);
    // A contact moves only so far in a step. Whatever is deeper is a corner that has come down.
    return depth > 0 && angle > 0 ? narrow(min_of(surplus * depth / angle, most_travel * angle * radius)) : 0;
}

}  // namespace graze::detail
