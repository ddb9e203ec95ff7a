// Closed forms for boxes, in the box's frame. Separating axes give the depth of an overlap, and a lower bound on a
// distance. Either stands once a point is found where the two features of the best axis really face each other.
#include "base/min_max.hpp"
#include "convex/best.hpp"
#include "convex/core.hpp"
#include "convex/core_gap.hpp"
#include "convex/facet.hpp"
#include "convex/pair_kernels.hpp"
#include "convex/segment_box_kernel.hpp"

namespace graze::detail {

namespace {

template <int D>
GRAZE_INLINE DVec<D> clamp_to(const DVec<D>& half, const DVec<D>& point) {
    return lowest(highest(point, -half), half);
}

// The best of some axes so far. Rooms are ranked by their signed squares, so that no axis needs a square root.
struct BestAxis : Best {
    using Best::offer;

    GRAZE_INLINE static double score_of(double room) { return room * std::abs(room); }

    // For an axis that is not of unit length. `rounding` makes it lose ties, and lose outright if it has no length.
    GRAZE_INLINE void offer(int axis, double room, double squared_length, double rounding) {
        offer(axis, score_of(room - rounding) / (squared_length + 1e-300));
    }
    GRAZE_INLINE bool exceeds(double reach) const { return score > score_of(reach); }
};

template <int D>
GRAZE_INLINE BestAxis best_face(const DVec<D>& rooms) {
    BestAxis best;
    best.score = BestAxis::score_of(rooms[0]);
    best.offer(1, BestAxis::score_of(rooms[1]));
    if constexpr (D == 3) best.offer(2, BestAxis::score_of(rooms[2]));
    return best;
}

// Axes come from a table, as writing one component by index and then reading the whole vector stalls the processor.
template <int D>
constexpr Basis<D> unit_axes = Basis<D>::identity();

template <int D>
GRAZE_INLINE DVec<D> signed_axis(int axis, double sign) {
    return unit_axes<D>.axis[axis] * std::copysign(1.0, sign);
}

template <int D>
GRAZE_INLINE DVec<D> other_axes(int axis) {
    return splat<D>(1) - unit_axes<D>.axis[axis];
}

// The gap from `point` to the box's plane that faces `outward`, both in the box's frame.
template <int D>
GRAZE_INLINE Verdict gap_to_box(const Convex<D>& box, const DVec<D>& outward, const DVec<D>& point, bool is_facing,
                                Gap<D>& gap) {
    gap = {dot(outward, point) - dot(absolute(outward), box.size), -box.frame.basis.to_world(outward),
           box.frame.to_world(point)};
    return is_facing ? Verdict::found : Verdict::undecided;
}

template <int D>
GRAZE_INLINE bool is_over_face(const DVec<D>& half, int axis, const DVec<D>& point) {
    const DVec<D> excess = multiply(absolute(point) - half, other_axes<D>(axis));
    return max_of(max_of(excess[0], excess[1]), excess[D - 1]) <= 0;
}

// At right angles to `edge` and to the box's edges along `axis`. In 2D those edges are its corners.
template <int D>
GRAZE_INLINE DVec<D> across_edges(int axis, const DVec<D>& edge) {
    if constexpr (D == 2) {
        return cross(1.0, edge);
    } else {
        return cross(unit_axes<3>.axis[axis], edge);
    }
}

// Offers the three axes across `edge` and the box's edges. `levers` are the rooms along them from the box's centre.
GRAZE_INLINE void offer_edges(BestAxis& best, int first, const DVec3& edge, const DVec3& levers, const DVec3& half,
                              double rounding) {
    const auto [x, y, z] = absolute(edge).v;
    best.offer(first, levers[0] - (y * half[2] + z * half[1]), y * y + z * z, rounding);
    best.offer(first + 1, levers[1] - (z * half[0] + x * half[2]), z * z + x * x, rounding);
    best.offer(first + 2, levers[2] - (x * half[1] + y * half[0]), x * x + y * y, rounding);
}

// The gap from an edge, `middle` plus or minus `arm`, to the box's edge along `axis` that faces `outward`.
template <int D>
GRAZE_INLINE Verdict gap_to_edge(const Convex<D>& box, int axis, const DVec<D>& outward, const DVec<D>& middle,
                                 const DVec<D>& arm, Gap<D>& gap) {
    const DVec<D> seen = D == 2 ? arm : multiply(arm, other_axes<D>(axis));
    const double share = dot(box_corner(box.size, outward) - middle, seen) / (length_squared(seen) + 1e-300);
    const DVec<D> point = middle + arm * clamp_between(share, -1.0, 1.0);
    const bool crosses = !is_zero(seen) && std::abs(share) <= 1 && (D == 2 || std::abs(point[axis]) <= box.size[axis]);
    return gap_to_box(box, outward, point, crosses, gap);
}

template <int D>
GRAZE_INLINE DVec<D> unit_towards(const DVec<D>& axis, double side) {
    return axis * (1 / std::copysign(length(axis), side));
}

// The point of a segment that is nearest to a box. The slope of the squared distance rises along it, and is linear
// between the places where it crosses the planes of the faces.
template <int D>
GRAZE_INLINE DVec<D> nearest_to_box(const DVec<D>& half, const DVec<D>& middle, const DVec<D>& arm) {
    const auto slope_at = [&](double share) {
        const DVec<D> point = middle + arm * share;
        return dot(point - clamp_to(half, point), arm);
    };
    DVec2 bracket;
    if constexpr (D == 2)
        bracket =
            GRAZE_DISPATCH(bracket_nearest({half[0], half[1], 1}, {middle[0], middle[1], 0}, {arm[0], arm[1], 0}));
    else
        bracket = GRAZE_DISPATCH(bracket_nearest(half, middle, arm));
    const double low = bracket[0], high = bracket[1];
    const double at_low = slope_at(low), at_high = slope_at(high);
    const double between = min_of(max_of(-at_low / (max_of(at_high - at_low, 0.0) + 1e-300), 0.0), 1.0);
    return middle + arm * (low + (high - low) * between);
}

// The gap from the box `other`, at `pose` in the frame of `box`, to a face of `box`.
template <int D>
GRAZE_INLINE Verdict gap_to_face(const Convex<D>& box, int axis, const Frame<D>& pose, const DVec<D>& other,
                                 double rounding, Gap<D>& gap) {
    const double side = std::copysign(1.0, pose.origin[axis]);
    DVec<D> point =
        pose.to_world(per_axis<D>([&](int i) { return lean_of(pose.basis.axis[i][axis]) * -side * other[i]; }));
    bool is_facing = is_over_face(box.size, axis, point);
    if (!is_facing) {  // faces in line may still meet at the rim
        const double height = point[axis];
        point = clamp_to(box.size, point);
        point[axis] = height;
        const DVec<D> inner = pose.to_local(point);
        is_facing = largest_component(inner - clamp_to(other, inner)) <= rounding;
    }
    return gap_to_box(box, signed_axis<D>(axis, side), point, is_facing, gap);
}

template <int D>
GRAZE_INLINE void reverse(Gap<D>& gap) {
    gap = {gap.distance, -gap.normal, gap.point_b()};
}

// Two boxes in 2D.
Verdict rectangle_pair_gap(const Convex<2>& a, const Convex<2>& b, double reach, Gap<2>& gap) {
    const Frame<2> pose = b.frame.to_local(a.frame);
    const double rounding = 0x1p-48 * (largest_component(a.size + b.size + absolute(pose.origin)) + 1e-100);
    BestAxis best = best_face(absolute(pose.origin) - turned_half(pose.basis, a.size) - b.size);
    // A tie goes to the face of the larger box, which is the likelier to have the other over it.
    const double favour = std::copysign(rounding, largest_component(a.size) - largest_component(b.size));
    for (int i = 0; i < 2; ++i) {
        const DVec2& axis = pose.basis.axis[i];
        const double room = std::abs(dot(axis, pose.origin)) - dot(absolute(axis), b.size) - a.size[i];
        best.offer(2 + i, BestAxis::score_of(room + favour));
    }
    if (best.exceeds(reach)) return Verdict::out_of_reach;
    if (best.index < 2) return gap_to_face(b, best.index, pose, a.size, rounding, gap);
    const auto& [x, y] = pose.basis.axis;
    const Frame<2> inverse{-pose.basis.to_local(pose.origin), {{{x[0], y[0]}, {x[1], y[1]}}}};
    const Verdict verdict = gap_to_face(a, best.index - 2, inverse, b.size, rounding, gap);
    reverse(gap);
    return verdict;
}

}  // namespace

template <int D>
Verdict point_box_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap) {
    const DVec<D> point = b.frame.to_local(a.frame.origin);
    const DVec<D> offset = clamp_to(b.size, point) - point;
    const double distance = length(offset);
    if (distance > 1e-140) {
        if (distance > reach) return Verdict::out_of_reach;
        gap = {distance, b.frame.basis.to_world(offset / distance), a.frame.origin};
    } else {
        const DVec<D> rooms = absolute(point) - b.size;
        const int axis = best_face(rooms).index;
        gap = {rooms[axis], b.frame.basis.axis[axis] * -std::copysign(1.0, point[axis]), a.frame.origin};
    }
    return Verdict::found;
}

