// Seen along the normal, the two facing features overlap in a convex patch. Each of its corners is a corner of one
// feature over the other, or a crossing of two edges, and that is what its id says. Which method finds the corners
// depends on the kinds of the features alone, so ids do not change with the method.
#include "convex/manifold.hpp"

#include <utility>

#include "convex/overlap.hpp"

namespace graze::detail {

namespace {

// A feature of two corners, in the order of their places along a tangent.
template <int D>
struct SeenEdge {
    DVec<D> ends[2];
    std::uint32_t names[2];
    double places[2];

    GRAZE_INLINE SeenEdge(const DVec<D>& from, const DVec<D>& to, std::uint32_t from_name, std::uint32_t to_name,
                          const DVec<D>& tangent) {
        const double start = dot(from, tangent), end = dot(to, tangent);
        const int first = end < start;
        ends[first] = from, names[first] = from_name, places[first] = start;
        ends[1 - first] = to, names[1 - first] = to_name, places[1 - first] = end;
    }
    GRAZE_INLINE SeenEdge(const Feature<D>& feature, const DVec<D>& tangent)
        : SeenEdge(feature.points[0], feature.points[feature.count - 1], feature.names[0],
                   feature.names[feature.count - 1], tangent) {}

    GRAZE_INLINE double width() const { return places[1] - places[0]; }
    GRAZE_INLINE DVec<D> point_at(double place) const {
        return ends[0] + (ends[1] - ends[0]) * std::min(std::max((place - places[0]) / width(), 0.0), 1.0);
    }
};

GRAZE_INLINE SeenEdge<2> facing_edge(const Convex<2>& piece, const DVec2& direction, const DVec2& tangent) {
    if (piece.core == Core::segment) return {piece.corner(0), piece.corner(1), 0, 1, tangent};
    if (piece.core != Core::box) return {feature_of(piece, direction), tangent};
    const BoxSide<2> side(piece, direction);
    const DVec2 arm = side.along(0) * side.half(0);
    return {side.middle - arm, side.middle + arm, side.name(0), side.name(1), tangent};
}

// The radius with which the surface curves away on either side of an edge.
GRAZE_INLINE double bend_of(const Convex<3>& piece) {
    if (!is_tapered(piece.core)) return piece.radius + (piece.core == Core::cylinder ? piece.size[0] : 0);
    const Taper taper = taper_of(piece.core, piece.size);
    return piece.radius + min_of(taper.bottom, taper.top);
}

// The ends of the stretch that two edges share. In 3D the edges must be in line there, or so nearly that round surfaces
// hide the difference; those that cross have only the gap's point.
template <int D>
GRAZE_INLINE void offer_edge_overlap(const SeenEdge<D>& a, const SeenEdge<D>& b, PatchCorners<D>& corners) {
    const double slack = corners.slack();
    if (std::min(a.width(), b.width()) <= slack) return;  // seen end on: the gap's own point says it all
    if (a.places[0] > b.places[1] + slack || b.places[0] > a.places[1] + slack) return;
    const auto offer_end = [&](int end, bool is_of_a) {
        DVec<D> on_a = is_of_a ? a.ends[end] : a.point_at(b.places[end]);
        const DVec<D> apart = (is_of_a ? b.point_at(a.places[end]) : b.ends[end]) - on_a;
        const double distance = dot(apart, corners.gap.normal);
        if constexpr (D == 3) {
            const DVec3 aside = apart - corners.gap.normal * distance;
            const double bend = bend_of(corners.a) + bend_of(corners.b);
            if (length_squared(aside) > slack * (slack + bend)) return;
            if (bend > 0) on_a += aside * (bend_of(corners.a) / bend);
        }
        corners.offer(on_a, distance, is_of_a ? patch_id(a.names[end], any_side) : patch_id(any_side, b.names[end]));
    };
    offer_end(0, a.places[0] >= b.places[0] - slack);
    offer_end(1, a.places[1] <= b.places[1] + slack);
}

// A half-space is under the whole of the other's feature.
template <int D>
void offer_plane_overlap(PatchCorners<D>& corners) {
    const Gap<D>& gap = corners.gap;
    const bool is_a = corners.a.core == Core::half_space;
    const Convex<D>& other = is_a ? corners.b : corners.a;
    if (other.core == Core::half_space) return;
    const Feature<D> feature = feature_of(other, is_a ? -gap.normal : gap.normal);
    for (int i = 0; i < feature.count; i += stride_of_whole(other, feature.count)) {
        const DVec<D>& point = feature.points[i];
        const double height = dot(point - gap.point_a, gap.normal);
        corners.offer(is_a ? point - gap.normal * height : point, is_a ? height : gap.distance - height,
                      is_a ? patch_id(any_side, feature.names[i]) : patch_id(feature.names[i], any_side));
    }
}

GRAZE_INLINE void offer_overlap(PatchCorners<2>& corners) {
    const DVec2 &normal = corners.gap.normal, tangent = cross(1.0, normal);
    if (std::max(corners.a.core, corners.b.core) == Core::half_space) return offer_plane_overlap(corners);
    offer_edge_overlap(facing_edge(corners.a, normal, tangent), facing_edge(corners.b, -normal, tangent), corners);
}

// Two edges that cross offer no corner unless `with_crossing` is set, as it is mostly the gap's own point.
void offer_overlap(PatchCorners<3>& corners, bool with_crossing = false) {
    const Convex<3>&a = corners.a, &b = corners.b;
    if (std::max(a.core, b.core) == Core::half_space) return offer_plane_overlap(corners);
    if (a.core == Core::box || b.core == Core::box) return offer_box_overlap(corners);
    const DVec3& normal = corners.gap.normal;
    const Feature<3> of_a = feature_of(a, normal), of_b = feature_of(b, -normal);
    if (of_a.count != 2 || of_b.count != 2 || with_crossing) return offer_shadow_overlap(of_a, of_b, corners);
    const DVec3 tangent = normalize_or(flatten(of_a.points[1] - of_a.points[0], normal), {});
    offer_edge_overlap<3>({of_a, tangent}, {of_b, tangent}, corners);
}

template <int D>
void find_wide_patch(const Convex<D>& a, const Convex<D>& b, const Gap<D>& gap, double margin, ContactPatch<D>& patch) {
    PatchCorners<D> corners(a, b, gap, margin);
    offer_overlap(corners);
    corners.finish(patch);
}

}  // namespace

template <int D>
void find_patch(const Convex<D>& a, const Convex<D>& b, const Gap<D>& gap, double margin, ContactPatch<D>& patch) {
    if (a.core != Core::point && b.core != Core::point) return find_wide_patch(a, b, gap, margin, patch);
    patch.points[0] = {gap.point_a, gap.distance, patch_id(nearest_point, nearest_point)};
    patch.count = 1;
}

template <int D>
Manifold<D> manifold_of(const Convex<D>& a, const Convex<D>& b, const Gap<D>& gap, double margin) {
    ContactPatch<D> patch;
    find_patch(a, b, gap, margin, patch);
    Manifold<D> manifold{.normal = narrow(gap.normal), .count = patch.count, .piece_a = a.piece, .piece_b = b.piece};
    for (int i = 0; i < patch.count; ++i) {
        const auto& [point, distance, id] = patch.points[i];
        manifold.points[i] = {narrow(point), narrow(point + gap.normal * distance), narrow(distance), id};
    }
    return manifold;
}

template <int D>
bool find_gap_along(const Convex<D>& a, const Convex<D>& b, const DVec<D>& normal, double tolerance, Gap<D>& gap) {
    const double room = separation(a, b, normal);
    if (room == -infinity) return false;
    // Nothing is nearer than the foremost point of one piece, if that is over the foremost side of the other.
    const bool from_a = a.core != Core::half_space && (b.core != Core::point || a.core == Core::point);
    const Convex<D>&own = from_a ? a : b, &other = from_a ? b : a;
    const DVec<D> forward = from_a ? normal : -normal;
    const DVec<D> tip = support(own, forward, {}) + forward * own.radius, foot = tip + forward * room;
    gap = {room, normal, from_a ? tip : foot};
    if (are_within(other, Convex<D>::point(foot), tolerance)) return true;
    if (a.core == Core::point || b.core == Core::point) return false;

    PatchCorners<D> corners(a, b, gap, infinity);
    if constexpr (D == 2)
        offer_overlap(corners);
    else
        offer_overlap(corners, true);
    const auto* deepest = corners.deepest();
    if (deepest) gap = {deepest->distance, normal, deepest->point_a};
    return deepest != nullptr;
}

#define GRAZE_INSTANTIATE(D)                                                                               \
    template void find_patch(const Convex<D>&, const Convex<D>&, const Gap<D>&, double, ContactPatch<D>&); \
    template Manifold<D> manifold_of(const Convex<D>&, const Convex<D>&, const Gap<D>&, double);           \
    template bool find_gap_along(const Convex<D>&, const Convex<D>&, const DVec<D>&, double, Gap<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
