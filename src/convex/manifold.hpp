// The patch over which two convex pieces meet.
#pragma once

#include "convex/gap.hpp"

namespace graze::detail {

template <int D>
struct ContactPatch {
    struct Point {
        DVec<D> point_a;   // on a's surface
        double distance;   // from there along the normal to b's surface
        std::uint64_t id;  // names the two features that meet, and stays the same while they do
    };
    Point points[D == 2 ? 2 : 4];
    int count;
};

// `gap` is that of the two pieces, or one along another normal. There is at least one point, and the first is at the
// gap's distance; the others are no deeper, and no further apart than `margin`.
template <int D>
void find_patch(const Convex<D>& a, const Convex<D>& b, const Gap<D>& gap, double margin, ContactPatch<D>& patch);

// The same in floats, with the pieces' names.
template <int D>
Manifold<D> manifold_of(const Convex<D>& a, const Convex<D>& b, const Gap<D>& gap, double margin);

// The gap along a unit `normal` from a towards b, between the sides that the pieces turn to each other. False if,
// seen along the normal, those sides miss each other. The foremost point of a may miss b by `tolerance`.
template <int D>
bool find_gap_along(const Convex<D>& a, const Convex<D>& b, const DVec<D>& normal, double tolerance, Gap<D>& gap);

}  // namespace graze::detail