template <int D>
Verdict segment_box_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap) {
    const DVec<D> arm = b.frame.basis.to_local(a.corner(1) - a.corner(0)) * 0.5;
    const DVec<D> middle = b.frame.to_local(a.corner(0)) + arm;
    BestAxis best = best_face(absolute(middle) - absolute(arm) - b.size);
    if (best.exceeds(reach)) return Verdict::out_of_reach;
    const double size = largest_component(b.size) + largest_component(arm) + largest_component(middle);
    const double rounding = 0x1p-50 * size * largest_component(arm) + 1e-100;
    if constexpr (D == 2) {
        const DVec2 axis = cross(1.0, arm);
        best.offer(D, std::abs(dot(axis, middle)) - dot(absolute(axis), b.size), length_squared(axis), rounding);
    } else {
        offer_edges(best, D, arm, absolute(cross(arm, middle)), b.size, rounding);
    }
    if (best.exceeds(reach)) return Verdict::out_of_reach;

    if (best.exceeds(0x1p-15 * size)) {
        const DVec<D> point = nearest_to_box(b.size, middle, arm);
        return gap_from_offset(b.frame.to_world(point), b.frame.basis.to_world(clamp_to(b.size, point) - point), size,
                               reach, gap);
    }
    if (best.index >= D) {
        const DVec<D> axis = across_edges(best.index - D, arm);
        return gap_to_edge(b, best.index - D, unit_towards(axis, dot(axis, middle)), middle, arm, gap);
    }
    const DVec<D> outward = signed_axis<D>(best.index, middle[best.index]);
    const DVec<D> end = middle - arm * std::copysign(1.0, dot(arm, outward));
    return gap_to_box(b, outward, end, is_over_face(b.size, best.index, end), gap);
}

