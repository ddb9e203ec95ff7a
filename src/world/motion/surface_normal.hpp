// The rule for seams, put to a hit. A body that slides clears them all, but one that topples dips into its floor, and
// may strike the hidden edge of the next piece.
#pragma once

#include "collide/ghosts.hpp"
#include "world/motion/time_of_impact.hpp"

namespace graze::detail {

template <int D>
struct SeamScratch {
    Array<SurfaceContact<D>> contacts;
    GhostScratch<D> ghosts;

    void clear() {
        reuse(contacts);
        ghosts.make_room_for(contacts.capacity());
    }
    // Adds the contacts of their pieces.
    void gather(const ShapeAt<D>& own, const ShapeAt<D>& other, double within) {
        for_each_piece_pair<D>(own, {}, other, within, 1, [&](const Convex<D>& a, const Convex<D>& b) {
            if (Gap<D> gap; find_gap(a, b, within, gap) && gap.distance > -beyond) contacts.push_back({a, b, gap});
            return 1.0;
        });
    }
};

template <int D>
using BodiesNear = FunctionRef<void(const Aabb<D>&, FunctionRef<bool(std::uint32_t)>)>;

// The normal of the impact, or if that is with a seam, the one most like it of the surface that hides the seam.
template <int D>
DVec<D> surface_normal(const StepView<D>& world, const BodyOnCourse<D>& mover, const TimeOfImpact<D>& impact,
                       BodiesNear<D> bodies_near, SeamScratch<D>& scratch);

}  // namespace graze::detail
