// Closed forms for the cores of balls and capsules, against each other, triangles and cylinders.
#include "base/min_max.hpp"
#include "convex/best.hpp"
#include "convex/core.hpp"
#include "convex/core_gap.hpp"
#include "convex/facet.hpp"
#include "convex/link.hpp"

namespace graze::detail {

template <int D>
Verdict point_point_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap) {
    const Verdict verdict = gap_from_offset(a.frame.origin, b.frame.origin - a.frame.origin, 0, reach, gap);
    if (verdict != Verdict::undecided) return verdict;
    gap = {0, unit_axis<D>(1), a.frame.origin};
    return Verdict::found;
}

template <int D>
Verdict point_segment_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap) {
    const DVec<D> start = b.corner(0) - a.frame.origin, along = b.corner(1) - b.corner(0);
    return gap_from_offset(a.frame.origin, start + along * share_of(-start, along), largest_component(along), reach,
                           gap);
}

template <int D>
Verdict segment_segment_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap) {
    const DVec<D> along_a = a.corner(1) - a.corner(0), along_b = b.corner(1) - b.corner(0);
    const SegmentLink<D> link = link_segments(along_a, b.corner(0) - a.corner(0), along_b);
    const double size = largest_component(along_a) + largest_component(along_b);
    // Segments that cross in 2D have a depth, so a short link says nothing of the distance.
    if (D == 2 && largest_component(link.offset) <= 0x1p-16 * size) return Verdict::undecided;
    return gap_from_offset(a.corner(0) + along_a * link.share_a, link.offset, size, reach, gap);
}

Verdict point_cylinder_gap(const Convex<3>& a, const Convex<3>& b, double /*reach*/, Gap<3>& gap) {
    const DVec3 local = b.frame.to_local(a.frame.origin), across{local[0], 0, local[2]};
    const DVec3 outward = normalize_or(across, unit_axis<3>(0)), upward{0, std::copysign(1.0, local[1]), 0};
    const DVec2 beyond_rim{length(across) - b.size[0], std::abs(local[1]) - b.size[1]};
    DVec2 way = unit_axis<2>(beyond_rim[1] >= beyond_rim[0]);
    if (min_of(beyond_rim[0], beyond_rim[1]) > 0) way = normalize_or(beyond_rim, way);
    gap = {dot(way, beyond_rim), -b.frame.basis.to_world(outward * way[0] + upward * way[1]), a.frame.origin};
    return Verdict::found;
}

Verdict point_triangle_gap(const Convex<3>& a, const Convex<3>& b, double reach, Gap<3>& gap) {
    const Facet facet(b, a.frame.origin);
    if (facet.is_sliver()) return Verdict::undecided;
    const double depth = dot(facet.normal, facet.corners[0]), unit = length(facet.normal);
    if (std::abs(depth) > reach * unit) return Verdict::out_of_reach;
    if (facet.is_under({})) {
        gap = {std::abs(depth) / unit, facet.normal / std::copysign(unit, depth), a.frame.origin};
        return Verdict::found;
    }
    SegmentLink<3> links[3];
    Best best;
    for (int i = 0; i < 3; ++i) {
        const double share = share_of(-facet.corners[i], facet.edges[i]);
        links[i] = {0, share, facet.corners[i] + facet.edges[i] * share};
        best.offer(i, -links[i].rank(facet.size));
    }
    return gap_from_offset(a.frame.origin, links[best.index].offset, facet.size, reach, gap);
}

Verdict segment_triangle_gap(const Convex<3>& a, const Convex<3>& b, double reach, Gap<3>& gap) {
    const Facet facet(b, a.corner(0));
    if (facet.is_sliver()) return Verdict::undecided;
    const DVec3 along = a.corner(1) - a.corner(0);
    const double first = dot(facet.normal, facet.corners[0]), second = first - dot(facet.normal, along);
    const bool on_one_side = min_of(first, second) > 0 || max_of(first, second) < 0;
    const int nearer = std::abs(second) < std::abs(first);
    const double depth = nearer ? second : first, unit = length(facet.normal);
    if (on_one_side && std::abs(depth) > reach * unit) return Verdict::out_of_reach;

    // The point nearest the plane decides if it is over the face. If not, only an edge that an end is beyond can.
    const double share = on_one_side || first == second ? nearer : first / (first - second);
    bool over_face = true, is_beyond[3];
    for (int i = 0; i < 3; ++i) {
        const double start = facet.outside(i, {}), end = facet.outside(i, along);
        over_face &= start + (end - start) * share <= 0;
        is_beyond[i] = max_of(start, end) > 0;
    }
    if (over_face) {
        gap = {std::abs(depth) / unit, facet.normal / std::copysign(unit, depth), a.corner(nearer)};
        return on_one_side ? Verdict::found : Verdict::undecided;
    }
    const double size = facet.size + largest_component(along);
    SegmentLink<3> links[3];
    links[0] = {};
    Best best;
    for (int i = 0; i < 3; ++i) {
        if (!is_beyond[i]) continue;
        links[i] = link_segments(along, facet.corners[i], facet.edges[i]);
        best.offer(i, -links[i].rank(size));
    }
    const SegmentLink<3>& link = links[best.index];
    return gap_from_offset(a.corner(0) + along * link.share_a, link.offset, size, reach, gap);
}

Verdict triangle_solid_gap(const Convex<3>& a, const Convex<3>& b, double reach, Gap<3>& gap) {
    const Facet facet(a, a.corner(0));
    if (facet.is_sliver()) return Verdict::undecided;
    const DVec3 normal =
        facet.normal / std::copysign(length(facet.normal), dot(facet.normal, center_of(b) - a.corner(0)));
    const DVec3 lowest = support(b, -normal, a.corner(0));
    const double height = dot(lowest, normal);
    if (height > reach) return Verdict::out_of_reach;
    gap = {height, normal, a.corner(0) + (lowest - normal * height)};
    if (height >= 0) return facet.is_under(lowest) ? Verdict::found : Verdict::undecided;

    // No shorter move parts them if the line from the lowest point to the centre still pierces the face after it.
    const DVec3 spine = (center_of(b) - a.corner(0)) - lowest;
    const double rise = dot(spine, normal);
    if (rise <= -2 * height) return Verdict::undecided;
    const DVec3 pierced = lowest + spine * (-height / rise);
    const double leeway = -height * length(spine) / rise * length(facet.normal);
    for (int edge = 0; edge < 3; ++edge)
        if (facet.outside(edge, pierced) > -leeway * length(facet.edges[edge])) return Verdict::undecided;
    return Verdict::found;
}

template Verdict point_point_gap(const Convex<2>&, const Convex<2>&, double, Gap<2>&);
template Verdict point_point_gap(const Convex<3>&, const Convex<3>&, double, Gap<3>&);
template Verdict point_segment_gap(const Convex<2>&, const Convex<2>&, double, Gap<2>&);
template Verdict point_segment_gap(const Convex<3>&, const Convex<3>&, double, Gap<3>&);
template Verdict segment_segment_gap(const Convex<2>&, const Convex<2>&, double, Gap<2>&);
template Verdict segment_segment_gap(const Convex<3>&, const Convex<3>&, double, Gap<3>&);

}  // namespace graze::detail