Verdict triangle_box_gap(const Convex<3>& a, const Convex<3>& b, double reach, Gap<3>& gap) {
    const DVec3 start = b.frame.to_local(a.corner(0));
    const Facet facet(triangle_piece({}, b.frame.basis.to_local(a.corner(1) - a.corner(0)),
                                     b.frame.basis.to_local(a.corner(2) - a.corner(0))),
                      -start);
    const auto& corners = facet.corners;
    const DVec3 low = lowest(lowest(corners[0], corners[1]), corners[2]);
    const DVec3 high = highest(highest(corners[0], corners[1]), corners[2]);
    BestAxis best = best_face(highest(low, -high) - b.size);
    if (best.exceeds(reach)) return Verdict::out_of_reach;
    if (facet.is_sliver()) return Verdict::undecided;

    // The triangle's face wins ties, as a box mostly rests on it. If the box is over that face, nothing can beat it.
    const double size = largest_component(b.size) + facet.size + largest_component(start);
    const DVec3 down = unit_towards(facet.normal, dot(facet.normal, start));
    const double room = dot(down, start) - dot(absolute(down), b.size);
    if (room > reach) return Verdict::out_of_reach;
    const auto gap_to_facet = [&] {
        const DVec3 foot = per_axis<3>([&](int i) { return lean_of(down[i]) * b.size[i]; });
        const DVec3 point = facet.is_under(foot) ? foot : box_corner(b.size, down);
        return gap_to_box(b, down, point + down * room, facet.is_under(point), gap);
    };
    if (room >= 0 && gap_to_facet() == Verdict::found) return Verdict::found;
    constexpr int face = 3, first_edge = 4;
    best.offer(face, BestAxis::score_of(room + 0x1p-50 * size));

    for (int edge = 0; edge < 3; ++edge) {
        // Only the side on which the edge stands out can be a face of the pair's difference: the one where the third
        // corner is further from the box.
        const DVec3 levers = multiply(cross(facet.edges[edge], corners[edge]), box_corner(splat<3>(1), facet.normal));
        offer_edges(best, first_edge + 3 * edge, facet.edges[edge], levers, b.size, 0x1p-49 * size * facet.size);
    }
    if (best.exceeds(reach)) return Verdict::out_of_reach;

    if (best.index == face) return gap_to_facet();
    if (best.index >= first_edge) {
        const int edge = (best.index - first_edge) / 3, i = (best.index - first_edge) % 3;
        const DVec3 axis = across_edges(i, facet.edges[edge]), arm = facet.edges[edge] * 0.5;
        return gap_to_edge(b, i, unit_towards(axis, facet.normal[i]), corners[edge] + arm, arm, gap);
    }
    const DVec3 outward = signed_axis<3>(best.index, low[best.index] + high[best.index]);
    const DVec3& corner = *std::min_element(
        corners, corners + 3, [&](const DVec3& p, const DVec3& q) { return dot(p, outward) < dot(q, outward); });
    return gap_to_box(b, outward, corner, is_over_face(b.size, best.index, corner), gap);
}

