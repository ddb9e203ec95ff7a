#include "convex/landing.hpp"

#include "base/min_max.hpp"
#include "convex/core.hpp"
#include "convex/facet.hpp"
#include "convex/link.hpp"
#include "convex/rim_kernel.hpp"

namespace graze::detail {

namespace {

// A point of the core that is furthest along `down`, from `origin`.
GRAZE_INLINE DVec3 lowest_of(const Convex<3>& piece, const DVec3& down, const DVec3& origin) {
    if (piece.core == Core::point) return piece.frame.origin - origin;
    if (piece.core == Core::segment)
        return piece.corner(std::signbit(dot(piece.corner(0) - piece.corner(1), down))) - origin;
    if (piece.core != Core::box) return support(piece, down, origin);
    const DVec3 slopes = piece.frame.basis.to_local(down);
    return (piece.frame.origin - origin) +
           piece.frame.basis.to_world(per_axis<3>([&](int i) { return lean_of(slopes[i]) * piece.size[i]; }));
}

Verdict cast_onto_face(const Convex<3>& a, const DVec3& translation, const Convex<3>& b, double margin, double depth,
                       double limit, Touch<3>& touch) {
    const DVec3& origin = b.corner(0);
    const Facet facet(b, origin);
    if (facet.is_sliver()) return Verdict::undecided;
    const DVec3 center = center_of(a) - origin;
    const double unit = length(facet.normal);
    const DVec3 down = facet.normal * (1 / std::copysign(unit, -dot(facet.normal, center)));
    const DVec3 lowest = lowest_of(a, down, origin);
    const double height = -dot(lowest, down) - a.radius - margin, closing = dot(translation, down);
    const double noise = 16 * noise_between(a, b) + 0x1p-40 * std::abs(height), clear = height - depth - noise;
    if (clear <= 0) return Verdict::undecided;
    if (clear > (closing + 0x1p-44 * largest_component(translation)) * limit) return Verdict::out_of_reach;
    if (closing <= 0x1p-16 * largest_component(translation)) return Verdict::undecided;

    const double fraction = height / closing;
    const DVec3 landed = lowest + translation * fraction;
    double inset = 0;
    if (depth > 0) {
        // A line from the lowest point into the piece pierces the face, and still does after any move of `sunk`.
        const double sunk = 1.125 * max_of(depth, noise), rise = dot(lowest - center, down) + a.radius;
        if (sunk > closing || rise < 4 * sunk) return Verdict::undecided;
        const double spine = 2 * largest_component(lowest - center) + a.radius;
        inset = sunk * (1 + 2 * spine / rise + 2 * largest_component(translation) / closing);
    }
    if (!facet.is_under(landed, 4 * facet.size * unit * inset)) return Verdict::undecided;
    if (fraction > limit) return Verdict::out_of_reach;
    touch = {fraction, margin, down, origin + flatten(landed, down)};
    return Verdict::found;
}

// A guess stands if two points of the cores are the radius apart, and the plane between them parts the whole cores.
Verdict cast_onto_rim(const Convex<3>& a, const DVec3& translation, const Convex<3>& b, double margin, double depth,
                      double limit, Touch<3>& touch) {
    const DVec3& origin = anchor_of(a);
    const DVec3 along = a.core == Core::point ? DVec3{} : a.corner(1) - origin;
    const DVec3 corners[] = {b.corner(0) - origin, b.corner(1) - origin, b.corner(2) - origin};
    const double radius = a.radius + margin;
    const auto [fraction, edge] = GRAZE_DISPATCH(time_to_rim(corners, along, translation, radius));
    if (!(fraction < 1e100)) return Verdict::undecided;

    const DVec3 moved = translation * fraction, side = corners[edge == 2 ? 0 : edge + 1] - corners[edge];
    const SegmentLink<3> link = link_segments(along, corners[edge] - moved, side);
    const double distance = length(link.offset), noise = noise_between(a, b) + 0x1p-49 * largest_component(moved);
    const DVec3 normal = link.offset * (1 / distance);
    const double room = min_of(min_of(dot(corners[0], normal), dot(corners[1], normal)), dot(corners[2], normal)) -
                        dot(moved, normal) - max_of(dot(along, normal), 0.0);
    const double closing = dot(translation, normal), sunk = max_of(depth, 8 * noise);
    if (!(distance - radius <= noise && radius - room <= noise && radius > 0x1p20 * noise &&
          closing * fraction > 4 * sunk))
        return Verdict::undecided;
    if (depth > 0 && !surely_presses(radius, translation, closing, sunk)) return Verdict::undecided;
    if (fraction > limit) return Verdict::out_of_reach;
    touch = {fraction, margin, normal, origin + (corners[edge] + side * link.share_b)};
    return Verdict::found;
}

}  // namespace

Verdict cast_onto_triangle(const Convex<3>& a, const DVec3& translation, const Convex<3>& b, double margin,
                           double depth, double limit, Touch<3>& touch) {
    if (b.core != Core::triangle || b.radius != 0 || a.core == Core::half_space) return Verdict::undecided;
    const Verdict verdict = cast_onto_face(a, translation, b, margin, depth, limit, touch);
    if (verdict != Verdict::undecided || (a.core != Core::point && a.core != Core::segment)) return verdict;
    return cast_onto_rim(a, translation, b, margin, depth, limit, touch);
}

}  // namespace graze::detail
