// The ways to find the gap between two cores, radii left out. Each gives up as soon as the distance exceeds `reach`.
#pragma once

#include "convex/gap.hpp"

namespace graze::detail {

enum class Verdict : std::uint8_t {
    out_of_reach,
    found,
    undecided,  // a pose that a closed form leaves to the general method; the gap's normal is a guess, or zero
};

// Closed forms, named after the cores of a and b. A "solid" is a curved core or a hull, of which only the case that it
// lies over a face is decided.
template <int D>
Verdict point_point_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap);
template <int D>
Verdict point_segment_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap);
template <int D>
Verdict segment_segment_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap);
Verdict point_cylinder_gap(const Convex<3>& a, const Convex<3>& b, double reach, Gap<3>& gap);
Verdict point_triangle_gap(const Convex<3>& a, const Convex<3>& b, double reach, Gap<3>& gap);
Verdict segment_triangle_gap(const Convex<3>& a, const Convex<3>& b, double reach, Gap<3>& gap);
Verdict triangle_solid_gap(const Convex<3>& a, const Convex<3>& b, double reach, Gap<3>& gap);
template <int D>
Verdict point_box_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap);
template <int D>
Verdict segment_box_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap);
Verdict triangle_box_gap(const Convex<3>& a, const Convex<3>& b, double reach, Gap<3>& gap);
template <int D>
Verdict box_box_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap);
template <int D>
Verdict box_solid_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap);

// The gap from the shortest `offset` between two cores of about this `size`, unless rounding hides its direction.
template <int D>
GRAZE_INLINE Verdict gap_from_offset(const DVec<D>& point_a, const DVec<D>& offset, double size, double reach,
                                     Gap<D>& gap) {
    const double distance = length(offset);
    if (distance > reach) return Verdict::out_of_reach;
    if (distance <= 0x1p-16 * size + 1e-140) return Verdict::undecided;
    gap = {distance, offset * (1 / distance), point_a};
    return Verdict::found;
}

// For any two cores but half-spaces. It starts from `gap.normal`, unless that is zero.
template <int D>
bool general_core_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap);

// Whether the distance is at most `reach` (0 or more), by the same method.
template <int D>
bool general_cores_within(const Convex<D>& a, const Convex<D>& b, double reach, const DVec<D>& guess);

}  // namespace graze::detail