template <int D>
Verdict box_box_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap) {
    if constexpr (D == 2)
        return rectangle_pair_gap(a, b, reach, gap);
    else
        return GRAZE_DISPATCH(box_pair_gap(a, b, reach, gap));
}

template <int D>
Verdict box_solid_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap) {
    const DVec<D> center = a.frame.to_local(center_of(b));
    const int axis = best_face(absolute(center) - a.size).index;
    const DVec<D> outward = signed_axis<D>(axis, center[axis]);
    const DVec<D> point = a.frame.basis.to_local(support(b, -a.frame.basis.to_world(outward), a.frame.origin));
    const double room = dot(point, outward) - a.size[axis];
    if (room > reach) return Verdict::out_of_reach;
    // No way out is shorter than the radius of a ball round the point that fits in the box.
    const bool is_facing = is_over_face(a.size + splat<D>(min_of(room, 0.0)), axis, point) && room >= -a.size[axis];
    const Verdict verdict = gap_to_box(a, outward, point, is_facing, gap);
    reverse(gap);
    return verdict;
}

template Verdict point_box_gap(const Convex<2>&, const Convex<2>&, double, Gap<2>&);
template Verdict point_box_gap(const Convex<3>&, const Convex<3>&, double, Gap<3>&);
template Verdict segment_box_gap(const Convex<2>&, const Convex<2>&, double, Gap<2>&);
template Verdict segment_box_gap(const Convex<3>&, const Convex<3>&, double, Gap<3>&);
template Verdict box_box_gap(const Convex<2>&, const Convex<2>&, double, Gap<2>&);
template Verdict box_box_gap(const Convex<3>&, const Convex<3>&, double, Gap<3>&);
template Verdict box_solid_gap(const Convex<2>&, const Convex<2>&, double, Gap<2>&);
template Verdict box_solid_gap(const Convex<3>&, const Convex<3>&, double, Gap<3>&);

}  // namespace graze::detail
